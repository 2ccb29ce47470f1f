#include "painter.h"

#include "base/buffer.h"

#include <stdlib.h>

typedef struct {
    job *work;
    pp_image *images[PICTURES];
} sprites;

static void *prepare(job *work)
{
    sprites *s = must_alloc(sizeof *s);
    s->work = work;
    const bool is_indexed = work->kind == INDEXED;
    const pp_image_options options = {.key = work->kind == KEYED || is_indexed ? KEY : 0};
    for (int i = 0; i < PICTURES; i++) {
        const pp_pixels pixels = {.size = sizeof pixels,
                                  .format = is_indexed ? PP_INDEX8 : PP_ARGB,
                                  .width = work->side,
                                  .height = work->side,
                                  .pitch = work->side * (is_indexed ? 1 : 4),
                                  .palette_size = COLORS,
                                  .data = is_indexed ? (void *)work->indices[i] : work->colors[i],
                                  .palette = work->palette};
        s->images[i] = pp_image_create(&pixels, &options, NULL);
    }
    return s;
}

static void draw(void *prepared, const placing *places, int count)
{
    const sprites *s = prepared;
    job *work = s->work;
    pp_draw_options light = {.blend = PP_BLEND_ADD};
    for (const placing *at = places; at < places + count; at++) {
        if (work->is_tinted)
            light.tint = work->tints[at->tint];
        if (work->adds)
            pp_draw_image_with(&work->canvas, s->images[at->picture], at->x, at->y, &light);
        else
            pp_draw_image(&work->canvas, s->images[at->picture], at->x, at->y);
    }
}

static void release(void *prepared)
{
    sprites *s = prepared;
    for (int i = 0; i < PICTURES; i++)
        pp_image_free(s->images[i]);
    free(s);
}

const painter by_sdk = {"Protoplay", prepare, draw, release};
