/* For the drawing tests: a random canvas between guard bytes, and beside it a twin that is drawn
 * pixel by pixel with plain arithmetic. The two must end equal in every byte. */
#ifndef TEST_DRAW_STAGE_H
#define TEST_DRAW_STAGE_H

#include "sdk/src/vector/widths.h"
#include "support/check.h"

#include <limits.h>
#include <protoplay.h>

enum { STAGE_GUARD = 256, STAGE_BYTES = 2 * STAGE_GUARD + 300 * 1024 };

typedef struct {
    pp_canvas canvas;
    int start, length; /* of the pixels, and of all that is compared */
    _Alignas(4) uint8_t drawn[STAGE_BYTES];
    _Alignas(4) uint8_t expected[STAGE_BYTES];
} stage;

static uint64_t dice = 1;

static inline uint32_t any_bits(void)
{
    dice = dice * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(dice >> 32);
}

static inline int between(int low, int high)
{
    return low + (int)(any_bits() % (uint32_t)(high - low + 1));
}

static inline bool one_in(int count) { return between(1, count) == 1; }

static inline int extreme(void)
{
    switch (between(0, 4)) {
    case 0: return INT_MIN + between(0, 40);
    case 1: return INT_MAX - between(0, 40);
    case 2: return (int)any_bits();
    case 3: return between(-70000, 70000);
    default: return between(-40, 80);
    }
}

static inline pp_color any_color(void) { return any_bits() | (one_in(2) ? 0xff000000 : 0); }

/* Channel 0 is blue and 3 is alpha. */
static inline int channel(uint32_t color, int index) { return (int)(color >> 8 * index & 255); }

static inline int times(int a, int b) { return (2 * a * b + 255) / 510; }

static inline uint32_t premultiplied(pp_color color)
{
    const int alpha = channel(color, 3);
    return PPI_PACK_COLOR(times(channel(color, 2), alpha), times(channel(color, 1), alpha),
                          times(channel(color, 0), alpha), alpha);
}

/* Fills the stage with noise. Rows may have gaps, and RGB565 may start in the middle of a word.
 * Each is drawn on by the plain loops or those of some width that the CPU has. */
static inline void set_stage(stage *on, int width, int height)
{
    ppi_limit_vectors(8 << between(0, 3));
    const bool narrow = one_in(2);
    const int size = narrow ? 2 : 4, pitch = (width + (one_in(2) ? between(1, 3) : 0)) * size;
    on->start = STAGE_GUARD + between(0, 1) * size;
    on->length = on->start + height * pitch + STAGE_GUARD;
    assert_true(on->length + 4 <= STAGE_BYTES);
    for (int i = 0; i < on->length; i += 4) {
        const uint32_t noise = narrow ? any_bits() : premultiplied(any_color());
        memcpy(on->drawn + i, &noise, 4);
    }
    memcpy(on->expected, on->drawn, (size_t)on->length);
    on->canvas =
        pp_canvas_over(on->drawn + on->start, narrow ? PP_RGB565 : PP_PREMULTIPLIED, width, height);
    on->canvas.pitch = pitch;

    /* Set directly, so that a clip which leaves the canvas is tried too. */
    if (one_in(2))
        on->canvas.clip = (pp_rect){between(-3, width / 2), between(-3, height / 2),
                                    between(-1, width + 3), between(-1, height + 3)};
    else if (one_in(20))
        on->canvas.clip = (pp_rect){extreme(), extreme(), extreme(), extreme()};
    if (one_in(2))
        pp_set_camera(&on->canvas, extreme(), extreme());
}

/* The coordinates that land at or near (x, y) on the canvas, as far as an int allows. */
static inline pp_vec seen_at(const stage *on, int x, int y)
{
    return pp_vec_add(on->canvas.camera, (pp_vec){x, y});
}

static inline bool in_clip(const stage *on, int64_t x, int64_t y)
{
    const pp_rect clip = on->canvas.clip;
    return x >= 0 && x < on->canvas.width && y >= 0 && y < on->canvas.height && x >= clip.x &&
           x - clip.x < clip.width && y >= clip.y && y - clip.y < clip.height;
}

static inline int offset_of(const stage *on, int64_t x, int64_t y)
{
    return (int)(on->start + y * on->canvas.pitch + x * (on->canvas.format == PP_RGB565 ? 2 : 4));
}

typedef enum { OVER, ADD, MULTIPLY, SUBTRACT, REPLACE } mixing; /* starts as pp_blend does */

static inline uint16_t mix_565(uint16_t below, uint32_t color, mixing how)
{
    static const int shifts[] = {0, 5, 11}, widths[] = {5, 6, 5};
    const int alpha = channel(color, 3);
    int result = 0;
    for (int i = 0; i < 3; i++) {
        const int most = (1 << widths[i]) - 1, old = below >> shifts[i] & most;
        const int value = channel(color, i);
        int mixed = value >> (8 - widths[i]);
        if (how == ADD)
            mixed = pp_min(mixed + old, most);
        else if (how == MULTIPLY)
            mixed = times(old, value + 255 - alpha);
        else if (how == SUBTRACT)
            mixed = pp_max(old - mixed, 0);
        else if (how == OVER && alpha < 255)
            mixed = (old * (32 - (alpha + 4) / 8) + (i == 1 ? 8 * value + 7 : 4 * value + 16) -
                     value / 8) /
                    32;
        assert_true(mixed <= most);
        result |= mixed << shifts[i];
    }
    return (uint16_t)result;
}

static inline int mix_channel(int old, int value, int alpha, mixing how)
{
    switch (how) {
    case OVER: return value + times(old, 255 - alpha);
    case ADD: return pp_min(value + old, 255);
    case MULTIPLY: return times(old, value + 255 - alpha);
    case SUBTRACT: return pp_max(old - value, 0);
    default: return value;
    }
}

static inline uint32_t mix_32(uint32_t below, uint32_t color, mixing how)
{
    uint32_t result = 0;
    for (int i = 0; i < 4; i++)
        result |=
            (uint32_t)mix_channel(channel(below, i), channel(color, i), channel(color, 3), how)
            << 8 * i;
    return how == SUBTRACT ? (result & 0xffffff) | (below & 0xff000000) : result;
}

/* Mixes a premultiplied colour into the twin, at a canvas pixel. */
static inline void expect_pixel(stage *on, int64_t x, int64_t y, uint32_t color, mixing how)
{
    if (!in_clip(on, x, y))
        return;
    void *pixel = on->expected + offset_of(on, x, y);
    if (on->canvas.format == PP_RGB565)
        *(uint16_t *)pixel = mix_565(*(uint16_t *)pixel, color, how);
    else
        *(uint32_t *)pixel = mix_32(*(uint32_t *)pixel, color, how);
}

/* Takes whatever was drawn at a pixel as right, if that pixel is inside the clip. */
static inline void allow_pixel(stage *on, int x, int y)
{
    if (in_clip(on, x, y))
        memcpy(on->expected + offset_of(on, x, y), on->drawn + offset_of(on, x, y),
               on->canvas.format == PP_RGB565 ? 2 : 4);
}

static inline void allow_the_clip(stage *on)
{
    for (int y = 0; y < on->canvas.height; y++)
        for (int x = 0; x < on->canvas.width; x++)
            allow_pixel(on, x, y);
}

static inline void check_stage(const stage *on, int round)
{
    for (int i = 0; i < on->length; i++)
        if (on->drawn[i] != on->expected[i])
            fail_msg("round %d: byte %d of row %d is %d, not %d", round,
                     (i - on->start) % on->canvas.pitch, (i - on->start) / on->canvas.pitch,
                     on->drawn[i], on->expected[i]);
}

/* Compares a whole canvas with rows in which '#' is any colour but black and '.' is black. */
static inline void check_picture(const pp_canvas *canvas, const char *picture)
{
    char seen[1024] = "";
    assert_true((canvas->width + 1) * canvas->height < PP_COUNT(seen));
    for (int y = 0, i = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            seen[i++] = pp_get_pixel(canvas, x, y) & 0xffffff ? '#' : '.';
        seen[i++] = y + 1 < canvas->height ? ' ' : '\0';
    }
    assert_string_equal(seen, picture);
}

#endif
