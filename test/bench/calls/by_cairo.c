/* cairo's image surface without antialiasing, since the SDK's shapes have none. Gradients and
 * pictures are left to pixman, which cairo would call for them. */
#include "calls.h"

#define CAIRO_CALLS                                                                                \
    (CAN(LINE) | CAN(WIDE_LINE) | CAN(RECT_OUTLINE) | CAN(ROUND_RECT) | CAN(CIRCLE) |              \
     CAN(CIRCLE_OUTLINE) | CAN(ELLIPSE) | CAN(ELLIPSE_OUTLINE) | CAN(PIE) | CAN(ARC) |             \
     CAN(POLYGON) | CAN(POLYGON_OUTLINE) | CAN(TRIANGLE) | CAN(TRIANGLE_TEXTURED))

#if HAS_CAIRO

#include <cairo.h>

#define TURN 6.283185307179586

static cairo_t *pen;
static cairo_pattern_t *texture;

static cairo_surface_t *surface_over(const pp_canvas *c)
{
    return cairo_image_surface_create_for_data(
        c->pixels, c->format == PP_RGB565 ? CAIRO_FORMAT_RGB16_565 : CAIRO_FORMAT_RGB24, c->width,
        c->height, c->pitch);
}

static void load_texture(const job *work)
{
    const pp_vec *at = work->triangle;
    const double side = ART_SIDE;
    cairo_matrix_t matrix = {(at[1].x - at[0].x) / side,
                             (at[1].y - at[0].y) / side,
                             (at[2].x - at[0].x) / side,
                             (at[2].y - at[0].y) / side,
                             at[0].x,
                             at[0].y};
    cairo_surface_t *picture = surface_over(&work->picture);
    texture = cairo_pattern_create_for_surface(picture);
    cairo_surface_destroy(picture);
    cairo_matrix_invert(&matrix);
    cairo_pattern_set_matrix(texture, &matrix);
    cairo_pattern_set_filter(texture, CAIRO_FILTER_NEAREST);
}

static void start(const job *work)
{
    cairo_surface_t *screen = surface_over(&work->canvas);
    pen = cairo_create(screen);
    cairo_surface_destroy(screen);
    cairo_set_antialias(pen, CAIRO_ANTIALIAS_NONE);
    cairo_set_source_rgb(pen, (COLOR >> 16 & 255) / 255.0, (COLOR >> 8 & 255) / 255.0,
                         (COLOR & 255) / 255.0);
    const bool is_wide =
        work->call == WIDE_LINE || work->call == ELLIPSE_OUTLINE || work->call == ARC;
    cairo_set_line_width(pen, is_wide ? PEN : 1);
    if (work->call == WIDE_LINE)
        cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    if (work->call == TRIANGLE_TEXTURED)
        load_texture(work);
}

/* About the middle pixel, through whose outermost pixels it runs if `inset` is half the pen. */
static void trace_oval(int half, int radius_y, double inset, double sweep)
{
    cairo_save(pen);
    cairo_translate(pen, half + 0.5, half + 0.5);
    cairo_scale(pen, half + 0.5 - inset, radius_y + 0.5 - inset);
    cairo_arc(pen, 0, 0, 1, 0, sweep * TURN);
    cairo_restore(pen);
}

static void trace_polygon(const pp_vec *corners, int count, double shift)
{
    for (int i = 0; i < count; i++)
        cairo_line_to(pen, corners[i].x + shift, corners[i].y + shift);
    cairo_close_path(pen);
}

static void trace_round_rect(int size, int radius)
{
    for (int i = 0; i < 4; i++)
        cairo_arc(pen, i == 0 || i == 3 ? size - radius : radius, i < 2 ? size - radius : radius,
                  radius, i * TURN / 4, (i + 1) * TURN / 4);
}

/* Returns whether the path is to be filled. */
static bool trace(const job *work)
{
    const int size = work->size, half = size / 2;
    const double sweep = (double)SWEEP / PP_ONE;
    switch (work->call) {
    case LINE:
    case WIDE_LINE:
        cairo_move_to(pen, 0.5, 0.5);
        cairo_line_to(pen, size + 0.5, half + 0.5);
        return false;
    case RECT_OUTLINE: cairo_rectangle(pen, 0.5, 0.5, size - 1, size - 1); return false;
    case ROUND_RECT: trace_round_rect(size, size / 4); return true;
    case CIRCLE: trace_oval(half, half, 0, 1); return true;
    case CIRCLE_OUTLINE: trace_oval(half, half, 0.5, 1); return false;
    case ELLIPSE: trace_oval(half, size / 3, 0, 1); return true;
    case ELLIPSE_OUTLINE: trace_oval(half, size / 3, PEN / 2.0, 1); return false;
    case PIE:
        cairo_move_to(pen, half + 0.5, half + 0.5);
        trace_oval(half, half, 0, sweep);
        return true;
    case ARC: trace_oval(half, half, PEN / 2.0, sweep); return false;
    case POLYGON: trace_polygon(work->star, POINTS, 0); return true;
    case POLYGON_OUTLINE: trace_polygon(work->star, POINTS, 0.5); return false;
    default: trace_polygon(work->triangle, 3, 0); return true;
    }
}

static void draw(const job *work, const pp_vec *corners, int count)
{
    for (int i = 0; i < count; i++) {
        cairo_set_matrix(pen, &(cairo_matrix_t){1, 0, 0, 1, corners[i].x, corners[i].y});
        if (texture)
            cairo_set_source(pen, texture);
        if (trace(work))
            cairo_fill(pen);
        else
            cairo_stroke(pen);
    }
    cairo_surface_flush(cairo_get_target(pen));
}

static void stop(void)
{
    cairo_destroy(pen);
    cairo_pattern_destroy(texture);
    texture = NULL;
}

const library by_cairo = {"cairo", CAIRO_CALLS, start, draw, stop};

#else

const library by_cairo = {.name = "cairo", .calls = CAIRO_CALLS};

#endif
