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
    pixman_image_t *screen, *images[PICTURES], *tints[TINTS], *fade;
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
    const task *what = &work->what;
    pixman_image_t *image =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, what->width, what->height, NULL, 0);
    for (int i = 0; i < what->width * what->height; i++) {
        const pp_color color = work->colors[picture][i];
        pixman_image_get_data(image)[i] = color == KEY ? 0 : premultiplied(color);
    }
    pixman_image_set_component_alpha(image, what->is_tinted);
    if (what->kind != OPAQUE || !work->is_narrow)
        return image;
    pixman_image_t *narrow =
        pixman_image_create_bits(PIXMAN_r5g6b5, what->width, what->height, NULL, 0);
    pixman_image_composite32(PIXMAN_OP_SRC, image, NULL, narrow, 0, 0, 0, 0, 0, 0, what->width,
                             what->height);
    pixman_image_unref(image);
    return narrow;
}

static pixman_image_t *solid(pp_color straight)
{
    const uint32_t color = premultiplied(straight);
    return pixman_image_create_solid_fill(
        &(pixman_color_t){(color >> 16 & 255) * 257, (color >> 8 & 255) * 257, (color & 255) * 257,
                          (color >> 24) * 257});
}

static void *prepare(job *work)
{
    const task *what = &work->what;
    sprites *s = must_alloc(sizeof *s);
    s->work = work;
    s->screen = pixman_image_create_bits(work->is_narrow ? PIXMAN_r5g6b5 : PIXMAN_a8r8g8b8,
                                         work->width, work->height, work->screen, work->pitch);
    for (int i = 0; i < work->pictures; i++) {
        s->images[i] = load(work, i);
        pixman_image_set_filter(s->images[i],
                                what->is_smooth ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST,
                                NULL, 0);
        pixman_transform_t shrink;
        const pixman_fixed_t step = pp_div(PP_ONE, what->scale ? what->scale : PP_ONE);
        pixman_transform_init_scale(&shrink, step, step);
        pixman_image_set_transform(s->images[i], &shrink);
    }
    for (int i = 0; i < TINTS; i++)
        s->tints[i] = solid(work->tints[i]);
    s->fade = solid(pp_with_alpha(PP_RGB(255, 255, 255), 255 - what->fade));
    return s;
}

/* Returns false on a CPU for which pixman has no such loop. */
static bool copy_or_fill(const sprites *s, const placing *at)
{
    const job *work = s->work;
    const int left = pp_max(at->x, 0), top = pp_max(at->y, 0), bits = work->is_narrow ? 16 : 32;
    const int width = pp_min(at->x + work->what.width, work->width) - left;
    const int height = pp_min(at->y + work->what.height, work->height) - top;
    const pp_color tint = work->tints[at->tint];
    if (work->what.kind == RECTANGLE)
        return pixman_fill(
            work->screen, work->pitch / 4, bits, left, top, width, height,
            work->is_narrow ? (tint >> 8 & 0xf800) | (tint >> 5 & 0x7e0) | (tint >> 3 & 31) : tint);
    return pixman_blt(pixman_image_get_data(s->images[at->picture]), work->screen,
                      work->what.width * bits / 32, work->pitch / 4, bits, bits, left - at->x,
                      top - at->y, left, top, width, height);
}

static void draw_turned(const sprites *s, const placing *at)
{
    const int side = s->work->what.width;
    const pp_fixed sine = pp_sin(at->angle), cosine = pp_cos(at->angle), middle = side * PP_HALF;
    const int reach = side * (pp_abs(sine) + pp_abs(cosine)) / 2 / PP_ONE + 1;
    pixman_image_set_transform(
        s->images[at->picture],
        &(pixman_transform_t){{{cosine, sine, middle}, {-sine, cosine, middle}, {0, 0, PP_ONE}}});
    pixman_image_composite32(PIXMAN_OP_OVER, s->images[at->picture], NULL, s->screen, -reach,
                             -reach, 0, 0, at->x - reach, at->y - reach, 2 * reach, 2 * reach);
}

static pixman_op_t operator_for(const task *what)
{
    if (what->adds || what->multiplies)
        return what->adds ? PIXMAN_OP_ADD : PIXMAN_OP_MULTIPLY;
    return what->kind == OPAQUE ? PIXMAN_OP_SRC : PIXMAN_OP_OVER;
}

static void draw(void *prepared, const placing *places, int count)
{
    const sprites *s = prepared;
    const task what = s->work->what;
    const pixman_op_t op = operator_for(&what);
    const bool is_direct =
        (op == PIXMAN_OP_SRC && !what.scale) || (what.kind == RECTANGLE && !what.fade);
    const pp_fixed scale = what.scale ? what.scale : PP_ONE;
    const int width = pp_round(what.width * scale), height = pp_round(what.height * scale);
    for (const placing *at = places; at < places + count; at++) {
        pixman_image_t *source = s->images[at->picture], *mask = what.fade ? s->fade : NULL;
        if (what.is_tinted || what.kind == RECTANGLE) {
            mask = what.is_tinted ? source : NULL;
            source = s->tints[at->tint];
        }
        if (what.is_turned)
            draw_turned(s, at);
        else if (!is_direct || !copy_or_fill(s, at))
            pixman_image_composite32(op, source, mask, s->screen, 0, 0, 0, 0, at->x, at->y, width,
                                     height);
    }
}

static void release(void *prepared)
{
    sprites *s = prepared;
    for (int i = 0; i < s->work->pictures; i++)
        pixman_image_unref(s->images[i]);
    for (int i = 0; i < TINTS; i++)
        pixman_image_unref(s->tints[i]);
    pixman_image_unref(s->fade);
    pixman_image_unref(s->screen);
    free(s);
}

const painter by_pixman = {"pixman", prepare, draw, release};
#else
const painter by_pixman = {.name = "pixman"};
#endif
