/* What the guest's files share. */
#ifndef LAUNCHER_GUEST_PRIVATE_H
#define LAUNCHER_GUEST_PRIVATE_H

#include "guest.h"
#include "outputs.h"
#include "plugin_info.h"

#include <signal.h>

/* An asset whose name the plugin has used. */
typedef struct known_asset {
    struct known_asset *next;
    uint32_t id;
    bool sound_sent, read_before;
    char name[];
} known_asset;

typedef struct unwritten_file unwritten_file;

struct guest {
    pp_host host; /* first, so that the table leads back to its guest */
    guest_port port;
    const pp_plugin *plugin;
    plugin_info info;
    plugin_source source;
    start_head start;
    buffer argument_text;
    const char **arguments;

    bool moves_block; /* from where it would be, as a heap may lie at the same place in every run */
    void *allocation;
    pp_context *context; /* the block: this, then `state` */
    void *state;
    size_t block_size;
    void *cache;

    bool has_started; /* init has returned */
    bool rendering, quit, close_refused;
    volatile sig_atomic_t cancelled;
    int32_t status;
    watch_list watches;
    tweak_offers offers;
    known_asset *assets;
    buffer file, decoded; /* what the host last handed out */
    buffer inputs;        /* the files that it has read from the disk */
    unwritten_file *unwritten;
    store_changes unread; /* keys that another window has changed since the plugin last read them */

    bool rests;    /* it has said that this tick changed nothing on the screen */
    bool is_drawn; /* the last frame still holds */
    bool has_autosave;
    int autosave_lock;
    char autosave[PATH_SIZE];
};

static inline guest *guest_of(const pp_host *host) { return (guest *)host; }

void guest_reply(const guest *g, message reply);
void guest_log(const guest *g, pp_log_level level, const char *text);

/* guest_host.c, guest_assets.c and guest_files.c each fill in their part of the host table. */
void guest_provide_services(pp_host *host);
void guest_provide_assets(pp_host *host);
void guest_provide_files(pp_host *host);

/* guest_assets.c. The bytes last until the next read. */
bool guest_find_asset(guest *g, const char *name, pp_bytes *bytes, pp_error *error);
file_result guest_read_disk(guest *g, input_use use, const char *path, pp_bytes *bytes,
                            pp_error *error);

/* Tells the session what was read, for a recording to hold. Returns true. */
bool guest_note_read(guest *g, const char *name, const pp_bytes *bytes);

/* Sends a sound's bytes to the session, the first time only. */
void guest_send_sound(guest *g, uint32_t id);

/* Makes an id stand for a name, whatever either stood for before. */
void guest_name_asset(guest *g, uint32_t id, const char *name);

/* guest_host.c: carries out an EVENT_STORED. */
void guest_take_stored(guest *g, const pp_event *event);

/* guest_rehearsal.c. NULL bytes are a file that is removed. */
bool guest_only_rehearses(const guest *g, const char *path);
void guest_rehearse_write(guest *g, const char *path, const pp_bytes *bytes);
bool guest_find_rehearsed(const guest *g, const char *path, const buffer **bytes);
void guest_list_rehearsed(const guest *g, const char *folder, buffer *names);
void guest_end_rehearsal(guest *g);

/* guest_snapshot.c */
void guest_send_snapshot(const guest *g);
void guest_restore(guest *g, const message *snapshot);

/* guest_tweaks.c */
int32_t guest_tweak(const pp_host *, const char *name, int32_t value, int32_t low, int32_t high);
void guest_load_tweaks(guest *g);

/* guest_autosave.c */
extern const pp_autosave_table guest_autosave;
extern const pp_autosave_choice_table guest_autosave_choice;

#endif
