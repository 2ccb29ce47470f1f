/* An object layer's objects. Tiled turns an object about its x and y, which for a tile are at the
 * bottom left; ours has its top left corner as it is before a turn about its middle. */
#include "tiled_private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS_PER_LINE = 32, REACH = PPI_MAX_MAP_PIXELS };

typedef struct {
    double x, y;
} point;

/* An object, and the one in its template that gives what it lacks. */
typedef struct {
    const element *own, *model;
} object;

static const element *holder(const object *o, const char *attribute)
{
    return tiled_text(o->own, attribute, NULL) ? o->own : o->model;
}

static double number_of(tiled *t, const object *o, const char *attribute, double low, double high)
{
    return tiled_number(t, holder(o, attribute), attribute, 0, low, high);
}

static const element *shape_in(const element *e)
{
    const element *child = e ? e->first_child : NULL;
    while (child && tiled_is(child, "properties"))
        child = child->next;
    return child;
}

static uint32_t gid_of(tiled *t, const object *o)
{
    const element *e = holder(o, "gid");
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
    tiled_write_number(t, p.x);
    tiled_write_number(t, p.y);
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
        if (count++ % POINTS_PER_LINE == 0)
            buffer_print(t->out, "\npoints");
        if (++t->point_count > PPI_MAX_MAP_POINTS)
            tiled_fail(t, shape, "a map has at most %d points", PPI_MAX_MAP_POINTS);
        write_point(t, shape, turned((point){x, y}, degrees));
        text = end + strspn(end, " ");
    } while (*text && !t->failed);
}

/* Where in a tile object its x and y are, as parts of its width and height. */
static point anchor_of(const element *tileset)
{
    const char *name = tiled_text(tileset, "objectalignment", "unspecified");
    if (strcmp(name, "unspecified") == 0)
        name = "bottomleft";
    return (point){strstr(name, "left")    ? 0
                   : strstr(name, "right") ? 1
                                           : 0.5,
                   strstr(name, "top")      ? 0
                   : strstr(name, "bottom") ? 1
                                            : 0.5};
}

static void write_box(tiled *t, const object *o, point at, double degrees)
{
    const uint32_t gid = gid_of(t, o);
    const tiled_tileset *set = gid ? tiled_tileset_of(t, gid) : NULL;
    point size = {number_of(t, o, "width", 0, REACH), number_of(t, o, "height", 0, REACH)};
    point anchor = {0, 0};
    if (set) {
        anchor = anchor_of(set->definition);
        size.x = size.x ? size.x : tiled_number(t, set->definition, "tilewidth", 0, 0, REACH);
        size.y = size.y ? size.y : tiled_number(t, set->definition, "tileheight", 0, 0, REACH);
    }
    const point middle =
        turned((point){(0.5 - anchor.x) * size.x, (0.5 - anchor.y) * size.y}, degrees);
    write_point(t, o->own, (point){at.x + middle.x - size.x / 2, at.y + middle.y - size.y / 2});
    if (size.x || size.y) {
        buffer_print(t->out, " size");
        write_point(t, o->own, size);
    }
    if (degrees) {
        buffer_print(t->out, " angle");
        tiled_write_number(t, degrees);
    }
    if (gid) {
        buffer_print(t->out, " tile");
        tiled_write_tile(t, o->own, gid);
    }
    if (!tiled_int(t, holder(o, "visible"), "visible", 1, 0, 1))
        buffer_print(t->out, " hidden");
}

static void write_object(tiled *t, const object *o, point offset)
{
    const element *shape = shape_in(o->own) ? shape_in(o->own) : shape_in(o->model);
    const char *form = shape ? shape->name : "point",
               *name = tiled_text(holder(o, "name"), "name", "");
    const bool is_line = strcmp(form, "polyline") == 0 || strcmp(form, "polygon") == 0;
    const double degrees = fmod(number_of(t, o, "rotation", -1e6, 1e6), 360);
    point at = {offset.x + number_of(t, o, "x", -REACH, REACH), offset.y};
    at.y += number_of(t, o, "y", -REACH, REACH);

    buffer_print(t->out, "object");
    tiled_write_word(t, o->own, *tiled_kind(o->own) ? tiled_kind(o->own) : tiled_kind(o->model));
    if (is_line)
        write_point(t, o->own, at);
    else
        write_box(t, o, at, degrees);
    if (*name) {
        buffer_print(t->out, " name");
        tiled_write_word(t, o->own, name);
    }
    if (is_line || strcmp(form, "ellipse") == 0)
        buffer_print(t->out, " %s", form);
    else if (strcmp(form, "point") != 0 && strcmp(form, "text") != 0)
        tiled_fail(t, shape, "%.40s objects are not supported", form);
    if (is_line)
        write_points(t, shape, degrees);
    buffer_print(t->out, "\n");
    if (strcmp(form, "text") == 0)
        tiled_write_property(t, shape, "text", shape->text);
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
    buffer list = {0};
    int count = 0;
    for (const element *e = NULL; !t->failed && (e = tiled_next(group, e, "object")) != NULL;) {
        const char *source = tiled_text(e, "template", NULL);
        const object o = {e, source ? tiled_child(tiled_open(t, e, source, "template"), "object")
                                    : NULL};
        const double depth =
            sorts && gid_of(t, &o) ? number_of(t, &o, "y", -REACH, REACH) : -2 * REACH;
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
