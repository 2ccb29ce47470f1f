/* Move-and-slide. A body moves along one axis at a time, in steps of at most half a cell, and only
 * the cells that it newly enters can stop it: so it neither jumps a wall nor catches on a seam. */
#include "map.h"

#define LARGEST PP_FIX(1000)
#define FARTHEST PP_FIX(31000)

enum { X, Y };

/* Each array is by axis. */
typedef struct {
    const ppi_map *map;
    const pp_tilemap *changes;
    pp_fixed low[2], size[2];
    int side[2], shift[2];
    bool drops_through;
} mover;

static int cell_of(const mover *m, int axis, pp_fixed place)
{
    return ppi_cell_of(pp_floor(place), m->side[axis], m->shift[axis]);
}

static int first_cell(const mover *m, int axis) { return cell_of(m, axis, m->low[axis]); }

static int last_cell(const mover *m, int axis)
{
    return cell_of(m, axis, m->low[axis] + m->size[axis] - 1);
}

/* Whether anything in a column or a row is in the body's way. */
static bool line_blocks(const mover *m, int axis, int line, ppi_solidity weakest)
{
    const int last = last_cell(m, !axis);
    for (int i = first_cell(m, !axis); i <= last; i++)
        if (ppi_solidity_at(m->map, m->changes, axis == X ? line : i, axis == X ? i : line) >=
            weakest)
            return true;
    return false;
}

/* How much of a move of at most one cell is free. */
static pp_fixed free_part(const mover *m, int axis, pp_fixed distance)
{
    const pp_fixed edge = distance > 0 ? m->low[axis] + m->size[axis] - 1 : m->low[axis];
    const int line = cell_of(m, axis, edge + distance);
    const bool lands = axis == Y && distance > 0 && !m->drops_through;
    if (line == cell_of(m, axis, edge) ||
        !line_blocks(m, axis, line, lands ? PPI_ONE_WAY : PPI_LOW))
        return distance;
    const pp_fixed start = PP_FIX(line * m->side[axis]);
    return (distance > 0 ? start - 1 : start + PP_FIX(m->side[axis])) - edge;
}

static bool is_in_wall(const mover *m)
{
    const int last = last_cell(m, Y);
    for (int row = first_cell(m, Y); row <= last; row++)
        if (line_blocks(m, Y, row, PPI_LOW))
            return true;
    return false;
}

/* The move in a direction that takes the body out of the rearmost column or row that it is in. */
static pp_fixed step_clear(const mover *m, int axis, int direction)
{
    if (direction > 0)
        return (first_cell(m, axis) + 1) * (int64_t)PP_FIX(m->side[axis]) - m->low[axis];
    return last_cell(m, axis) * (int64_t)PP_FIX(m->side[axis]) - m->low[axis] - m->size[axis];
}

static void leave_wall(mover *m)
{
    const pp_fixed moves[2][3] = {{0, step_clear(m, X, -1), step_clear(m, X, 1)},
                                  {0, step_clear(m, Y, -1), step_clear(m, Y, 1)}};
    const mover start = *m;
    pp_fixed least = PP_FIXED_MAX;
    for (int i = 1; i < 9; i++) {
        const pp_fixed x = moves[X][i / 3], y = moves[Y][i % 3];
        mover tried = start;
        tried.low[X] += x;
        tried.low[Y] += y;
        if (pp_abs(x) + pp_abs(y) < least && !is_in_wall(&tried)) {
            least = pp_abs(x) + pp_abs(y);
            *m = tried;
        }
    }
}

/* Moves aside, as fast as it was going ahead, if that will clear the corner that stopped it. */
static void slip_round_corner(mover *m, int axis, pp_fixed speed, pp_fixed most)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        const pp_fixed needed = step_clear(m, !axis, direction);
        mover aside = *m;
        aside.low[!axis] += needed;
        if (pp_abs(needed) <= most && free_part(m, !axis, needed) == needed &&
            free_part(&aside, axis, pp_sign(speed)) != 0) {
            m->low[!axis] += direction * pp_min(pp_abs(needed), pp_abs(speed));
            return;
        }
    }
}

static void slide(mover *m, const pp_fixed speed[2], bool stopped[2])
{
    int halvings = 0;
    while (pp_abs(speed[X]) >> halvings > m->side[X] * PP_HALF ||
           pp_abs(speed[Y]) >> halvings > m->side[Y] * PP_HALF)
        halvings++;
    pp_fixed done[2] = {0, 0};
    for (int step = 1; step <= 1 << halvings; step++) {
        for (int axis = X; axis <= Y; axis++) {
            const pp_fixed wanted =
                (pp_fixed)((int64_t)speed[axis] * step >> halvings) - done[axis];
            if (stopped[axis] || wanted == 0)
                continue;
            const pp_fixed moved = free_part(m, axis, wanted);
            m->low[axis] += moved;
            done[axis] += moved;
            stopped[axis] = moved != wanted;
        }
    }
}

pp_body pp_body_at(pp_vec position, int width, int height)
{
    return (pp_body){.position = position,
                     .size = {PP_FIX(pp_clamp(width, 0, pp_floor(LARGEST))),
                              PP_FIX(pp_clamp(height, 0, pp_floor(LARGEST)))}};
}

pp_rect pp_body_box(const pp_body *body)
{
    const pp_fixed width = pp_clamp(body->size.x, 1, LARGEST);
    const pp_fixed height = pp_clamp(body->size.y, 1, LARGEST);
    return (pp_rect){pp_clamp(body->position.x, -FARTHEST, FARTHEST) - width / 2,
                     pp_clamp(body->position.y, -FARTHEST, FARTHEST) - height / 2, width, height};
}

bool pp_move_body(const pp_tilemap *map, pp_body *body)
{
    const ppi_map *file = ppi_map_of(map);
    const pp_rect box = pp_body_box(body);
    mover m = {file,
               map,
               {box.x, box.y},
               {box.width, box.height},
               {file->cell_size.x, file->cell_size.y},
               {file->cell_shift.x, file->cell_shift.y},
               body->drops_through};
    const pp_fixed speed[2] = {pp_clamp(body->velocity.x, -LARGEST, LARGEST),
                               pp_clamp(body->velocity.y, -LARGEST, LARGEST)};
    bool stopped[2] = {false, false};
    if (is_in_wall(&m))
        leave_wall(&m);
    slide(&m, speed, stopped);
    for (int axis = X; axis <= Y; axis++)
        if (stopped[axis] && speed[!axis] == 0 && body->corner_slip > 0)
            slip_round_corner(&m, axis, speed[axis], body->corner_slip);

    body->position = (pp_vec){m.low[X] + box.width / 2, m.low[Y] + box.height / 2};
    body->velocity = (pp_vec){stopped[X] ? 0 : speed[X], stopped[Y] ? 0 : speed[Y]};
    body->hit_left = stopped[X] && speed[X] < 0;
    body->hit_right = stopped[X] && speed[X] > 0;
    body->hit_ceiling = stopped[Y] && speed[Y] < 0;
    body->on_ground = speed[Y] >= 0 && (stopped[Y] || free_part(&m, Y, 1) == 0);
    return stopped[X] || stopped[Y];
}

bool pp_touches_solid(const pp_tilemap *map, pp_rect box)
{
    const ppi_map *file = ppi_map_of(map);
    const pp_rect cells = ppi_cells_under(file, box);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            if (ppi_solidity_at(file, map, x, y) >= PPI_LOW)
                return true;
    return false;
}
