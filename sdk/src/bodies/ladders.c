/* Ladders. A body is at one while its middle is in a column that has one behind the body. */
#include "mover.h"

static int middle_column(const ppi_mover *m)
{
    return ppi_mover_cell(m, X, m->low[X] + m->size[X] / 2);
}

static bool is_ladder(const ppi_mover *m, int row)
{
    return ppi_traits_at(m->map, m->changes, middle_column(m), row) & PPI_CLIMBABLE;
}

bool ppi_is_at_ladder(const ppi_mover *m)
{
    for (int row = ppi_first_cell(m, Y); row <= ppi_last_cell(m, Y); row++)
        if (is_ladder(m, row))
            return true;
    return false;
}

/* The move up that ends with its feet on the ladder's top, if that is shorter than `climb`. */
static pp_fixed up_to_top(const ppi_mover *m, pp_fixed climb)
{
    int row = ppi_first_cell(m, Y);
    while (!is_ladder(m, row))
        row++;
    const pp_fixed feet = m->low[Y] + m->size[Y];
    while (PP_FIX(row * m->side[Y]) - feet > climb && is_ladder(m, row - 1))
        row--;
    return pp_max(climb, PP_FIX(row * m->side[Y]) - feet);
}

bool ppi_start_climbing(ppi_mover *m, const pp_body *body, pp_fixed speed[2])
{
    const pp_fixed climb = pp_clamp(body->climb, -PPI_LARGEST_BODY, PPI_LARGEST_BODY);
    /* One that has just jumped off would otherwise take hold again at once. */
    const bool takes_hold = climb != 0 && speed[Y] >= pp_min(climb, 0);
    if (!m->map->has_ladders || !(body->on_ladder || takes_hold))
        return false;
    const bool goes_on_below =
        climb > 0 && is_ladder(m, ppi_mover_cell(m, Y, m->low[Y] + m->size[Y]));
    if (!goes_on_below && !ppi_is_at_ladder(m))
        return false;
    if (climb > 0 && !goes_on_below && ppi_probe(m, Y, 1).distance == 0)
        return false;

    m->drops_through |= is_ladder(m, ppi_mover_cell(m, Y, m->low[Y] + m->size[Y] + climb - 1));
    speed[Y] = climb < 0 ? up_to_top(m, climb) : climb;
    /* It is drawn to the ladder's middle, so that it fits a shaft. */
    if (speed[X] == 0) {
        const pp_fixed off =
            (2 * middle_column(m) + 1) * m->side[X] * PP_HALF - (m->low[X] + m->size[X] / 2);
        m->low[X] += ppi_probe(m, X, pp_clamp(off, -pp_abs(climb), pp_abs(climb))).distance;
    }
    return true;
}
