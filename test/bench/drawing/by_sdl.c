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

static SDL_BlendMode mode_of(const task *what)
{
    if (what->adds || what->multiplies)
        return what->adds ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_MOD;
    return what->kind == SOFT || what->fade ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE;
}

static SDL_Surface *load(job *work, int picture, const SDL_PixelFormat *screen)
{
    const task *what = &work->what;
    SDL_Surface *view =
        SDL_CreateRGBSurfaceWithFormatFrom(work->colors[picture], what->width, what->height, 32,
                                           what->width * 4, SDL_PIXELFORMAT_ARGB8888);
    SDL_Surface *surface = SDL_ConvertSurface(view, what->kind == SOFT ? view->format : screen, 0);
    SDL_FreeSurface(view);
    if (what->kind == KEYED || what->kind == INDEXED)
        SDL_SetColorKey(surface, SDL_TRUE, SDL_MapRGB(surface->format, 255, 0, 255));
    SDL_SetSurfaceAlphaMod(surface, (Uint8)(255 - what->fade));
    SDL_SetSurfaceBlendMode(surface, mode_of(what));
    return surface;
}

static void *prepare(job *work)
{
    if (work->what.is_turned || work->what.is_smooth ||
        (work->what.kind == RECTANGLE && work->what.fade))
        return NULL;
    sprites *s = must_alloc(sizeof *s);
    *s = (sprites){.work = work};
    s->screen = SDL_CreateRGBSurfaceWithFormatFrom(
        work->screen, work->width, work->height, work->is_narrow ? 16 : 32, work->pitch,
        work->is_narrow ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888);
    for (int i = 0; i < work->pictures; i++)
        s->surfaces[i] = load(work, i, s->screen->format);
    return s;
}

/* It would have to be undone for each scaled drawing, and redone whenever a canvas changed. */
static void *prepare_with_rle(job *work)
{
    sprites *s = work->what.scale || work->what.is_canvas || work->what.kind == RECTANGLE
                     ? NULL
                     : prepare(work);
    for (int i = 0; s && i < work->pictures; i++)
        SDL_SetSurfaceRLE(s->surfaces[i], 1);
    return s;
}

static void draw(void *prepared, const placing *places, int count)
{
    const sprites *s = prepared;
    const task what = s->work->what;
    const pp_fixed scale = what.scale ? what.scale : PP_ONE;
    const int width = pp_round(what.width * scale), height = pp_round(what.height * scale);
    for (const placing *at = places; at < places + count; at++) {
        SDL_Surface *surface = s->surfaces[at->picture];
        const pp_color tint = s->work->tints[at->tint];
        const Uint8 red = tint >> 16 & 255, green = tint >> 8 & 255, blue = tint & 255;
        SDL_Rect box = {at->x, at->y, width, height};
        if (what.is_tinted)
            SDL_SetSurfaceColorMod(surface, red, green, blue);
        if (what.kind == RECTANGLE)
            SDL_FillRect(s->screen, &box, SDL_MapRGB(s->screen->format, red, green, blue));
        else if (what.scale)
            SDL_BlitScaled(surface, NULL, s->screen, &box);
        else
            SDL_BlitSurface(surface, NULL, s->screen, &box);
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
