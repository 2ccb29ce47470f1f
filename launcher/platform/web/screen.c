/* The picture and the input. */
#include "page.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>

static buffer picture;

bool platform_open_screen(pp_vec canvas, bool full_screen, pp_error *error)
{
    (void)canvas;
    /* A browser gives the whole screen only in answer to a key or a click. */
    (void)full_screen;
    return platform_get_screen().width > 0 || pp_fail(error, "there is no screen: add --headless");
}

void platform_close_screen(void) { buffer_free(&picture); }

platform_screen platform_get_screen(void)
{
    platform_screen screen = {0};
    page_get_screen(&screen);
    return screen;
}

static uint32_t as_rgba(pp_color color)
{
    return 0xff000000u | (color & 0xff) << 16 | (color & 0xff00) | (color >> 16 & 0xff);
}

/* Every RGB565 value, widened as the SDK does it. */
static const uint32_t *rgb565_table(void)
{
    static uint32_t table[1 << 16];
    for (uint32_t value = 0; !table[0xffff]; value++) {
        uint16_t pixel = (uint16_t)value;
        const pp_canvas one = pp_canvas_over(&pixel, PP_RGB565, 1, 1);
        table[value] = as_rgba(pp_get_pixel(&one, 0, 0));
    }
    return table;
}

void platform_present(const pp_canvas *canvas, pp_rect place)
{
    if (!buffer_reserve(&picture, (size_t)canvas->width * canvas->height * sizeof(uint32_t)))
        return;
    const uint32_t *table = rgb565_table();
    uint32_t *to = (void *)picture.bytes;
    for (int y = 0; y < canvas->height; y++) {
        const void *row = (const char *)canvas->pixels + y * canvas->pitch;
        for (int x = 0; x < canvas->width; x++)
            *to++ = canvas->format == PP_RGB565 ? table[((const uint16_t *)row)[x]]
                                                : as_rgba(((const uint32_t *)row)[x]);
    }
    page_present(picture.bytes, canvas->width, canvas->height, &place);
}

void platform_set_full_screen(bool full_screen) { page_set_full_screen(full_screen); }

void platform_set_title(const char *title) { page_set_title(title); }

void platform_set_input_use(bool wants_keys, bool is_tool)
{
    (void)is_tool;
    page_want_keys(wants_keys);
}

/* The page has these numbers too. */
_Static_assert(PP_EVENT_TEXT == 8 && PLATFORM_FULL_SCREEN == 1005 && PP_MOUSE1 == 12 &&
                   DEVICE_TOUCH == 5,
               "page/input.js");

bool platform_poll(pp_event *event)
{
    static char text[64];
    uint32_t fields[7];
    if (!page_poll(fields, text, sizeof text))
        return false;
    *event = (pp_event){.type = fields[0],
                        .player = (int32_t)fields[1],
                        .code = (int32_t)fields[2],
                        .x = (int32_t)fields[3],
                        .y = (int32_t)fields[4],
                        .modifiers = fields[5],
                        .character = fields[6],
                        .text = text};
    return true;
}

platform_device platform_event_device(void) { return page_event_device(); }

uint32_t platform_key_character(int key) { return page_key_character(key); }
