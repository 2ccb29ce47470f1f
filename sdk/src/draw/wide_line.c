/* The line is a round pen at each end, and the two straight sides between them. */
#include "wide_line.h"

#include "oval.h"
#include "triangle.h"

/* In sixteenths. No pen reaches a canvas from beyond NEAR, and an edge can be walked within FAR. */
enum { NEAR = 4 * PP_MAX_CANVAS_SIDE * PPI_SUBPIXELS, FAR = PPI_FARTHEST_CORNER / 2 };

typedef struct {
    int64_t x, y;
} point;

/* The pen covers whole pixels, so an even one is centred on a pixel's corner. */
static point pen_center(const pp_canvas *canvas, pp_vec at, int width)
{
    const ppi_area pixel = ppi_zoomed_area(canvas, at.x, at.y, 1, 1);
    const int64_t left = (pixel.left + pixel.right - width + 1) >> 1;
    const int64_t top = (pixel.top + pixel.bottom - width + 1) >> 1;
    return (point){(2 * left + width) * (PPI_SUBPIXELS / 2),
                   (2 * top + width) * (PPI_SUBPIXELS / 2)};
}

static bool is_far(point p) { return p.x < -FAR || p.x > FAR || p.y < -FAR || p.y > FAR; }

static bool passes_by(point a, point b)
{
    return (a.x < -NEAR && b.x < -NEAR) || (a.x > NEAR && b.x > NEAR) ||
           (a.y < -NEAR && b.y < -NEAR) || (a.y > NEAR && b.y > NEAR);
}

static point halfway(point a, point b) { return (point){(a.x + b.x) >> 1, (a.y + b.y) >> 1}; }

/* Cuts off ends that are millions of pixels away, by halves. Returns false if nothing is left. */
static bool bring_near(point *from, point *to)
{
    while (is_far(*from) || is_far(*to)) {
        const point middle = halfway(*from, *to);
        if (passes_by(*from, *to))
            return false;
        if (passes_by(*from, middle))
            *from = middle;
        else if (passes_by(middle, *to))
            *to = middle;
        else if (is_far(*from))
            *from = halfway(*from, middle);
        else
            *to = halfway(*to, middle);
    }
    return true;
}

static ppi_oval pen_at(pp_vec center, int width)
{
    const int left = (center.x - width * (PPI_SUBPIXELS / 2)) >> 4;
    const int top = (center.y - width * (PPI_SUBPIXELS / 2)) >> 4;
    return (ppi_oval){{left, top, left + width, top + width}, 0};
}

/* One side of the line, from top to bottom: round the upper pen, straight, round the lower. */
typedef struct {
    ppi_oval upper, lower;
    ppi_edge edge;
    int top, bottom; /* the rows of the straight part */
    bool is_right;
} side;

static side side_of(pp_vec from, pp_vec to, pp_vec offset, int width, int y, bool is_right)
{
    const pp_vec top = {from.x + offset.x, from.y + offset.y};
    const pp_vec bottom = {to.x + offset.x, to.y + offset.y};
    side s = {.upper = pen_at(from, width),
              .lower = pen_at(to, width),
              .top = pp_max(ppi_first_pixel(top.y), y),
              .bottom = ppi_first_pixel(bottom.y),
              .is_right = is_right};
    if (s.top < s.bottom)
        ppi_edge_start(&s.edge, top, bottom, s.top);
    return s;
}

PPI_INLINE int next_crossing(side *s, int y)
{
    if (y >= s->top && y < s->bottom) {
        const int x = s->edge.x;
        ppi_edge_step(&s->edge);
        return x;
    }
    ppi_oval *pen = y < s->top ? &s->upper : &s->lower;
    const int64_t inset = ppi_oval_inset(pen, y);
    return (int)(s->is_right ? pen->area.right - inset : pen->area.left + inset);
}

void ppi_walk_wide_line(const pp_canvas *canvas, pp_vec from, pp_vec to, const ppi_box *box,
                        ppi_row_visitor *visit, void *user)
{
    const int width = ppi_line_width(canvas);
    const bool is_upwards = from.y > to.y || (from.y == to.y && from.x > to.x);
    point start = pen_center(canvas, is_upwards ? to : from, width);
    point end = pen_center(canvas, is_upwards ? from : to, width);
    if (!bring_near(&start, &end))
        return;
    const pp_vec upper = {(int32_t)start.x, (int32_t)start.y};
    const pp_vec lower = {(int32_t)end.x, (int32_t)end.y};
    const ppi_area first = pen_at(upper, width).area, last = pen_at(lower, width).area;
    const ppi_box seen = ppi_box_within(box, pp_min((int)first.left, (int)last.left), first.top,
                                        pp_max((int)first.right, (int)last.right), last.bottom);
    if (ppi_box_is_empty(&seen))
        return;
    const pp_vec across = pp_vec_with_length((pp_vec){lower.y - upper.y, upper.x - lower.x},
                                             width * (PPI_SUBPIXELS / 2));
    side left = side_of(upper, lower, (pp_vec){-across.x, -across.y}, width, seen.top, false);
    side right = side_of(upper, lower, across, width, seen.top, true);
    for (int y = seen.top; y < seen.bottom; y++) {
        const int from_x = pp_max(next_crossing(&left, y), seen.left);
        const int to_x = pp_min(next_crossing(&right, y), seen.right);
        if (from_x < to_x)
            visit(user, y, from_x, to_x);
    }
}
