/* The clock, and the parts of platform.h that a page lacks. */
#include "page.h"

#include <protoplay/format.h>

const platform_traits platform = {.is_desktop = true};

uint64_t platform_now(void) { return (uint64_t)page_now(); }
uint32_t platform_random_seed(void) { return page_random(); }
bool platform_interrupted(void) { return false; }
void platform_sleep_until(uint64_t time) { (void)time; }
void platform_stay_responsive(void) {}
void platform_place_caret(pp_rect caret) { (void)caret; }
void platform_show_progress(const char *line) { (void)line; }
void platform_set_clipboard(const char *text) { page_set_clipboard(text); }

const void *platform_extension(const char *name)
{
    (void)name;
    return NULL;
}

bool platform_write_png(const char *path, const pp_canvas *canvas, pp_error *error)
{
    (void)canvas;
    return pp_fail(error, "%s: the web page writes no images; the desktop program does", path);
}

channel *platform_start_worker(const channel_listener *listener, worker_use use, pp_error *error)
{
    (void)listener, (void)use;
    pp_fail(error, "the web page has no workers");
    return NULL;
}
