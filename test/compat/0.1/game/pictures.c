/* Every key of a sprite's .cfg and of a .lsys file. */
#include "game.h"

void check_sprite(void)
{
    const pp_sprite *hero = pp_get_sprite("hero.cfg");
    PAIR(pp_sprite_size(hero), 2, 2);
    PAIR(pp_image_size(pp_get_image("sheet.png")), 8, 4);
    SAME(pp_sprite_frame_count(hero), 8);
    SAME(pp_animation_ticks(hero, "walk"), 8);
    SAME(pp_animation_frame(hero, "walk", 10), 1);
    SAME(pp_animation_frame(hero, "die", 8), 7);
    SAME(pp_animation_frame(hero, "die", 999), 5);
    uint32_t pixels[4] = {0};
    pp_canvas canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, 2, 2);
    pp_draw_sprite(&canvas, hero, "die", 0, 1, 2, NULL);
    SAME(pixels[0], 0xff804080);
    SAME(pixels[3], 0);
}

static bool collect(void *out, const char *text, size_t length)
{
    pp_write_bytes(out, text, length);
    return true;
}

static void check_strokes(const pp_lsystem *system)
{
    /* H(2) and H(1), with the step, the width and the colour changed between; then D. */
    static const pp_lsystem_segment wanted[] = {
        {{0, 0}, {16, 0}, 4, 1, 0}, {{16, 0}, {20, 0}, 1, 2, 0}, {{20, 0}, {20, -2}, 0.25f, 3, 0}};
    int count = 0, polygons = 0;
    pp_lsystem_walk *walk = pp_lsystem_walk_start(system, NULL, NULL, NULL);
    for (pp_lsystem_slice slice; walk && pp_lsystem_walk_next(walk, &slice);) {
        for (int i = 0; i < slice.segment_count && count < PP_COUNT(wanted); i++, count++) {
            const pp_lsystem_segment *got = slice.segments + i;
            PAIR(got->to, wanted[count].to.x, wanted[count].to.y);
            HOLDS(got->width == wanted[count].width && got->color == wanted[count].color);
        }
        polygons += slice.corner_count == 3;
    }
    HOLDS(pp_lsystem_walk_close(walk, NULL) && count == 3 && polygons == 1);
}

void check_lsystem(void)
{
    size_t length;
    const char *text = pp_get_text("tree.lsys", &length);
    pp_lsystem_report report;
    pp_lsystem *system = pp_lsystem_parse(text, length, &report);
    TEXT(report.mistake.message, "");
    SAME(report.warning_count, 0);
    if (!system)
        return;
    const pp_lsystem_info *info = pp_lsystem_describe(system);
    HOLDS(info->settings.generations == 2 && info->settings.seed == 9);
    HOLDS(info->settings.angle == 90 && info->settings.heading == 0 && info->settings.step == 8);
    HOLDS(info->is_random && info->is_parametric && info->is_context_sensitive);
    HOLDS(info->color_count == 4 && info->colors[1] == 0x8000ff00);
    pp_writer string = {0};
    HOLDS(pp_lsystem_string(system, NULL, collect, &string, NULL));
    TEXT(string.bytes, "H(2)!@'H(1)!@'A(0)\\(90)DM[-H]f{.H.+H.}");
    pp_free(string.bytes);
    check_strokes(system);
    pp_lsystem_free(system);

    text = pp_get_text("vga.lsys", &length);
    system = pp_lsystem_parse(text, length, NULL);
    HOLDS(system && pp_lsystem_describe(system)->color_count == 256);
    pp_lsystem_free(system);

    const pp_sprite *baked = pp_get_lsystem_sprite("tree.lsys", NULL);
    SAME(pp_sprite_frame_count(baked), 2);
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 16, 16);
    pp_draw_frame(&canvas, baked, 0, 0, 8, NULL);
    int outline = 0;
    for (int y = 0; y < 16; y++)
        outline += pp_get_pixel(&canvas, 8, y) == 0xff010203;
    SAME(outline, 2);
    pp_canvas_free(&canvas);
}
