/* The side of a session that lives with the plugin: it owns the block, provides the host table and
 * calls the vtable. It is the same code in a worker, with --in-process and on the GP2X. */
#ifndef LAUNCHER_GUEST_H
#define LAUNCHER_GUEST_H

#include "message.h"
#include "store_changes.h"

/* Where the state starts in the block. The context has room to grow without moving it. */
enum { GUEST_STATE_OFFSET = 512 };

typedef struct guest guest;

typedef struct guest_port {
    void (*reply)(void *user, const message *reply);
    void *(*canvas)(void *user, size_t size); /* the memory that the conduit's canvas is */
    void *user;
} guest_port;

/* Everything besides events and arguments that a run starts from. */
typedef struct start_head {
    uint32_t seed;
    int32_t width, height, ui_scale;
    bool is_preview; /* it has no effect outside itself */
    bool is_silent;  /* nor does it read its sounds */
    bool may_launch, autosaves;
    uint32_t replayed_ticks; /* so many come from a replay, and write only what is asked for */
    bool has_own_arguments;  /* they are the command line's, not that replay's */
    char folder[PATH_SIZE];
    store stored;
    bool has_tweaks; /* `tweaks` stand in for those of the plugin's data */
    tweak_table tweaks;
} start_head;

guest *guest_create(const guest_port *port);
void guest_free(guest *g);

/* Has pp_progress say stop, for the request being served. A signal handler may call it. */
void guest_cancel(guest *g);

/* Goes round long work that the host does for a plugin, which is no hang of the plugin's. */
void guest_mark_host_work(const guest *g, bool working);

/* Serves one request. After a REPLY_REFUSED there may be no other. */
void guest_serve(guest *g, const message *request);

/* Writes a file for a plugin that has read `inputs`, making folders only inside its own. */
bool guest_write_file(const char *own_folder, const buffer *inputs, const char *path,
                      const pp_bytes *bytes, pp_error *error);

bool guest_is_leak_report(const char *path);

/* The format and the pitch, in bytes, of a plugin's canvas. */
static inline pp_pixel_format guest_canvas_format(bool is_tool)
{
    return is_tool ? PP_PREMULTIPLIED : PP_RGB565;
}
static inline int32_t guest_canvas_pitch(bool is_tool, int32_t width)
{
    return width * (is_tool ? 4 : 2);
}

#endif
