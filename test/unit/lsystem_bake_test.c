/* Baking, against pictures worked by hand. */
#include "lsystem_stage.h"

#define COLORS "\ncolor 255 0 0\ncolor 0 255 0"
#define OUTLINE "\noutline 0 0 255"

/* The origin, and then each row: r, g and b for those colours, and w for white. */
static const char *picture_of(const char *text)
{
    pp_vec origin;
    pp_image *image = pp_lsystem_bake(parsed(text), NULL, &origin, NULL);
    assert_non_null(image);
    const pp_vec size = pp_image_size(image);
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, size.x, size.y);
    pp_draw_image(&canvas, image, 0, 0);
    const char *rows = pp_format("%d,%d", origin.x, origin.y);
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            const pp_color c = pp_get_pixel(&canvas, x, y);
            rows = pp_format("%s%s%c", rows, x ? "" : " ",
                             ".bg?r??w"[(c >> 21 & 4) | (c >> 14 & 2) | (c >> 7 & 1)]);
        }
    }
    pp_canvas_free(&canvas);
    pp_image_free(image);
    return rows;
}

TEST(a_unit_is_a_pixel_and_the_origin_is_where_the_turtle_started)
{
    assert_string_equal(picture_of("axiom F(2)-F(3)"), "0,2 wwww w... w...");
    assert_string_equal(picture_of("axiom f(5)+(135)F(2*sqrt(2))"), "2,5 ..w .w. w..");
    assert_string_equal(picture_of("axiom F(2)'-F" COLORS OUTLINE), "1,3 .bb. bggb brb. brb. .b..");
}

TEST(wide_lines_have_round_ends)
{
    assert_string_equal(picture_of("axiom !(5)F(0)"), "2,2 .www. wwwww wwwww wwwww .www.");
    assert_string_equal(picture_of("axiom !(2.5)-F(3)"), "1,1 .wwww. wwwwww .wwww.");
}

TEST(polygons_are_filled_over_what_came_before)
{
    assert_string_equal(picture_of("axiom F(4) |f(3.5)+f(-.5) '{f(2)+f(2)+f(2)}" COLORS),
                        "0,4 r.. r.. gg. gg. r..");
}

TEST(a_picture_is_scaled_to_fit)
{
    const pp_lsystem *system =
        parsed("axiom X\nX -> F[+X][-X]FX\nF -> FF\nangle 25\nwidth .3" OUTLINE);
    for (int side = 8; side < 200; side += 7) {
        pp_image *image = pp_lsystem_bake(
            system, &(pp_lsystem_baking){.width = 500, .height = side, .generations = 5}, NULL,
            NULL);
        assert_between(pp_image_size(image).y, side - 3, side);
        pp_image_free(image);
    }
}

static const char *refusal_of(const char *text)
{
    pp_lsystem_note mistake;
    assert_null(pp_lsystem_bake(parsed(text), NULL, NULL, &mistake));
    return pp_format("%s", mistake.message);
}

TEST(what_cannot_be_baked_is_refused_with_the_reason)
{
    assert_contains(refusal_of("axiom f"), "draws nothing");
    assert_contains(refusal_of("axiom F(1024)"), "limit of 1024 pixels");
    assert_contains(refusal_of("axiom F(1e90)"), "limit of 1024 pixels");
    assert_contains(refusal_of("axiom !(1e90)F"), "limit of 1024 pixels");
    assert_contains(refusal_of("axiom F\nF -> F+F\ngenerations 18"), "262144 that can be baked");
    assert_contains(refusal_of("axiom F(0)\nF(x) -> F(1/x)"), "division by zero");
}
