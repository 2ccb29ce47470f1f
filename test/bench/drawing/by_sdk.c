/* This is also compiled against the tree that BASELINE names, which may be as old as 0.1. */
#include "painter.h"

#include <stdlib.h>

typedef struct {
    job *work;
    pp_canvas screen, layer;
    pp_image *images[PICTURES];
    pp_draw_options options;
} sprites;

static pp_image *load(job *work, int picture)
{
    const task *what = &work->what;
    const bool is_indexed = what->kind == INDEXED;
    const pp_image_options options = {.key = what->kind == KEYED || is_indexed ? KEY : 0};
    const pp_pixels pixels = {.size = sizeof pixels,
                              .format = is_indexed ? PP_INDEX8 : PP_ARGB,
                              .width = what->width,
                              .height = what->height,
                              .pitch = what->width * (is_indexed ? 1 : 4),
                              .palette_size = COLORS,
                              .data = is_indexed ? (void *)work->indices[picture]
                                                 : work->colors[picture],
                              .palette = work->palette};
    return pp_image_create(&pixels, &options, NULL);
}

static bool choose_options(pp_draw_options *options, const task *what)
{
    *options =
        (pp_draw_options){.blend = what->adds ? PP_BLEND_ADD : PP_BLEND_ALPHA, .fade = what->fade};
    if (what->is_turned)
        options->origin = (pp_vec){what->width / 2, what->height / 2};
#if PP_ABI_VERSION >= 2
    if (what->scale)
        options->scale = PP_SCALE(what->scale, what->scale);
    options->smooth = what->is_smooth;
    if (what->multiplies)
        options->blend = PP_BLEND_MULTIPLY;
    return true;
#else
    options->scale_x = options->scale_y = what->scale;
    return !what->is_smooth && !what->multiplies;
#endif
}

static void *prepare(job *work)
{
    const task *what = &work->what;
    const pp_pixel_format format = work->is_narrow ? PP_RGB565 : PP_PREMULTIPLIED;
    sprites *s = calloc(1, sizeof *s);
    if (!s || !choose_options(&s->options, what)) {
        free(s);
        return NULL;
    }
    s->work = work;
    s->screen = pp_canvas_over(work->screen, format, work->width, work->height);
    for (int i = 0; i < work->pictures; i++)
        s->images[i] = load(work, i);
    if (what->is_canvas) {
        s->layer = pp_canvas_create(what->kind == SOFT ? PP_PREMULTIPLIED : format, what->width,
                                    what->height);
        pp_draw_image(&s->layer, s->images[0], 0, 0);
    }
    return s;
}

static void draw(void *prepared, const placing *places, int count)
{
    sprites *s = prepared;
    const task what = s->work->what;
    const bool is_plain =
        !what.adds && !what.multiplies && !what.fade && !what.scale && !what.is_turned;
    for (const placing *at = places; at < places + count; at++) {
        const pp_color tint = s->work->tints[at->tint];
        s->options.tint = what.is_tinted ? tint : 0;
        s->options.angle = at->angle;
        if (what.kind == RECTANGLE)
            pp_fill_rect(&s->screen, at->x, at->y, what.width, what.height, tint);
        else if (what.is_canvas)
            pp_draw_canvas(&s->screen, &s->layer, at->x, at->y, &s->options);
        else if (is_plain)
            pp_draw_image(&s->screen, s->images[at->picture], at->x, at->y);
        else
            pp_draw_image_with(&s->screen, s->images[at->picture], at->x, at->y, &s->options);
    }
}

static void release(void *prepared)
{
    sprites *s = prepared;
    for (int i = 0; i < PICTURES; i++)
        pp_image_free(s->images[i]);
    pp_canvas_free(&s->layer);
    free(s);
}

const painter by_sdk = {"Protoplay", prepare, draw, release};
