#include "marbles.h"

enum { TRAY_TICKS = 26, TRAY_ARC = 26, DROP_TICKS = 6, BOUNCE_TICKS = 12, BOUNCE_HEIGHT = 6 };

static pp_vec home_of(const Marble *marble, const Layout *layout)
{
    return marble->place < IN_TRAY ? layout_cell(layout, marble->place)
                                   : layout_tray(layout, marble->place - IN_TRAY);
}

Pose marble_pose(const Marble *marble, const Layout *layout)
{
    const pp_vec home = home_of(marble, layout);
    const int size = marble->place < IN_TRAY ? layout->size : SIZE_TRAY;
    if (!marble_moving(marble))
        return (Pose){home, 0, size, marble->turn};
    if (marble->age <= 0)
        return (Pose){{marble->from_x, marble->from_y}, 0, marble->from_size, marble->turn};
    const int t = marble->age * 256 / marble->length;
    return (Pose){{marble->from_x + ((home.x - marble->from_x) * t >> 8),
                   marble->from_y + ((home.y - marble->from_y) * t >> 8)},
                  marble->height * t * (256 - t) >> 14,
                  marble->from_size + (((size - marble->from_size) * t + 128) >> 8),
                  (marble->turn + (t * MARBLE_TURNS >> 8)) % MARBLE_TURNS};
}

static void take_off(Marble *marble, const Layout *layout, int wait, int length, int height)
{
    const Pose pose = marble_pose(marble, layout);
    marble->from_x = (int16_t)pose.ground.x;
    marble->from_y = (int16_t)(pose.ground.y - pose.height);
    marble->from_size = (uint8_t)pose.size;
    marble->age = (int16_t)-wait;
    marble->length = (int16_t)length;
    marble->height = (int16_t)height;
    marble->heard = false;
}

/* Marbles are numbered by the cells that they start in. Returns how many there are. */
static int find_places(const Game *game, int16_t places[MAX_BALLS])
{
    uint8_t marble_in[CELL_LIMIT] = {0};
    int count = 0;
    for (int cell = 0; cell < CELL_LIMIT; cell++) {
        if (!cells_have(&game->board.balls, cell))
            continue;
        marble_in[cell] = (uint8_t)count;
        places[count++] = (int16_t)cell;
    }
    for (int i = 0; i < game->made; i++) {
        const Hop hop = game->hops[i];
        places[marble_in[hop_over(hop)]] = (int16_t)(IN_TRAY + i);
        places[marble_in[hop.from]] = hop.to;
        marble_in[hop.to] = marble_in[hop.from];
    }
    return count;
}

void marbles_set_out(Marbles *marbles, const Game *game, const Layout *layout)
{
    int16_t places[MAX_BALLS] = {0};
    marbles->count = find_places(game, places);
    for (int cell = 0, i = 0; cell < CELL_LIMIT; cell++) {
        if (!cells_have(&game->board.balls, cell))
            continue;
        Marble *marble = &marbles->all[i];
        *marble =
            (Marble){.place = places[i++],
                     .color = (uint8_t)marble_color(cell),
                     .turn = (uint8_t)((3 * cell_column(cell) + cell_row(cell)) % MARBLE_TURNS)};
        if (marble->place < IN_TRAY)
            take_off(marble, layout, 3 * (cell_column(marble->place) + cell_row(marble->place)),
                     BOUNCE_TICKS, BOUNCE_HEIGHT);
    }
}

void marbles_follow(Marbles *marbles, const Game *game, const Layout *layout)
{
    const int hop_ticks = pp_tweak("hop ticks", 16, 4, 60);
    const int hop_height = pp_tweak("hop height", 20, 0, 60);
    int16_t places[MAX_BALLS] = {0};
    find_places(game, places);
    for (int i = 0, moved = 0; i < marbles->count; i++) {
        Marble *marble = &marbles->all[i];
        if (marble->place == places[i])
            continue;
        /* When many move they go in turn, and the ball that is hopped over waits until it is. */
        const int wait = pp_max(moved++ - 1, 0);
        if (places[i] >= IN_TRAY)
            take_off(marble, layout, wait + hop_ticks * 2 / 3, TRAY_TICKS, TRAY_ARC);
        else
            take_off(marble, layout, wait, hop_ticks, hop_height);
        marble->place = places[i];
        marble->heard = wait % 4 == 0;
    }
}

static int index_in(const Marbles *marbles, int place)
{
    int index = 0;
    while (index < marbles->count - 1 && marbles->all[index].place != place)
        index++;
    return index;
}

int marbles_color_in(const Marbles *marbles, int place)
{
    return marbles->all[index_in(marbles, place)].color;
}

void marbles_drop(Marbles *marbles, int cell, pp_vec from)
{
    Marble *marble = &marbles->all[index_in(marbles, cell)];
    marble->from_x = (int16_t)from.x;
    marble->from_y = (int16_t)from.y;
    marble->age = marble->height = 0;
    marble->length = DROP_TICKS;
    marble->heard = true;
}

void marbles_cheer(Marbles *marbles, const Layout *layout)
{
    for (Marble *marble = marbles->all; marble < marbles->all + marbles->count; marble++)
        take_off(marble, layout, pp_max(marble->place - IN_TRAY, 0), BOUNCE_TICKS, BOUNCE_HEIGHT);
}

void marbles_tick(Marbles *marbles, const Layout *layout)
{
    for (Marble *marble = marbles->all; marble < marbles->all + marbles->count; marble++) {
        if (!marble_moving(marble) || ++marble->age < marble->length || !marble->heard)
            continue;
        /* No two marbles sound quite the same. */
        pp_play_with(marble->place < IN_TRAY ? "sounds/land.sound" : "sounds/clink.sound", 100,
                     90 + 4 * marble->color, (home_of(marble, layout).x - MIDDLE) / 3);
    }
}
