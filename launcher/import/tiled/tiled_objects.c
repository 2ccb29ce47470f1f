/* An object layer's objects. Tiled turns an object about its x and y, which for a tile are at the
 * bottom left; ours has its top left corner as it is before a turn about its middle. */
#include "tiled_private.h"

#include <protoplay/format.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS_PER_LINE = 32, REACH = PPI_MAX_MAP_PIXELS, FAR = 1 << 28, ELLIPSE_POINTS = 24 };

typedef tiled_point point;

/* An object, and the one in its template that gives what it lacks. */
typedef struct {
    const element *own, *model;
} object;

static const element *holder(const object *o, const char *attribute)
{
    return *tiled_text(o->own, attribute, "") ? o->own : o->model;
}

static double number_of(tiled *t, const object *o, const char *attribute, double low, double high)
{
    return tiled_number(t, holder(o, attribute), attribute, 0, low, high);
}

const element *tiled_shape_in(const element *e)
{
    const element *child = e ? e->first_child : NULL;
    while (child && tiled_is(child, "properties"))
        child = child->next;
    return child;
}

static uint32_t gid_of(tiled *t, const object *o)
{
    const element *e = tiled_gid(t, o->own) ? o->own : o->model;
    const uint32_t gid = tiled_gid(t, e);
    return gid && e == o->model ? tiled_template_gid(t, e->parent, gid) : gid;
}

static point turned(point p, double degrees)
{
    const double angle = degrees * M_PI / 180;
    return (point){p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle)};
}

static void write_point(tiled *t, const element *from, point p)
{
    if (!(fabs(p.x) <= REACH && fabs(p.y) <= REACH)) {
        tiled_fail(t, from, "an object must lie within %d pixels of the map's corner", REACH);
        return;
    }
    map_write_number(t->out, p.x);
    map_write_number(t->out, p.y);
}

static void write_corner(tiled *t, const element *from, int index, point p, double degrees)
{
    if (index % POINTS_PER_LINE == 0)
        buffer_print(t->out, "\npoints");
    if (++t->point_count > PPI_MAX_MAP_POINTS)
        tiled_fail(t, from, "a map has at most %d points", PPI_MAX_MAP_POINTS);
    if (t->orientation == TILED_ISOMETRIC)
        p = tiled_slant(t->cell_size, p);
    write_point(t, from, turned(p, degrees));
}

static void write_points(tiled *t, const element *shape, double degrees)
{
    const char *text = tiled_text(shape, "points", "");
    int count = 0;
    do {
        char *comma, *end;
        const double x = strtod(text, &comma), y = strtod(comma + (*comma == ','), &end);
        if (comma == text || *comma != ',' || end == comma + 1)
            tiled_fail(t, shape, "expected a point such as 4,-8, found \"%.20s\"", text);
        write_corner(t, shape, count++, (point){x, y}, degrees);
        text = end + strspn(end, " ");
    } while (*text && !t->failed);
}

/* A rectangle or an ellipse lies flat on an isometric map, and so becomes a polygon. */
static void write_outline(tiled *t, const element *from, bool is_round, point size, double degrees)
{
    const point corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < (is_round ? ELLIPSE_POINTS : PP_COUNT(corners)); i++) {
        const double angle = 2 * M_PI * i / ELLIPSE_POINTS;
        const point on_rim = {(1 + cos(angle)) * size.x / 2, (1 + sin(angle)) * size.y / 2};
        write_corner(t, from, i, is_round ? on_rim : corners[i], degrees);
    }
}

/* Where in a tile object its x and y are, as parts of its width and height. */
static point anchor_of(const tiled *t, const element *tileset)
{
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            if (tiled_says(tileset, "objectalignment", names[y][x]))
                return (point){x / 2.0, y / 2.0};
    return (point){t->orientation == TILED_ISOMETRIC ? 0.5 : 0, 1};
}

/* From the object's x and y, before it is turned. */
typedef struct {
    point middle, size;
} box;

static point size_in(tiled *t, const element *e)
{
    const double width = tiled_number(t, e, "width", 0, 0, REACH);
    return (point){width, tiled_number(t, e, "height", 0, 0, REACH)};
}

/* Tiled takes both sides from the template, unless the object has both. */
static point size_of(tiled *t, const object *o)
{
    const point own = size_in(t, o->own);
    return o->model && (!own.x || !own.y) ? size_in(t, o->model) : own;
}

/* Where Tiled shows a tile object's picture. The tileset's offset grows with the picture. */
static box box_of_tile(tiled *t, uint32_t gid, point size)
{
    const element *set = tiled_tileset_of(t, gid)->definition;
    const pp_vec pixels = tiled_tile_size(t, gid), offset = tiled_tile_offset(t, set);
    const point anchor = anchor_of(t, set);
    size = (point){size.x ? size.x : pixels.x, size.y ? size.y : pixels.y};
    point scale = {size.x / pixels.x, size.y / pixels.y};
    if (tiled_keeps_aspect(set))
        scale.x = scale.y = fmin(scale.x, scale.y);
    const box b = {{(0.5 - anchor.x) * size.x + offset.x * scale.x,
                    (0.5 - anchor.y) * size.y + offset.y * scale.y},
                   {pixels.x * scale.x, pixels.y * scale.y}};
    if (!(gid & GID_FLIP_DIAGONAL))
        return b;
    /* Its sides change places, and its bottom left corner stays. */
    const double shift = (size.y - size.x) / 2;
    return (box){{b.middle.x + shift, b.middle.y + shift}, {b.size.y, b.size.x}};
}

static void write_box(tiled *t, const object *o, point size, point at, double degrees)
{
    const uint32_t gid = gid_of(t, o) & ~GID_TURN;
    box b = {{size.x / 2, size.y / 2}, size};
    if (tiled_tileset_of(t, gid) && !t->failed)
        b = box_of_tile(t, gid, size);
    const point middle = turned(b.middle, degrees);
    write_point(t, o->own, (point){at.x + middle.x - b.size.x / 2, at.y + middle.y - b.size.y / 2});
    if (b.size.x || b.size.y) {
        buffer_print(t->out, " size");
        write_point(t, o->own, b.size);
    }
    if (degrees) {
        buffer_print(t->out, " angle");
        map_write_number(t->out, degrees);
    }
    if (gid) {
        buffer_print(t->out, " tile");
        tiled_write_tile(t, o->own, gid);
    }
}

/* The game draws text, so it gets the style too. */
static void write_text(tiled *t, const element *text)
{
    static const char *const styles[] = {"fontfamily", "pixelsize", "wrap",      "color",
                                         "bold",       "italic",    "underline", "strikeout",
                                         "kerning",    "halign",    "valign"};
    tiled_write_property(t, text, "text", text->text);
    for (int i = 0; i < PP_COUNT(styles); i++)
        if (tiled_text(text, styles[i], NULL))
            tiled_write_property(t, text, pp_format("text.%s", styles[i]),
                                 tiled_text(text, styles[i], ""));
}

static point place_of(tiled *t, const element *e)
{
    const double x = tiled_number(t, e, "x", 0, -FAR, FAR);
    return tiled_place(t, (point){x, tiled_number(t, e, "y", 0, -FAR, FAR)});
}

static void write_object(tiled *t, const object *o, point offset)
{
    const element *shape = tiled_shape_in(tiled_shape_in(o->own) ? o->own : o->model);
    const char *form = shape ? shape->name : "rectangle",
               *name = tiled_text(holder(o, "name"), "name", "");
    const bool is_line = strcmp(form, "polyline") == 0 || strcmp(form, "polygon") == 0;
    const double degrees = fmod(number_of(t, o, "rotation", -1e6, 1e6), 360);
    const double opacity = tiled_number(t, holder(o, "opacity"), "opacity", 1, 0, 1);
    const point size = strcmp(form, "point") == 0 ? (point){0, 0} : size_of(t, o);
    const bool is_round = strcmp(form, "ellipse") == 0;
    const bool lies_flat = t->orientation == TILED_ISOMETRIC && (!shape || is_round) &&
                           !gid_of(t, o) && (size.x || size.y);
    const point place = place_of(t, o->own), at = {place.x + offset.x, place.y + offset.y};

    buffer_print(t->out, "object");
    tiled_write_word(t, o->own, *tiled_kind(o->own) ? tiled_kind(o->own) : tiled_kind(o->model));
    if (is_line || lies_flat)
        write_point(t, o->own, at);
    else
        write_box(t, o, size, at, degrees);
    if (!tiled_int(t, holder(o, "visible"), "visible", 1, 0, 1))
        buffer_print(t->out, " hidden");
    if (*name) {
        buffer_print(t->out, " name");
        tiled_write_word(t, o->own, name);
    }
    if (is_line || is_round || lies_flat)
        buffer_print(t->out, " %s", lies_flat ? "polygon" : form);
    else if (shape && strcmp(form, "point") != 0 && strcmp(form, "text") != 0)
        tiled_fail(t, shape, "%.40s objects are not supported", form);
    if (is_line)
        write_points(t, shape, degrees);
    if (lies_flat)
        write_outline(t, o->own, is_round, size, degrees);
    buffer_print(t->out, "\n");
    if (opacity < 1)
        buffer_print(t->out, "fade %ld\n", 255 - lround(opacity * 255));
    if (shape && tiled_is(shape, "text"))
        write_text(t, shape);
    if (tiled_text(o->own, "id", NULL))
        tiled_write_property(t, o->own, "id", tiled_text(o->own, "id", ""));
    tiled_write_properties(t, o->model);
    tiled_write_properties(t, o->own);
}

typedef struct {
    object object;
    double depth;
    int index;
} entry;

static int by_depth(const void *a, const void *b)
{
    const entry *first = a, *second = b;
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return first->index - second->index;
}

/* Unless told otherwise, Tiled draws tile objects from the top down. So they come in that order,
 * after the others. */
void tiled_write_objects(tiled *t, const element *group, double offset_x, double offset_y)
{
    const bool sorts = strcmp(tiled_text(group, "draworder", "topdown"), "topdown") == 0;
    if (!sorts && !tiled_says(group, "draworder", "index"))
        tiled_fail(t, group, "expected topdown or index for draworder");
    buffer list = {0};
    int count = 0;
    for (const element *e = NULL; !t->failed && (e = tiled_next(group, e, "object")) != NULL;) {
        const char *source = tiled_text(e, "template", "");
        const object o = {e, *source ? tiled_child(tiled_open(t, e, source, "template"), "object")
                                     : NULL};
        const double depth = sorts && gid_of(t, &o) ? place_of(t, e).y : -INFINITY;
        if (++t->object_count > PPI_MAX_MAP_OBJECTS)
            tiled_fail(t, e, "a map has at most %d objects", PPI_MAX_MAP_OBJECTS);
        buffer_add(&list, &(entry){o, depth, count++}, sizeof(entry));
    }
    entry *entries = (void *)list.bytes;
    if (count > 0)
        qsort(entries, (size_t)count, sizeof *entries, by_depth);
    for (int i = 0; i < count && !t->failed; i++)
        write_object(t, &entries[i].object, (point){offset_x, offset_y});
    buffer_free(&list);
}
