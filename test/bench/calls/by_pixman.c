#include "calls.h"

#define PIXMAN_CALLS                                                                               \
    (CAN(CLEAR) | CAN(RECT_ADDED) | CAN(RECT_MULTIPLIED) | CAN(GRADIENT_DOWN) |                    \
     CAN(GRADIENT_ACROSS) | CAN(GRADIENT_SLANTED) | CAN(GRADIENT_RADIAL) | CAN_DRAW_PIECES)

#if HAS_PIXMAN

#include <pixman.h>

static pixman_image_t *screen, *source;

static pixman_color_t color_of(pp_color c)
{
    return (pixman_color_t){(uint16_t)((c >> 16 & 255) * 257), (uint16_t)((c >> 8 & 255) * 257),
                            (uint16_t)((c & 255) * 257), (uint16_t)((c >> 24) * 257)};
}

static pixman_image_t *image_over(const pp_canvas *c, pixman_format_code_t wide)
{
    return pixman_image_create_bits(c->format == PP_RGB565 ? PIXMAN_r5g6b5 : wide, c->width,
                                    c->height, c->pixels, c->pitch);
}

/* An opaque picture is kept in the screen's format. */
static pixman_image_t *load_picture(const job *work)
{
    const pp_canvas *p = &work->picture;
    pixman_image_t *view = image_over(p, PIXMAN_a8r8g8b8);
    if (!work->is_opaque)
        return view;
    pixman_image_t *copy =
        pixman_image_create_bits(pixman_image_get_format(screen), p->width, p->height, NULL, 0);
    pixman_image_composite32(PIXMAN_OP_SRC, view, NULL, copy, 0, 0, 0, 0, 0, 0, p->width,
                             p->height);
    pixman_image_unref(view);
    return copy;
}

static pixman_image_t *make_source(const job *work)
{
    const pixman_fixed_t size = work->size * PP_ONE, half = work->size / 2 * PP_ONE + PP_HALF;
    const pixman_point_fixed_t start = {0, 0}, middle = {half, half};
    const pixman_point_fixed_t end = {work->call == GRADIENT_DOWN ? 0 : size,
                                      work->call == GRADIENT_ACROSS ? 0 : size};
    const bool is_radial = work->call == GRADIENT_RADIAL;
    const pixman_gradient_stop_t stops[2] = {
        {0, color_of(COLOR)}, {PP_ONE, color_of(is_radial ? COLOR & 0xffffff : THIRD_COLOR)}};
    if (work->picture.pixels)
        return load_picture(work);
    if (is_radial)
        return pixman_image_create_radial_gradient(&middle, &middle, 0, half, stops, 2);
    if (work->call >= GRADIENT_DOWN)
        return pixman_image_create_linear_gradient(&start, &end, stops, 2);
    return pixman_image_create_solid_fill(&stops[0].color);
}

static void start(const job *work)
{
    screen = image_over(&work->canvas, PIXMAN_x8r8g8b8);
    source = make_source(work);
}

static void draw_piece(const job *work, pp_rect from, pp_rect to)
{
    const bool is_scaled = from.width != to.width || from.height != to.height;
    if (is_scaled) {
        const pixman_transform_t scale = {{{from.width * PP_ONE / to.width, 0, from.x * PP_ONE},
                                           {0, from.height * PP_ONE / to.height, from.y * PP_ONE},
                                           {0, 0, PP_ONE}}};
        pixman_image_set_transform(source, &scale);
        from.x = from.y = 0;
    } else {
        pixman_image_set_transform(source, NULL);
    }
    pixman_image_composite32(work->is_opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, source, NULL, screen,
                             from.x, from.y, 0, 0, to.x, to.y, to.width, to.height);
}

static pixman_op_t operator_for(call which)
{
    switch (which) {
    case RECT_ADDED: return PIXMAN_OP_ADD;
    case RECT_MULTIPLIED: return PIXMAN_OP_MULTIPLY;
    case GRADIENT_RADIAL: return PIXMAN_OP_OVER;
    default: return PIXMAN_OP_SRC;
    }
}

static void draw(const job *work, const pp_vec *corners, int count)
{
    for (const pp_vec *at = corners; at < corners + count; at++) {
        for (const piece *p = work->pieces; p < work->pieces + work->piece_count; p++)
            draw_piece(work, p->from,
                       (pp_rect){at->x + p->to.x, at->y + p->to.y, p->to.width, p->to.height});
        if (!work->piece_count)
            pixman_image_composite32(operator_for(work->call), source, NULL, screen, 0, 0, 0, 0,
                                     at->x, at->y, work->size, work->size);
    }
}

static void stop(void)
{
    pixman_image_unref(source);
    pixman_image_unref(screen);
}

const library by_pixman = {"pixman", PIXMAN_CALLS, start, draw, stop};

#else

const library by_pixman = {.name = "pixman", .calls = PIXMAN_CALLS};

#endif
