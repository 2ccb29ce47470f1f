/* The line that an edge follows. A curve is walked as 32 straight pieces, so that its length, its
 * picture and the speed along it all agree. */
#include "../maths/wide.h"
#include "graph.h"

enum { PIECES = PP_EDGE_POINTS - 1, WEIGHT_BITS = 15 };

static int64_t gap(pp_vec a, pp_vec b)
{
    const uint64_t across = ppi_magnitude((int64_t)b.x - a.x);
    const uint64_t down = ppi_magnitude((int64_t)b.y - a.y);
    if (across == 0 || down == 0)
        return (int64_t)(across + down);
    const uint64_t square = across * across + down * down, root = ppi_square_root(square);
    return (int64_t)(root + (root * root < square));
}

static pp_vec curve_point(const pp_edge *edge, int point)
{
    const int32_t t = point, u = PIECES - point;
    const int64_t first = 3 * u * u * t, second = 3 * u * t * t;
    const int64_t start = u * u * u + first, end = t * t * t + second;
    const int64_t x = start * edge->start.x + first * edge->from_handle.x +
                      second * edge->to_handle.x + end * edge->end.x;
    const int64_t y = start * edge->start.y + first * edge->from_handle.y +
                      second * edge->to_handle.y + end * edge->end.y;
    return (pp_vec){pp_saturate(x >> WEIGHT_BITS), pp_saturate(y >> WEIGHT_BITS)};
}

int pp_edge_points(const pp_edge *edge, pp_vec points[PP_EDGE_POINTS])
{
    const int last = ppi_is_curve(edge) ? PIECES : 1;
    points[0] = edge->start;
    for (int i = 1; i < last; i++)
        points[i] = curve_point(edge, i);
    points[last] = edge->end;
    return last + 1;
}

int64_t ppi_measure_edge(const pp_edge *edge)
{
    if (!ppi_is_curve(edge))
        return edge->jump ? 0 : gap(edge->start, edge->end);
    int64_t length = 0;
    pp_vec from = edge->start;
    for (int i = 1; i <= PIECES; i++) {
        const pp_vec to = curve_point(edge, i);
        length += gap(from, to);
        from = to;
    }
    return length;
}

pp_edge ppi_edge_from(pp_edge edge, pp_node_id from)
{
    pp_edge turned = edge;
    if (edge.from != from) {
        turned.from = edge.to;
        turned.to = edge.from;
        turned.from_handle = edge.to_handle;
        turned.to_handle = edge.from_handle;
        turned.start = edge.end;
        turned.end = edge.start;
    }
    return turned;
}

static pp_angle direction(pp_vec from, pp_vec to)
{
    const pp_vec way = pp_vec_sub(to, from);
    return pp_atan2(way.y, way.x);
}

/* Level and upright lines, which most mazes are made of, need no division. */
static int32_t part_way(int32_t from, int32_t to, int64_t distance, int64_t length)
{
    const int64_t span = (int64_t)to - from;
    if (span == 0 || distance >= length)
        return to;
    if (span == length || span == -length)
        return (int32_t)(from + (span > 0 ? distance : -distance));
    return (int32_t)(from + span * distance / length);
}

static pp_pose line_pose(pp_vec from, pp_vec to, int64_t distance, int64_t length)
{
    return (pp_pose){
        {part_way(from.x, to.x, distance, length), part_way(from.y, to.y, distance, length)},
        direction(from, to)};
}

/* The true curve's, so that a walker turns smoothly. It is (0, 0) at an end without a handle. */
static pp_vec tangent(const pp_edge *edge, int64_t t)
{
    const int64_t u = PP_ONE - t, first = u * u >> 16, middle = 2 * u * t >> 16, last = t * t >> 16;
    const pp_vec a = edge->from_handle, b = edge->to_handle;
    const int64_t x =
        first * a.x + middle * ((int64_t)edge->end.x + b.x - edge->start.x - a.x) - last * b.x;
    const int64_t y =
        first * a.y + middle * ((int64_t)edge->end.y + b.y - edge->start.y - a.y) - last * b.y;
    return (pp_vec){pp_saturate(x >> 16), pp_saturate(y >> 16)};
}

static pp_pose curve_pose(const pp_edge *edge, int64_t distance)
{
    const bool is_at_end = distance > 0 && distance >= edge->length;
    int piece = is_at_end ? PIECES - 1 : 0;
    pp_vec from = curve_point(edge, piece), to = curve_point(edge, piece + 1);
    int64_t length = gap(from, to);
    while (distance > length && piece < PIECES - 1) {
        distance -= length;
        from = to;
        to = curve_point(edge, ++piece + 1);
        length = gap(from, to);
    }
    pp_pose pose = line_pose(from, to, distance, length);
    const int64_t share = distance >= length ? PP_ONE : distance * PP_ONE / length;
    const pp_vec ahead = tangent(edge, ((int64_t)piece * PP_ONE + share) / PIECES);
    if (ahead.x || ahead.y)
        pose.heading = pp_atan2(ahead.y, ahead.x);
    return pose;
}

pp_pose pp_edge_pose(const pp_edge *edge, int64_t distance)
{
    distance = distance < 0 ? 0 : distance;
    if (edge->jump)
        return (pp_pose){distance > 0 ? edge->end : edge->start, direction(edge->end, edge->start)};
    return ppi_is_curve(edge) ? curve_pose(edge, distance)
                              : line_pose(edge->start, edge->end, distance, edge->length);
}
