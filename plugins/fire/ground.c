#include "ground.h"

#include <string.h>

#define BODY_RADIUS PP_FIX(5)

pp_vec ground_middle(int cell)
{
    const int x = cell % COLUMNS * TILE_SIZE + TILE_SIZE / 2;
    const int y = cell / COLUMNS * TILE_SIZE + TILE_SIZE / 2 + GROUND_TOP;
    return (pp_vec){PP_FIX(x), PP_FIX(y)};
}

int ground_neighbor(int cell, int across, int down)
{
    const int column = cell % COLUMNS + across, row = cell / COLUMNS + down;
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS ? row * COLUMNS + column : -1;
}

static bool is_open(const Level *level, int cell, uint32_t stops)
{
    return cell >= 0 && !(stops >> level->tiles[cell] & 1);
}

bool ground_is_free(const Level *level, pp_vec at, uint32_t stops)
{
    for (int corner = 0; corner < 4; corner++) {
        const pp_vec point = {at.x + (corner & 1 ? BODY_RADIUS : -BODY_RADIUS),
                              at.y + (corner & 2 ? BODY_RADIUS : -BODY_RADIUS)};
        if (!is_open(level, ground_cell(point), stops))
            return false;
    }
    return true;
}

void ground_move(const Level *level, pp_vec *at, pp_vec *velocity, uint32_t stops)
{
    if (!ground_is_free(level, (pp_vec){at->x + velocity->x, at->y}, stops))
        velocity->x = 0;
    at->x += velocity->x;
    if (!ground_is_free(level, (pp_vec){at->x, at->y + velocity->y}, stops))
        velocity->y = 0;
    at->y += velocity->y;
}

void ground_count_steps(const Level *level, int goal, uint32_t stops, uint8_t steps[CELLS])
{
    uint8_t queue[CELLS] = {(uint8_t)goal};
    int length = 1;
    memset(steps, UNREACHABLE, CELLS);
    steps[goal] = 0;
    for (int head = 0; head < length; head++) {
        const int cell = queue[head], column = cell % COLUMNS;
        const int sides[] = {column > 0 ? cell - 1 : -1, column < COLUMNS - 1 ? cell + 1 : -1,
                             cell - COLUMNS, cell + COLUMNS < CELLS ? cell + COLUMNS : -1};
        for (int i = 0; i < PP_COUNT(sides); i++) {
            if (!is_open(level, sides[i], stops) || steps[sides[i]] != UNREACHABLE)
                continue;
            steps[sides[i]] = (uint8_t)(steps[cell] + 1);
            queue[length++] = (uint8_t)sides[i];
        }
    }
}

int ground_next_cell(const uint8_t steps[CELLS], int cell)
{
    int best = cell;
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            const int next = ground_neighbor(cell, across, down);
            if (next >= 0 && steps[next] < steps[best] && steps[cell + across] != UNREACHABLE &&
                steps[cell + down * COLUMNS] != UNREACHABLE)
                best = next;
        }
    }
    return best;
}
