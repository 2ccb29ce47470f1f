/* The parts of platform.h that only a desktop has. */
#include "host/channel.h"
#include "platform.h"

#include <protoplay/format.h>

void platform_set_full_screen(bool full_screen) { (void)full_screen; }
void platform_set_title(const char *title) { (void)title; }
void platform_set_clipboard(const char *text) { (void)text; }
void platform_place_caret(pp_rect caret) { (void)caret; }
void platform_show_progress(const char *line) { (void)line; }

const void *platform_extension(const char *name)
{
    (void)name;
    return NULL;
}

bool platform_write_png(const char *path, const pp_canvas *canvas, pp_error *error)
{
    (void)canvas;
    return pp_fail(error, "%s: the GP2X program writes no images; the desktop one does", path);
}

channel *platform_start_worker(const channel_listener *listener, worker_use use, pp_error *error)
{
    (void)listener, (void)use;
    pp_fail(error, "the GP2X program has no workers");
    return NULL;
}
