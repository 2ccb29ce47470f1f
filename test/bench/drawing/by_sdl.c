/* Pictures without alpha, indexed ones too, are converted to the screen's format beforehand. RLE
 * does not always help, so SDL runs with it and without. */
#include "painter.h"

#include "base/buffer.h"

#include <SDL.h>
#include <stdlib.h>

typedef struct {
    const job *work;
    SDL_Surface *screen, *surfaces[PICTURES];
} sprites;

static SDL_Surface *load(job *work, int picture, const SDL_PixelFormat *screen)
{
    SDL_Surface *view =
        SDL_CreateRGBSurfaceWithFormatFrom(work->colors[picture], work->side, work->side, 32,
                                           work->side * 4, SDL_PIXELFORMAT_ARGB8888);
    SDL_Surface *surface = SDL_ConvertSurface(view, work->kind == SOFT ? view->format : screen, 0);
    SDL_FreeSurface(view);
    if (work->kind == KEYED || work->kind == INDEXED)
        SDL_SetColorKey(surface, SDL_TRUE, SDL_MapRGB(surface->format, 255, 0, 255));
    SDL_SetSurfaceBlendMode(surface, work->adds           ? SDL_BLENDMODE_ADD
                                     : work->kind == SOFT ? SDL_BLENDMODE_BLEND
                                                          : SDL_BLENDMODE_NONE);
    return surface;
}

static void *prepare(job *work)
{
    sprites *s = must_alloc(sizeof *s);
    const bool is_narrow = work->canvas.format == PP_RGB565;
    s->work = work;
    s->screen = SDL_CreateRGBSurfaceWithFormatFrom(
        work->canvas.pixels, WIDTH, HEIGHT, is_narrow ? 16 : 32, work->canvas.pitch,
        is_narrow ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888);
    for (int i = 0; i < PICTURES; i++)
        s->surfaces[i] = load(work, i, s->screen->format);
    return s;
}

static void *prepare_with_rle(job *work)
{
    sprites *s = prepare(work);
    for (int i = 0; i < PICTURES; i++)
        SDL_SetSurfaceRLE(s->surfaces[i], 1);
    return s;
}

static void draw(void *prepared, const placing *places, int count)
{
    const sprites *s = prepared;
    for (const placing *at = places; at < places + count; at++) {
        SDL_Surface *surface = s->surfaces[at->picture];
        if (s->work->is_tinted) {
            const pp_color tint = s->work->tints[at->tint];
            SDL_SetSurfaceColorMod(surface, tint >> 16 & 255, tint >> 8 & 255, tint & 255);
        }
        SDL_BlitSurface(surface, NULL, s->screen, &(SDL_Rect){at->x, at->y, 0, 0});
    }
}

static void release(void *prepared)
{
    sprites *s = prepared;
    for (int i = 0; i < PICTURES; i++)
        SDL_FreeSurface(s->surfaces[i]);
    SDL_FreeSurface(s->screen);
    free(s);
}

const painter by_sdl = {"SDL2", prepare, draw, release};
const painter by_sdl_with_rle = {"SDL2, RLE", prepare_with_rle, draw, release};
