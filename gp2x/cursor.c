/* The pointer that the stick moves, for tools on a GP2X without a touch screen. */
#include "device.h"

#include <protoplay/draw.h>

/* It starts slowly enough to pick a pixel, and crosses the screen in two seconds. Speeds are in
 * pixels a second. */
enum { FIRST_SPEED = 24, TOP_SPEED = 200, MICROSECONDS_TO_GAIN_ONE = 3000, MILLION = 1000000 };

static struct {
    bool shown, moving;
    pp_vec place;
    uint32_t held_for;  /* microseconds */
    uint32_t travelled; /* millionths of a pixel, not yet moved */
} cursor = {.place = {SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2}};

void cursor_show(bool shown) { cursor.shown = shown; }
bool cursor_is_shown(void) { return cursor.shown; }

pp_vec cursor_steer(pp_vec lean, uint32_t microseconds)
{
    const bool was_moving = cursor.moving;
    cursor.moving = lean.x || lean.y;
    if (!cursor.moving)
        return cursor.place;
    if (was_moving) {
        const int speed = FIRST_SPEED + (int)(cursor.held_for / MICROSECONDS_TO_GAIN_ONE);
        cursor.held_for += speed < TOP_SPEED ? microseconds : 0;
        cursor.travelled += (uint32_t)pp_min(speed, TOP_SPEED) * microseconds;
    } else {
        /* The shortest tap moves one pixel. */
        cursor.held_for = 0;
        cursor.travelled = MILLION;
    }
    const int pixels = (int)(cursor.travelled / MILLION);
    cursor.travelled %= MILLION;
    cursor.place.x = pp_clamp(cursor.place.x + lean.x * pixels, 0, SCREEN_WIDTH - 1);
    cursor.place.y = pp_clamp(cursor.place.y + lean.y * pixels, 0, SCREEN_HEIGHT - 1);
    return cursor.place;
}

void cursor_draw(pp_canvas *screen)
{
    /* clang-format off */
    static const char *const arrow[] = {
        "#",
        "##",
        "#.#",
        "#..#",
        "#...#",
        "#....#",
        "#.....#",
        "#......#",
        "#...####",
        "#.##.#",
        "## #.#",
        "    ##",
    };
    /* clang-format on */
    for (int y = 0; cursor.shown && y < PP_COUNT(arrow); y++)
        for (int x = 0; arrow[y][x]; x++)
            if (arrow[y][x] != ' ')
                pp_draw_pixel(screen, cursor.place.x + x, cursor.place.y + y,
                              arrow[y][x] == '#' ? PP_RGB(0, 0, 0) : PP_RGB(255, 255, 255));
}
