/* Exact overlap tests for rectangles, circles and segments. None divides or takes a root. */
#include "wide.h"

#include <protoplay/geometry.h>

/* The step from one point to another, which can take 33 bits. */
typedef struct offset {
    int64_t x, y;
} offset;

static offset between(pp_vec from, pp_vec to)
{
    return (offset){(int64_t)to.x - from.x, (int64_t)to.y - from.y};
}

static ppi_wide dot(offset a, offset b)
{
    return ppi_wide_add(ppi_wide_product(a.x, b.x), ppi_wide_product(a.y, b.y));
}

static ppi_wide cross(offset a, offset b)
{
    return ppi_wide_sub(ppi_wide_product(a.x, b.y), ppi_wide_product(a.y, b.x));
}

/* Negative, zero or positive as the points are nearer than `reach`, just that far, or farther. */
static int compare_distance(pp_vec a, pp_vec b, uint32_t reach)
{
    const offset step = between(a, b);
    if (ppi_magnitude(step.x) > reach || ppi_magnitude(step.y) > reach)
        return 1;
    return ppi_wide_sign(ppi_wide_sub(dot(step, step), ppi_wide_product(reach, reach)));
}

static bool is_empty(pp_rect rect) { return rect.width <= 0 || rect.height <= 0; }

/* The corner opposite (x, y). No point lies beyond the range, so cutting it there loses none. */
static pp_vec far_corner(pp_rect rect)
{
    return pp_vec_add((pp_vec){rect.x, rect.y}, (pp_vec){rect.width, rect.height});
}

static bool in_span(int32_t place, int32_t start, int32_t size)
{
    return place >= start && (uint32_t)place - (uint32_t)start < (uint32_t)size;
}

static bool spans_overlap(int32_t a, int32_t a_size, int32_t b, int32_t b_size)
{
    return a < b ? in_span(b, a, a_size) : in_span(a, b, b_size);
}

bool pp_point_in_rect(pp_vec point, pp_rect rect)
{
    return in_span(point.x, rect.x, rect.width) && in_span(point.y, rect.y, rect.height) &&
           !is_empty(rect);
}

bool pp_rects_overlap(pp_rect a, pp_rect b)
{
    return spans_overlap(a.x, a.width, b.x, b.width) &&
           spans_overlap(a.y, a.height, b.y, b.height) && !is_empty(a) && !is_empty(b);
}

pp_rect pp_rect_intersection(pp_rect a, pp_rect b)
{
    if (!pp_rects_overlap(a, b))
        return (pp_rect){0, 0, 0, 0};
    const int32_t x = pp_max(a.x, b.x), y = pp_max(a.y, b.y);
    return (pp_rect){x, y, pp_min(a.width - (x - a.x), b.width - (x - b.x)),
                     pp_min(a.height - (y - a.y), b.height - (y - b.y))};
}

bool pp_point_in_circle(pp_vec point, pp_vec center, int32_t radius)
{
    return radius > 0 && compare_distance(point, center, (uint32_t)radius) < 0;
}

bool pp_circles_overlap(pp_vec a, int32_t a_radius, pp_vec b, int32_t b_radius)
{
    return a_radius > 0 && b_radius > 0 &&
           compare_distance(a, b, (uint32_t)a_radius + (uint32_t)b_radius) < 0;
}

bool pp_circle_overlaps_rect(pp_vec center, int32_t radius, pp_rect rect)
{
    const pp_vec corner = far_corner(rect);
    const pp_vec nearest = {pp_clamp(center.x, rect.x, corner.x),
                            pp_clamp(center.y, rect.y, corner.y)};
    return !is_empty(rect) && pp_point_in_circle(nearest, center, radius);
}

/* Which side of the line the point is on: -1 or 1, and 0 on the line. */
static int side(pp_vec from, pp_vec to, pp_vec point)
{
    return ppi_wide_sign(cross(between(from, to), between(from, point)));
}

static bool ranges_meet(int32_t a_from, int32_t a_to, int32_t b_from, int32_t b_to)
{
    return pp_min(a_from, a_to) <= pp_max(b_from, b_to) &&
           pp_min(b_from, b_to) <= pp_max(a_from, a_to);
}

static bool boxes_meet(pp_vec a_from, pp_vec a_to, pp_vec b_from, pp_vec b_to)
{
    return ranges_meet(a_from.x, a_to.x, b_from.x, b_to.x) &&
           ranges_meet(a_from.y, a_to.y, b_from.y, b_to.y);
}

/* Whether the endless line through `from` and `to` meets the segment from `a` to `b`. */
static bool line_meets(pp_vec from, pp_vec to, pp_vec a, pp_vec b)
{
    return side(from, to, a) * side(from, to, b) <= 0;
}

bool pp_segments_meet(pp_vec a_from, pp_vec a_to, pp_vec b_from, pp_vec b_to)
{
    return boxes_meet(a_from, a_to, b_from, b_to) && line_meets(a_from, a_to, b_from, b_to) &&
           line_meets(b_from, b_to, a_from, a_to);
}

bool pp_segment_meets_rect(pp_vec from, pp_vec to, pp_rect rect)
{
    const pp_vec low = {rect.x, rect.y}, high = far_corner(rect);
    /* A line that meets a rectangle meets one of its diagonals. */
    return !is_empty(rect) && boxes_meet(from, to, low, high) &&
           (line_meets(from, to, low, high) ||
            line_meets(from, to, (pp_vec){low.x, high.y}, (pp_vec){high.x, low.y}));
}

bool pp_segment_meets_circle(pp_vec from, pp_vec to, pp_vec center, int32_t radius)
{
    if (radius <= 0)
        return false;
    const offset along = between(from, to), to_center = between(from, center);
    if (ppi_wide_sign(dot(along, to_center)) <= 0)
        return compare_distance(from, center, (uint32_t)radius) <= 0;
    if (ppi_wide_sign(dot(along, between(to, center))) >= 0)
        return compare_distance(to, center, (uint32_t)radius) <= 0;

    /* The cross product is the distance from the line times the segment's length. It is also twice
     * the area of a triangle that lies within the range, so its size is below 2^64. */
    const ppi_wide area = cross(along, to_center);
    const ppi_wide squared = ppi_wide_square(ppi_wide_sign(area) < 0 ? -area.low : area.low);
    const ppi_wide limit = ppi_wide_add(ppi_wide_square((uint64_t)radius * ppi_magnitude(along.x)),
                                        ppi_wide_square((uint64_t)radius * ppi_magnitude(along.y)));
    return squared.high != limit.high ? squared.high < limit.high : squared.low <= limit.low;
}
