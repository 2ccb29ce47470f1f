/* SDL2's surfaces where they do the work, and otherwise its software renderer. */
#include "calls.h"

#include <SDL.h>

static SDL_Surface *screen, *picture;
static SDL_Renderer *renderer;
static SDL_Texture *texture;

static SDL_Color color_of(pp_color color)
{
    return (SDL_Color){(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, 255};
}

/* In the screen's format, with a colour key and run lengths if it has holes: SDL's fastest. */
static void load_picture(const job *work)
{
    const pp_canvas *p = &work->picture;
    SDL_Surface *view = SDL_CreateRGBSurfaceWithFormatFrom(p->pixels, p->width, p->height, 32,
                                                           p->pitch, SDL_PIXELFORMAT_RGB888);
    picture = SDL_ConvertSurface(view, screen->format, 0);
    SDL_FreeSurface(view);
    if (work->call == TRIANGLE_TEXTURED)
        texture = SDL_CreateTextureFromSurface(renderer, picture);
    if (!work->is_opaque) {
        SDL_SetColorKey(picture, SDL_TRUE, 0);
        SDL_SetSurfaceRLE(picture, work->call == SPRITE);
    }
}

static void start(const job *work)
{
    const pp_canvas *c = &work->canvas;
    const bool is_narrow = c->format == PP_RGB565;
    screen = SDL_CreateRGBSurfaceWithFormatFrom(
        c->pixels, c->width, c->height, is_narrow ? 16 : 32, c->pitch,
        is_narrow ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_RENDER_LINE_METHOD, "2");
    renderer = SDL_CreateSoftwareRenderer(screen);
    const SDL_Color color = color_of(COLOR);
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    if (work->call == RECT_ADDED || work->call == RECT_MULTIPLIED)
        SDL_SetRenderDrawBlendMode(renderer, work->call == RECT_ADDED ? SDL_BLENDMODE_ADD
                                                                      : SDL_BLENDMODE_MOD);
    if (work->picture.pixels)
        load_picture(work);
}

static void draw_triangle(const job *work, pp_vec at)
{
    static const pp_color colors[3] = {COLOR, SECOND_COLOR, THIRD_COLOR};
    SDL_Vertex corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] =
            (SDL_Vertex){{(float)(at.x + work->triangle[i].x), (float)(at.y + work->triangle[i].y)},
                         color_of(texture ? 0xffffffff : colors[work->call == TRIANGLE ? 0 : i]),
                         {i == 1 ? 1.0F : 0.0F, i == 2 ? 1.0F : 0.0F}};
    SDL_RenderGeometry(renderer, texture, corners, 3, NULL, 0);
}

static void draw_pieces(const job *work, pp_vec at)
{
    for (const piece *p = work->pieces; p < work->pieces + work->piece_count; p++) {
        const SDL_Rect from = {p->from.x, p->from.y, p->from.width, p->from.height};
        SDL_Rect to = {at.x + p->to.x, at.y + p->to.y, p->to.width, p->to.height};
        if (from.w == to.w && from.h == to.h)
            SDL_BlitSurface(picture, &from, screen, &to);
        else
            SDL_BlitScaled(picture, &from, screen, &to);
    }
}

static void draw_one(const job *work, pp_vec at)
{
    const int size = work->size;
    const SDL_Rect square = {at.x, at.y, size, size};
    const SDL_Color color = color_of(COLOR);
    SDL_Point points[POINTS + 1];
    switch (work->call) {
    case CLEAR:
        SDL_FillRect(screen, &square, SDL_MapRGB(screen->format, color.r, color.g, color.b));
        break;
    case PIXELS:
        for (int i = 0; i < size; i++)
            SDL_RenderDrawPoint(renderer, at.x + i, at.y + i * 7 % size);
        break;
    case LINE: SDL_RenderDrawLine(renderer, at.x, at.y, at.x + size, at.y + size / 2); break;
    case RECT_OUTLINE: SDL_RenderDrawRect(renderer, &square); break;
    case RECT_ADDED:
    case RECT_MULTIPLIED: SDL_RenderFillRect(renderer, &square); break;
    case POLYGON_OUTLINE:
        for (int i = 0; i <= POINTS; i++)
            points[i] =
                (SDL_Point){at.x + work->star[i % POINTS].x, at.y + work->star[i % POINTS].y};
        SDL_RenderDrawLines(renderer, points, POINTS + 1);
        break;
    case TRIANGLE:
    case TRIANGLE_SHADED:
    case TRIANGLE_TEXTURED: draw_triangle(work, at); break;
    default: draw_pieces(work, at);
    }
}

static void draw(const job *work, const pp_vec *corners, int count)
{
    for (int i = 0; i < count; i++)
        draw_one(work, corners[i]);
    SDL_RenderFlush(renderer);
}

static void stop(void)
{
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(picture);
    SDL_FreeSurface(screen);
    picture = NULL;
    texture = NULL;
}

const library by_sdl = {"SDL2",
                        CAN(CLEAR) | CAN(PIXELS) | CAN(LINE) | CAN(RECT_OUTLINE) | CAN(RECT_ADDED) |
                            CAN(RECT_MULTIPLIED) | CAN(POLYGON_OUTLINE) | CAN(TRIANGLE) |
                            CAN(TRIANGLE_SHADED) | CAN(TRIANGLE_TEXTURED) | CAN_DRAW_PIECES,
                        start, draw, stop};
