/* The display. Pictures are made in ordinary memory and copied once to the frame buffer that is
 * not being shown, which is never read: it has no cache. */
#include "base/dither.h"
#include "device.h"
#include "kernel.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>

#include <string.h>

enum {
    OUTPUT = 0x2800,
    OUTPUT_IS_TV = 1 << 8,
    LAYERS = 0x2880,
    RGB_LAYER = 1 << 2,
    OTHER_LAYERS = 0x383,
    DEPTH = 0x28DA,
    RGB565_IN_REGION_1 = 0x04AB,
    REGION_LEFT = 0x28E2,
    REGION_RIGHT = 0x28E4,
    REGION_TOP = 0x28E6,
    REGION_BOTTOM = 0x28E8,
    SCALE_X = 0x2906,
    SCALE_Y_LOW = 0x2908,
    SCALE_Y_HIGH = 0x290A,
    PITCH = 0x290C,
    ODD_FIELD = 0x290E, /* each field's address is a low half and then a high one */
    EVEN_FIELD = 0x2912,
};

enum { ROW_BYTES = SCREEN_WIDTH * 2, FRAME_BYTES = ROW_BYTES * SCREEN_HEIGHT };

/* After so many frames in a row without a sync, there will be none to wait for. */
enum { MISSED_SYNC_LIMIT = 3 };

static const uint16_t changed_registers[] = {
    DEPTH, REGION_LEFT, REGION_RIGHT, REGION_TOP,    REGION_BOTTOM, SCALE_X,        SCALE_Y_LOW,
    PITCH, LAYERS,      ODD_FIELD,    ODD_FIELD + 2, EVEN_FIELD,    EVEN_FIELD + 2,
};

typedef struct {
    void *pixels;
    uint32_t address; /* physical */
} frame_buffer;

static struct {
    bool is_set;
    uint16_t saved[PP_COUNT(changed_registers)];
    frame_buffer buffers[2];
    int hidden, missed_syncs;
} video;

/* For a picture that is not ready to be copied as it is. */
static _Alignas(32) uint16_t staging[SCREEN_HEIGHT][SCREEN_WIDTH];

static pp_canvas staging_canvas(void)
{
    return pp_canvas_over(staging, PP_RGB565, SCREEN_WIDTH, SCREEN_HEIGHT);
}

static void clear_staging(void)
{
    pp_canvas canvas = staging_canvas();
    pp_clear(&canvas, PP_RGB(0, 0, 0));
}

static bool map_buffer(frame_buffer *frame, const char *path, pp_error *error)
{
    enum { GET_FIXED_INFORMATION = 0x4602, WORDS = 17, ADDRESS_WORD = 4 };
    const int file = device_open(path, KERNEL_READ_WRITE, error);
    if (file < 0)
        return false;
    uint32_t information[WORDS] = {0};
    if (kernel_ioctl(file, GET_FIXED_INFORMATION, information) == 0)
        *frame = (frame_buffer){device_map(file, 0, FRAME_BYTES), information[ADDRESS_WORD]};
    kernel_close(file);
    return frame->pixels || pp_fail(error, "%s: the frame buffer cannot be mapped", path);
}

static void flip(void)
{
    const uint32_t address = video.buffers[video.hidden].address;
    CHIP(ODD_FIELD) = (uint16_t)address;
    CHIP(ODD_FIELD + 2) = (uint16_t)(address >> 16);
    CHIP(EVEN_FIELD) = (uint16_t)address;
    CHIP(EVEN_FIELD + 2) = (uint16_t)(address >> 16);
    video.hidden = !video.hidden;
}

/* The system's menu leaves the display in a state of its own, so nothing is taken for granted,
 * except on a television, where the scale and the region depend on the standard. */
static void set_mode(void)
{
    for (int i = 0; i < PP_COUNT(changed_registers); i++)
        video.saved[i] = CHIP(changed_registers[i]);
    video.is_set = true;
    CHIP(DEPTH) = RGB565_IN_REGION_1;
    CHIP(PITCH) = ROW_BYTES;
    CHIP(LAYERS) = (uint16_t)((CHIP(LAYERS) & ~OTHER_LAYERS) | RGB_LAYER);
    if (CHIP(OUTPUT) & OUTPUT_IS_TV)
        return;
    CHIP(SCALE_X) = 1024;
    CHIP(SCALE_Y_LOW) = ROW_BYTES;
    CHIP(SCALE_Y_HIGH) = 0;
    CHIP(REGION_LEFT) = 0;
    CHIP(REGION_RIGHT) = SCREEN_WIDTH - 1;
    CHIP(REGION_TOP) = 0;
    CHIP(REGION_BOTTOM) = SCREEN_HEIGHT - 1;
}

static void restore_mode(void)
{
    for (int i = 0; i < PP_COUNT(changed_registers); i++)
        CHIP(changed_registers[i]) = video.saved[i];
    CHIP(SCALE_Y_HIGH) = 0; /* it cannot be saved: it reads as the low half does */
}

bool platform_open_screen(pp_vec canvas, bool full_screen, pp_error *error)
{
    (void)canvas, (void)full_screen;
    if (!chip_open(error) || !map_buffer(&video.buffers[0], "/dev/fb0", error) ||
        !map_buffer(&video.buffers[1], "/dev/fb1", error)) {
        platform_close_screen();
        return false;
    }
    return_to_menu_afterwards();
    alignment_start_repairs();
    clear_staging();
    copy_rows(video.buffers[video.hidden].pixels, staging, SCREEN_HEIGHT);
    set_mode();
    flip();
    input_open();
    return true;
}

void platform_close_screen(void)
{
    if (video.is_set)
        restore_mode();
    for (int i = 0; i < PP_COUNT(video.buffers); i++)
        if (video.buffers[i].pixels)
            kernel_munmap(video.buffers[i].pixels, FRAME_BYTES);
    memset(&video, 0, sizeof video);
    input_close();
    alignment_end_repairs();
    chip_close();
}

platform_screen platform_get_screen(void)
{
    return (platform_screen){SCREEN_WIDTH, SCREEN_HEIGHT, 1};
}

/* Over black, a premultiplied colour is itself. */
static uint16_t narrow(uint32_t color)
{
    return (uint16_t)((color >> 8 & 0xF800) | (color >> 5 & 0x07E0) | (color >> 3 & 0x001F));
}

/* Takes the nearest pixel for each of `count`; `x` and `step` are in 16.16. */
static void scale_row(uint16_t *to, int count, const void *row, pp_pixel_format format, uint32_t x,
                      uint32_t step)
{
    if (format == PP_RGB565) {
#pragma GCC unroll 8
        for (int i = 0; i < count; i++, x += step)
            to[i] = ((const uint16_t *)row)[x >> 16];
    } else if (step == PP_ONE) {
        const uint32_t *from = (const uint32_t *)row + (x >> 16);
#pragma GCC unroll 8
        for (int i = 0; i < count; i++)
            to[i] = narrow(from[i]);
    } else {
        for (int i = 0; i < count; i++, x += step)
            to[i] = narrow(((const uint32_t *)row)[x >> 16]);
    }
}

/* As scale_row does for full colour. `to` is on the screen's row `line`. */
static void dither_row(uint16_t *to, int count, const uint32_t *row, uint32_t x, uint32_t step,
                       int line)
{
    int i = 0;
    if (step == PP_ONE) {
        const uint32_t *from = row + (x >> 16);
        const uint32_t biases[4] = {dither_bias(0, line), dither_bias(1, line),
                                    dither_bias(2, line), dither_bias(3, line)};
        for (; i + 8 <= count; i += 8) {
#pragma GCC unroll 8
            for (int k = 0; k < 8; k++)
                to[i + k] = dither_pixel(from[i + k], biases[k & 3]);
        }
    }
    for (; i < count; i++)
        to[i] = dither_pixel(row[(x + (uint32_t)i * step) >> 16], dither_bias(i, line));
}

static void stage(const pp_canvas *canvas, pp_rect place)
{
    const pp_rect seen = pp_rect_intersection(place, (pp_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT});
    if (seen.width < SCREEN_WIDTH || seen.height < SCREEN_HEIGHT || !canvas->pixels)
        clear_staging();
    if (seen.width == 0 || !canvas->pixels)
        return;
    const uint32_t step_x = ((uint32_t)canvas->width << 16) / (uint32_t)place.width;
    const uint32_t step_y = ((uint32_t)canvas->height << 16) / (uint32_t)place.height;
    const uint32_t left = (uint32_t)(seen.x - place.x) * step_x + step_x / 2;
    uint32_t y = (uint32_t)(seen.y - place.y) * step_y + step_y / 2;
    const char *last_row = NULL;
    /* A tool's panels and small text read better flat. */
    const bool dithers = canvas->format != PP_RGB565 && !input_is_for_a_tool();
    for (int line = seen.y; line < seen.y + seen.height; line++, y += step_y) {
        const char *row = (const char *)canvas->pixels + (y >> 16) * (uint32_t)canvas->pitch;
        if (dithers)
            dither_row(&staging[line][seen.x], seen.width, (const void *)row, left, step_x, line);
        else if (row == last_row)
            copy_rows(staging[line], staging[line - 1], 1);
        else
            scale_row(&staging[line][seen.x], seen.width, row, canvas->format, left, step_x);
        last_row = row;
    }
}

static bool is_ready_to_copy(const pp_canvas *canvas, pp_rect place)
{
    return canvas->format == PP_RGB565 && canvas->width == SCREEN_WIDTH &&
           canvas->height == SCREEN_HEIGHT && canvas->pitch == ROW_BYTES &&
           (uintptr_t)canvas->pixels % 4 == 0 && place.x == 0 && place.y == 0 &&
           place.width == SCREEN_WIDTH && place.height == SCREEN_HEIGHT;
}

void platform_present(const pp_canvas *canvas, pp_rect place)
{
    if (!video.is_set)
        return;
    const void *picture = canvas->pixels;
    if (cursor_is_shown() || !is_ready_to_copy(canvas, place)) {
        pp_canvas screen = staging_canvas();
        stage(canvas, place);
        cursor_draw(&screen);
        picture = staging;
    }
    copy_rows(video.buffers[video.hidden].pixels, picture, SCREEN_HEIGHT);
    platform_stay_responsive();
    if (video.missed_syncs < MISSED_SYNC_LIMIT)
        video.missed_syncs = wait_for_vsync() ? 0 : video.missed_syncs + 1;
    flip();
    sound_feed();
}
