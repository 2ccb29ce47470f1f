/* The side of a session that lives with the plugin: it owns the block, provides the host table and
 * calls the vtable. It is the same code in a worker, with --in-process and on the GP2X. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "formats/plugin_info.h"
#include "formats/store_changes.h"
#include "message.h"

/* Where the state starts in the block. The context has room to grow without moving it. */
enum { HOST_STATE_OFFSET = 512 };

typedef struct plugin_host plugin_host;

typedef struct host_port {
    void (*reply)(void *user, const message *reply);
    void *(*canvas)(void *user, size_t size); /* the memory that the channel's canvas is */
    void *user;
} host_port;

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

plugin_host *host_create(const host_port *port);
void host_free(plugin_host *h);

/* Has pp_progress say stop, for the request being served. A signal handler may call it. */
void host_cancel(plugin_host *h);

/* Goes round long work that the host does for a plugin, which is no hang of the plugin's. */
void host_mark_work(bool working);

/* Serves one request. After a REPLY_REFUSED there may be no other. */
void host_serve(plugin_host *h, const message *request);

/* Writes a file for a plugin that has read `inputs`, making folders only inside its own. */
bool host_write_file(const char *own_folder, const buffer *inputs, const char *path,
                     const pp_bytes *bytes, pp_error *error);

bool host_is_leak_report(const char *path);

/* The format and the pitch, in bytes, of a plugin's canvas. */
static inline pp_pixel_format host_canvas_format(const plugin_info *info)
{
    return info->full_color ? PP_PREMULTIPLIED : PP_RGB565;
}
static inline int32_t host_canvas_pitch(const plugin_info *info, int32_t width)
{
    return width * (info->full_color ? 4 : 2);
}

#endif
