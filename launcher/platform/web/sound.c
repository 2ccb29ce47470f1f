/* The mixer, which the page drains between frames. So it needs no lock. */
#include "page.h"
#include "platform/static/linked.h"

#include <protoplay/format.h>

#include <string.h>

static mixer *mix;

mixer *platform_open_sound(pp_error *error)
{
    mix = mixer_create(page_open_sound());
    if (!mix)
        pp_fail(error, "the browser has no Web Audio");
    return mix;
}

void platform_close_sound(void)
{
    mixer_free(mix);
    mix = NULL;
}

void platform_lock_sound(void) {}
void platform_unlock_sound(void) {}

clip *platform_decode_sound(const char *name, const void *bytes, size_t length, pp_error *error)
{
    (void)name;
    return linked_decode_sound(bytes, length, error);
}

const int16_t *web_mix(int frames)
{
    static int16_t stereo[2 * WEB_MIX_FRAMES];
    memset(stereo, 0, sizeof stereo);
    if (mix)
        mixer_mix(mix, stereo, pp_clamp(frames, 0, WEB_MIX_FRAMES));
    return stereo;
}
