#include "calls.h"

static pp_canvas canvas;
static const pp_image *art;

static void start(const job *work)
{
    canvas = work->canvas;
    if (work->call == TRIANGLE_TEXTURED || work->call == NINE_PATCH)
        art = pp_get_image("art.png");
    if (work->call == WIDE_LINE || work->call == ELLIPSE_OUTLINE || work->call == ARC)
        pp_set_line_width(&canvas, PEN);
    if (work->call == RECT_ADDED)
        pp_set_blend(&canvas, PP_BLEND_ADD);
    if (work->call == RECT_MULTIPLIED)
        pp_set_blend(&canvas, PP_BLEND_MULTIPLY);
}

static void draw_triangle(const job *work)
{
    static const pp_color colors[3] = {COLOR, SECOND_COLOR, THIRD_COLOR};
    static const pp_vec texels[3] = {{0, 0}, {PP_FIX(ART_SIDE), 0}, {0, PP_FIX(ART_SIDE)}};
    const bool is_textured = work->call == TRIANGLE_TEXTURED;
    pp_vertex at[3];
    for (int i = 0; i < 3; i++)
        at[i] = (pp_vertex){{work->triangle[i].x * PP_ONE, work->triangle[i].y * PP_ONE},
                            is_textured ? 0 : colors[work->call == TRIANGLE ? 0 : i],
                            texels[i]};
    pp_fill_triangles(&canvas, at, 3, is_textured ? art : NULL);
}

static void draw_in_view(const job *work, pp_vec at)
{
    const int half = work->size / 2;
    pp_canvas view = canvas;
    pp_set_clip(&view, (pp_rect){at.x, at.y, work->size, work->size});
    if (work->call == TILE_MAP_ZOOMED) {
        pp_set_camera(&view, half / 2 - half - at.x, half / 2 - half - at.y);
        pp_set_zoom(&view, PP_FIX(2));
    }
    if (work->call == CLEAR)
        pp_clear(&view, COLOR);
    else
        pp_draw_tilemap(&view, &work->map);
}

static void draw_text(const job *work)
{
    const pp_text_style style = job_text_style(work);
    pp_draw_text_with(&canvas, work->text, 0, 0, &style);
}

static void draw_one(const job *work, pp_vec at)
{
    const int size = work->size, half = size / 2;
    const pp_rect middle = {BORDER, BORDER, ART_SIDE - 2 * BORDER, ART_SIDE - 2 * BORDER};
    pp_canvas *c = &canvas;
    pp_set_camera(c, -at.x, -at.y);
    switch (work->call) {
    case PIXELS:
        for (int i = 0; i < size; i++)
            pp_draw_pixel(c, i, i * 7 % size, COLOR);
        break;
    case LINE:
    case WIDE_LINE: pp_draw_line(c, 0, 0, size, half, COLOR); break;
    case RECT_OUTLINE: pp_draw_rect(c, 0, 0, size, size, COLOR); break;
    case RECT_ADDED:
    case RECT_MULTIPLIED: pp_fill_rect(c, 0, 0, size, size, COLOR); break;
    case ROUND_RECT: pp_fill_round_rect(c, 0, 0, size, size, size / 4, COLOR); break;
    case CIRCLE: pp_fill_circle(c, half, half, half, COLOR); break;
    case CIRCLE_OUTLINE: pp_draw_circle(c, half, half, half, COLOR); break;
    case ELLIPSE: pp_fill_ellipse(c, half, half, half, size / 3, COLOR); break;
    case ELLIPSE_OUTLINE: pp_draw_ellipse(c, half, half, half, size / 3, COLOR); break;
    case PIE: pp_fill_arc(c, half, half, half, 0, SWEEP, COLOR); break;
    case ARC: pp_draw_arc(c, half, half, half, 0, SWEEP, COLOR); break;
    case POLYGON: pp_fill_polygon(c, work->star, POINTS, COLOR); break;
    case POLYGON_OUTLINE: pp_draw_polygon(c, work->star, POINTS, COLOR); break;
    case GRADIENT_DOWN:
        pp_fill_gradient(c, 0, 0, size, size, PP_ONE / 4, COLOR, THIRD_COLOR);
        break;
    case GRADIENT_ACROSS: pp_fill_gradient(c, 0, 0, size, size, 0, COLOR, THIRD_COLOR); break;
    case GRADIENT_SLANTED:
        pp_fill_gradient(c, 0, 0, size, size, PP_ONE / 8, COLOR, THIRD_COLOR);
        break;
    case GRADIENT_RADIAL: pp_fill_radial_gradient(c, half, half, half, COLOR, 0); break;
    case TRIANGLE:
    case TRIANGLE_SHADED:
    case TRIANGLE_TEXTURED: draw_triangle(work); break;
    case SPRITE: pp_draw_sprite(c, pp_get_sprite("ball.cfg"), "roll", 0, 0, 0, NULL); break;
    case NINE_PATCH: pp_draw_nine_patch(c, art, middle, (pp_rect){0, 0, size, size}, NULL); break;
    case TEXT:
    case TEXT_OUTLINED: draw_text(work); break;
    default: draw_in_view(work, at);
    }
}

static void draw(const job *work, const pp_vec *corners, int count)
{
    for (int i = 0; i < count; i++)
        draw_one(work, corners[i]);
}

static void stop(void) { art = NULL; }

const library by_sdk = {"Protoplay", CAN(CALLS) - 1, start, draw, stop};
