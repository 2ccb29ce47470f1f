/* How a map is laid out: its orientation, the part of an infinite one that is used, and where
 * Tiled's coordinates lie in the picture that it exports. */
#include "tiled_private.h"

#include <math.h>
#include <string.h>

enum { REACH = PPI_MAX_MAP_PIXELS, FAR = 1 << 28 };

static void read_orientation(tiled *t)
{
    static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const char *name = tiled_text(t->map, "orientation", names[0]);
    for (int i = 0; i < PP_COUNT(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            t->orientation = (tiled_orientation)i;
            return;
        }
    }
    tiled_fail(t, t->map, "%.40s maps are not supported", name);
}

static int side_length(tiled *t)
{
    if (t->orientation != TILED_HEXAGONAL)
        return 0;
    return tiled_int(t, t->map, "hexsidelength", 0, 0, PPI_MAX_CELL_SIDE);
}

/* The pixels from one cell to the next, across and down, in a map that is not isometric. */
static pp_vec cell_steps(tiled *t)
{
    if (t->orientation == TILED_ORTHOGONAL)
        return t->cell_size;
    const pp_vec even = {t->cell_size.x & ~1, t->cell_size.y & ~1};
    const int side = side_length(t);
    if (tiled_says(t->map, "staggeraxis", "x"))
        return (pp_vec){(even.x - side) / 2 + side, even.y};
    return (pp_vec){even.x, (even.y - side) / 2 + side};
}

static void crop(tiled *t)
{
    const pp_rect used = tiled_used_cells(t);
    if (used.width > PPI_MAX_MAP_SIDE || used.height > PPI_MAX_MAP_SIDE) {
        tiled_fail(t, t->map, "its tiles spread over %d x %d cells; a map has at most %d a side",
                   (int)used.width, (int)used.height, PPI_MAX_MAP_SIDE);
        return;
    }
    t->first_cell = (pp_vec){used.x, used.y};
    t->width = used.width;
    t->height = used.height;
    const pp_vec step = cell_steps(t);
    t->corner = (tiled_point){(double)used.x * step.x, (double)used.y * step.y};
    if (t->orientation == TILED_ISOMETRIC)
        t->corner =
            (tiled_point){(used.x - used.y + t->stated_height - used.height) / 2.0 * t->cell_size.x,
                          (used.x + used.y) / 2.0 * t->cell_size.y};
}

void tiled_lay_out(tiled *t)
{
    const element *map = t->map;
    const bool is_infinite = tiled_int(t, map, "infinite", 0, 0, 1);
    const int least = is_infinite ? 0 : 1, most = is_infinite ? FAR : PPI_MAX_MAP_SIDE;
    read_orientation(t);
    t->width = tiled_int(t, map, "width", 0, least, most);
    t->height = t->stated_height = tiled_int(t, map, "height", 0, least, most);
    t->cell_size.x = tiled_int(t, map, "tilewidth", 0, 1, PPI_MAX_CELL_SIDE);
    t->cell_size.y = tiled_int(t, map, "tileheight", 0, 1, PPI_MAX_CELL_SIDE);
    if (is_infinite)
        crop(t);
    if (!t->width || !t->height || !t->cell_size.x || !t->cell_size.y)
        tiled_fail(t, map, "the map lacks its width, height, tilewidth or tileheight");
}

tiled_point tiled_slant(pp_vec cell_size, tiled_point p)
{
    return (tiled_point){(p.x - p.y) / cell_size.y * cell_size.x / 2, (p.x + p.y) / 2};
}

tiled_point tiled_place(const tiled *t, tiled_point p)
{
    if (t->orientation == TILED_ISOMETRIC) {
        p = tiled_slant(t->cell_size, p);
        p.x += floor(t->stated_height / 2.0 * t->cell_size.x);
    }
    return (tiled_point){p.x - t->corner.x, p.y - t->corner.y};
}

static void write_orientation(tiled *t)
{
    static const char *const orders[] = {"left-down", "right-up", "left-up"};
    for (int i = 0; i < PP_COUNT(orders) && t->orientation == TILED_ORTHOGONAL; i++)
        if (tiled_says(t->map, "renderorder", orders[i]))
            buffer_print(t->out, "draw-order %s\n", orders[i]);
    if (t->orientation == TILED_ORTHOGONAL)
        return;
    buffer_print(t->out, "orientation %s", tiled_text(t->map, "orientation", ""));
    if (t->orientation != TILED_ISOMETRIC)
        buffer_print(t->out, "%s%s", tiled_says(t->map, "staggerindex", "even") ? " even" : "",
                     tiled_says(t->map, "staggeraxis", "x") ? " columns" : "");
    if (t->orientation == TILED_HEXAGONAL)
        buffer_print(t->out, " %d", side_length(t));
    buffer_print(t->out, "\n");
}

void tiled_write_view(tiled *t)
{
    write_orientation(t);
    if (!tiled_text(t->map, "parallaxoriginx", NULL) &&
        !tiled_text(t->map, "parallaxoriginy", NULL))
        return;
    const double x = tiled_number(t, t->map, "parallaxoriginx", 0, -REACH, REACH);
    const double y = tiled_number(t, t->map, "parallaxoriginy", 0, -REACH, REACH);
    buffer_print(t->out, "parallax-origin %ld %ld\n", lround(x - t->corner.x),
                 lround(y - t->corner.y));
}
