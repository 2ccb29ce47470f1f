/* Pixman has no colour key, so those pictures get alpha. Opaque ones are converted to the screen's
 * format and go by pixman_blt, which skips the choosing of a compositor. A tint is a solid source
 * under the picture as a component-alpha mask, the form that pixman has fast paths for. */
#include "painter.h"

#if HAS_PIXMAN
#include "base/buffer.h"

#include <pixman.h>
#include <stdlib.h>

typedef struct {
    const job *work;
    pixman_image_t *screen, *images[PICTURES], *tints[TINTS];
} sprites;

static uint32_t premultiplied(pp_color color)
{
    const uint32_t alpha = color >> 24;
    uint32_t result = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        result |= ((color >> shift & 255) * alpha + 127) / 255 << shift;
    return result;
}

static pixman_image_t *load(const job *work, int picture)
{
    const int side = work->side;
    pixman_image_t *image = pixman_image_create_bits(PIXMAN_a8r8g8b8, side, side, NULL, 0);
    for (int i = 0; i < side * side; i++) {
        const pp_color color = work->colors[picture][i];
        pixman_image_get_data(image)[i] = color == KEY ? 0 : premultiplied(color);
    }
    pixman_image_set_component_alpha(image, work->is_tinted);
    if (work->kind != OPAQUE)
        return image;
    pixman_image_t *narrow = pixman_image_create_bits(PIXMAN_r5g6b5, side, side, NULL, 0);
    pixman_image_composite32(PIXMAN_OP_SRC, image, NULL, narrow, 0, 0, 0, 0, 0, 0, side, side);
    pixman_image_unref(image);
    return narrow;
}

static void *prepare(job *work)
{
    sprites *s = must_alloc(sizeof *s);
    s->work = work;
    s->screen =
        pixman_image_create_bits(work->canvas.format == PP_RGB565 ? PIXMAN_r5g6b5 : PIXMAN_a8r8g8b8,
                                 WIDTH, HEIGHT, work->canvas.pixels, work->canvas.pitch);
    for (int i = 0; i < PICTURES; i++)
        s->images[i] = load(work, i);
    for (int i = 0; i < TINTS; i++) {
        const pp_color tint = work->tints[i];
        s->tints[i] = pixman_image_create_solid_fill(&(pixman_color_t){
            (tint >> 16 & 255) * 257, (tint >> 8 & 255) * 257, (tint & 255) * 257, 0xffff});
    }
    return s;
}

/* Returns false on a CPU for which pixman has no such loop. */
static bool copy(const sprites *s, const placing *at)
{
    const int side = s->work->side, left = pp_max(at->x, 0), top = pp_max(at->y, 0);
    return pixman_blt(pixman_image_get_data(s->images[at->picture]), s->work->canvas.pixels,
                      side / 2, WIDTH / 2, 16, 16, left - at->x, top - at->y, left, top,
                      pp_min(at->x + side, WIDTH) - left, pp_min(at->y + side, HEIGHT) - top);
}

static void draw(void *prepared, const placing *places, int count)
{
    const sprites *s = prepared;
    const job *work = s->work;
    for (const placing *at = places; at < places + count; at++) {
        if (work->kind == OPAQUE && copy(s, at))
            continue;
        pixman_image_t *image = s->images[at->picture];
        pixman_image_composite32(work->adds ? PIXMAN_OP_ADD : PIXMAN_OP_OVER,
                                 work->is_tinted ? s->tints[at->tint] : image,
                                 work->is_tinted ? image : NULL, s->screen, 0, 0, 0, 0, at->x,
                                 at->y, work->side, work->side);
    }
}

static void release(void *prepared)
{
    sprites *s = prepared;
    for (int i = 0; i < PICTURES; i++)
        pixman_image_unref(s->images[i]);
    for (int i = 0; i < TINTS; i++)
        pixman_image_unref(s->tints[i]);
    pixman_image_unref(s->screen);
    free(s);
}

const painter by_pixman = {"pixman", prepare, draw, release};
#else
const painter by_pixman = {.name = "pixman"};
#endif
