/* Which tiles stop bodies, and their collision shapes as polygons. */
#include "tiled_private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REACH = PPI_MAX_MAP_PIXELS, ELLIPSE_CORNERS = 16 };

static const element *shapes_of(const element *tile) { return tiled_child(tile, "objectgroup"); }

/* Before Tiled 1.1 a tile's properties could be on its group of shapes. */
static int flag_of(const tiled_tileset *set, const element *tile, const char *name)
{
    const element *const owners[] = {tile, shapes_of(tile), set->definition};
    for (int i = 0; i < PP_COUNT(owners); i++)
        if (tiled_flag(owners[i], name) >= 0)
            return tiled_flag(owners[i], name);
    return -1;
}

static bool says(const tiled_tileset *set, const element *tile, const char *name)
{
    const int flag = flag_of(set, tile, name);
    return flag == 1 || (flag < 0 && strcasecmp(tiled_kind(tile), name) == 0);
}

tiled_wall tiled_wall_of(const tiled_tileset *set, const element *tile)
{
    if (says(set, tile, "one-way"))
        return WALL_ONE_WAY;
    if (says(set, tile, "low"))
        return WALL_LOW;
    if (flag_of(set, tile, "solid") == 0)
        return WALL_NEVER;
    if (says(set, tile, "solid") ||
        (tiled_child(shapes_of(tile), "object") && !says(set, tile, "climbable")))
        return WALL_SOLID;
    return WALL_UNSAID;
}

/* Shapes are drawn by hand, so half a pixel is near enough. */
static bool is_near(tiled *t, const element *shape, const char *attribute, double wanted)
{
    return fabs(tiled_number(t, shape, attribute, 0, -REACH, REACH) - wanted) <= 0.5;
}

/* Whether a shape is just the cell that its tile stands in. Only the top of a one-way tile counts.
 */
static bool is_the_cell(tiled *t, int number, const element *shape)
{
    const element *set = tiled_tileset_of(t, (uint32_t)number)->definition;
    const pp_vec size = tiled_tile_size(t, (uint32_t)number), offset = tiled_tile_offset(t, set);
    const pp_vec cell = tiled_fills_cell(set) ? size : t->cell_size;
    return t->orientation == TILED_ORTHOGONAL && !tiled_shape_in(shape) &&
           is_near(t, shape, "rotation", 0) && is_near(t, shape, "x", -offset.x) &&
           is_near(t, shape, "y", size.y - cell.y - offset.y) &&
           is_near(t, shape, "width", cell.x) &&
           (t->tiles[number].wall == WALL_ONE_WAY || is_near(t, shape, "height", cell.y));
}

/* From the shape's x and y, before it is turned. */
typedef struct {
    int count;
    tiled_point at[PPI_MAX_SHAPE_POINTS];
} outline;

static void add_corner(outline *o, double x, double y)
{
    o->at[o->count].x = x;
    o->at[o->count++].y = y;
}

/* Of more than `most` points it takes every second, or third. */
static void read_corners(tiled *t, const element *form, int most, outline *o)
{
    const char *text = tiled_text(form, "points", "");
    int total = 0;
    for (const char *c = text; (c = strchr(c, ',')); c++)
        total++;
    const int stride = (total + most - 1) / most;
    if (stride > 1)
        map_write_warning(t->out, "a collision shape with %d points is simplified to at most %d",
                          total, most);
    for (int i = 0; i < total && !t->failed; i++) {
        char *comma, *end;
        const double x = strtod(text, &comma), y = strtod(comma + (*comma == ','), &end);
        if (comma == text || *comma != ',' || end == comma + 1 || !isfinite(x) || !isfinite(y))
            tiled_fail(t, form, "expected a point such as 4,-8, found \"%.20s\"", text);
        if (i % stride == 0)
            add_corner(o, x, y);
        text = end;
    }
}

/* A polyline is a polygon that comes back the way that it went. A point has no corners. */
static void read_outline(tiled *t, const element *shape, outline *o)
{
    const element *form = tiled_shape_in(shape);
    const double width = tiled_number(t, shape, "width", 0, 0, REACH);
    const double height = tiled_number(t, shape, "height", 0, 0, REACH);
    o->count = 0;
    if (form && tiled_is(form, "polygon")) {
        read_corners(t, form, PPI_MAX_SHAPE_POINTS, o);
    } else if (form && tiled_is(form, "polyline")) {
        read_corners(t, form, PPI_MAX_SHAPE_POINTS / 2, o);
        for (int i = o->count - 2; i > 0; i--)
            add_corner(o, o->at[i].x, o->at[i].y);
    } else if (form && (tiled_is(form, "ellipse") || tiled_is(form, "capsule")) &&
               width + height > 0) {
        /* A capsule is a circle pulled apart. */
        const bool is_capsule = tiled_is(form, "capsule");
        const double across = is_capsule ? fmin(width, height) : width;
        const double down = is_capsule ? across : height;
        for (int quarter = 0; quarter < 4; quarter++) {
            for (int i = 0; i <= ELLIPSE_CORNERS / 4; i++) {
                const double angle = M_PI * (quarter / 2.0 + 2.0 * i / ELLIPSE_CORNERS);
                add_corner(o, (1 + cos(angle)) * across / 2 + (quarter % 3 == 0) * (width - across),
                           (1 + sin(angle)) * down / 2 + (quarter < 2) * (height - down));
            }
        }
    } else if (width + height > 0) {
        add_corner(o, 0, 0);
        add_corner(o, width, 0);
        add_corner(o, width, height);
        add_corner(o, 0, height);
    }
}

/* A corner within half a pixel of the tile's side was meant to be on it. */
static double snapped(double place, int side)
{
    if (fabs(place) <= 0.5)
        return 0;
    if (fabs(place - side) <= 0.5)
        return side;
    return fmax(-PPI_MAX_TILE_SIDE, fmin(place, PPI_MAX_TILE_SIDE));
}

/* Returns its x and y in the tile's pixels. A tileset with an isometric grid has its shapes lie
 * flat on a diamond at the tile's foot. */
static tiled_point place_shape(tiled *t, int number, const element *shape, outline *o)
{
    const element *grid = tiled_child(tiled_tileset_of(t, (uint32_t)number)->definition, "grid");
    tiled_point at;
    at.x = tiled_number(t, shape, "x", 0, -REACH, REACH);
    at.y = tiled_number(t, shape, "y", 0, -REACH, REACH);
    if (!tiled_says(grid, "orientation", "isometric"))
        return at;
    pp_vec diamond;
    diamond.x = tiled_int(t, grid, "width", 1, 1, PPI_MAX_TILE_SIDE);
    diamond.y = tiled_int(t, grid, "height", 1, 1, PPI_MAX_TILE_SIDE);
    for (int i = 0; i < o->count; i++)
        o->at[i] = tiled_slant(diamond, o->at[i]);
    at = tiled_slant(diamond, at);
    return (tiled_point){at.x + diamond.x / 2.0,
                         at.y + tiled_tile_size(t, (uint32_t)number).y - diamond.y};
}

static void write_shape(tiled *t, int number, const element *shape)
{
    outline o;
    read_outline(t, shape, &o);
    if (o.count < 2)
        return;
    const pp_vec size = tiled_tile_size(t, (uint32_t)number);
    const tiled_point at = place_shape(t, number, shape, &o);
    const double angle = tiled_number(t, shape, "rotation", 0, -REACH, REACH) * M_PI / 180;
    buffer_print(t->out, "polygon");
    for (int i = 0; i < o.count; i++)
        buffer_print(t->out, " %.2f %.2f",
                     snapped(at.x + o.at[i].x * cos(angle) - o.at[i].y * sin(angle), size.x),
                     snapped(at.y + o.at[i].x * sin(angle) + o.at[i].y * cos(angle), size.y));
    buffer_print(t->out, "\n");
    if ((t->corner_count += o.count) > PPI_MAX_MAP_CORNERS)
        tiled_fail(t, shape, "a map has at most %d corners in its tiles' shapes",
                   PPI_MAX_MAP_CORNERS);
}

void tiled_write_shapes(tiled *t, const tiled_tileset *set, int number)
{
    const tiled_tile *tile = &t->tiles[number];
    const element *shapes = shapes_of(tile->definition), *first = tiled_child(shapes, "object");
    if (says(set, tile->definition, "climbable"))
        buffer_print(t->out, "climbable\n");
    bool fills_cell = true;
    for (const element *shape = first; shape; shape = tiled_next(shapes, shape, "object"))
        fills_cell &= is_the_cell(t, number, shape);
    if (fills_cell || tile->wall <= WALL_NEVER)
        return;
    for (const element *shape = first; shape && !t->failed;
         shape = tiled_next(shapes, shape, "object"))
        write_shape(t, number, shape);
}

bool tiled_has_walls(const tiled *t, const uint32_t *gids, bool is_wall_layer)
{
    for (int i = 0; i < t->width * t->height; i++) {
        const uint32_t number = gids[i] & ~GID_FLAGS;
        if (!number || number > PPI_MAX_TILES)
            continue;
        const tiled_wall wall = t->tiles[number].wall;
        if (wall > WALL_NEVER || (wall == WALL_UNSAID && is_wall_layer))
            return true;
    }
    return false;
}
