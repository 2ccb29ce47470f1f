/* Fonts on their way through the program: dev, build, check and the packs. */
#include "support/browser.h"
#include "support/check.h"
#include "support/font_maker.h"
#include "support/packing.h"

#include <protoplay.h>

#include <stdlib.h>

#define DATA PACKED_GAME "/data/"
#define BMFONT                                                                                     \
    "info size=4\ncommon lineHeight=4 base=3\npage id=0 file=page.png\n"                           \
    "char id=65 width=2 height=2 xadvance=3\n"

static void write_and_free(const char *name, buffer file)
{
    write_file(scratch(name), file.bytes, file.length);
    buffer_free(&file);
}

/* Its sizes come from the tick, so no build could know them. */
static void write_game(const char *text)
{
    write_and_free(DATA "round.ttf", make_truetype(true, KERNING_GPOS));
    write_and_free(DATA "square.dat", make_truetype(false, KERNING_OLD_TABLE));
    write_and_free(DATA "more/page.png", make_png((uint32_t[]){PP_RED, 0, 0, PP_LIME}, 2, 2));
    write_text(scratch(DATA "more/bright.fnt"), BMFONT);
    write_text(scratch("a.replay"), "37 end\n");
    write_text(
        scratch(PACKED_GAME "/game.c"),
        pp_format(
            "#include <protoplay.h>\n"
            "typedef struct { int size, width; } State;\n"
            "static const char *const names[] = {\"round.ttf\", \"square.dat\", "
            "\"more/bright.fnt\"};\n"
            "static void tick(State *s) { s->size++; int width = 0;\n"
            "for (int i = 0; i < 3; i++) width = 1000 * width + pp_measure_text(\"LA\",\n"
            "&(pp_text_style){.font = pp_get_font(names[i], 8)}).x;\n"
            "if (width != s->width) pp_log(\"now %%d.\", width);\n"
            "pp_watch(\"width\", s->width = width); }\n"
            "static void render(const State *s, pp_canvas *c) { pp_clear(c, PP_SLATE);\n"
            "for (int i = 0, y = 0; i < 12; i++) y += pp_draw_text_with(c, \"%s\", -3, y,\n"
            "&(pp_text_style){.font = pp_get_font(names[i %% 3], 3 + s->size * (i + 2) %% 23),\n"
            ".color = i & 4 ? 0xa0ffe040 : 0, .outline = i & 1 ? PP_INK : 0, .bold = i & 2,\n"
            ".shadow = i & 2 ? PP_RED : 0, .scale = 1 + (i == 3)});\n"
            "pp_draw_text_with(c, \"O\", 120, -20, &(pp_text_style){.font = pp_get_font(\n"
            "names[0], 200 + s->size)}); }\n"
            "PP_PLUGIN(State, .id = \"lettered\", .tick = tick, .render = render);\n",
            text));
}

static const char *desktop_report(void)
{
    const outcome run = RUN(PROGRAM, "run", scratch(PACKED_GAME "/lettered.so"), "--headless",
                            "--replay", scratch("a.replay"), "--report");
    assert_status(run, 0);
    assert_lacks(run.err, "error");
    /* The BMFont has no L, so that is the built-in one, of 6. */
    assert_int_equal(reported_number(run.out, "width"), 7007012);
    return run.out;
}

COMPILING_TEST(a_built_game_draws_as_with_the_loose_files)
{
    write_game("LAO. Ж");
    assert_status(RUN(PROGRAM, "build", scratch(PACKED_GAME)), 0);
    const char *loose = desktop_report();
    assert_status(RUN("rm", "-r", scratch(DATA)), 0);
    assert_string_equal(desktop_report(), loose);
}

COMPILING_TEST(every_pack_gives_the_desktops_frame)
{
    only_under_test_all();
    write_game("LAO. Ж");
    pack_game("linux");
    const char *expected = desktop_report(), *replay = scratch("a.replay");
    assert_string_equal(
        RUN(scratch("linux/lettered"), "--headless", "--replay", replay, "--report").out, expected);
    if (TEST_SANITIZED)
        return;
    pack_game("gp2x");
    assert_string_equal(
        RUN_ARM(scratch("gp2x/lettered/lettered.gpe"), "--headless", "--replay", replay, "--report")
            .out,
        expected);
    pack_game("web");
    browser_open(scratch("web/index.html"));
    assert_string_equal(report_in_browser(NULL, replay), expected);
    browser_close();
}

COMPILING_TEST(saving_a_font_changes_the_running_game_and_a_damaged_one_gets_one_line)
{
    write_game("A");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    const process dev = START(PROGRAM, "dev", scratch(PACKED_GAME));
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "now 7007012."));
    write_and_free(DATA "round.ttf", make_truetype(true, KERNING_NONE));
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "now 8007012."));
    write_text(scratch(DATA "more/bright.fnt"), BMFONT "char id=76 xadvance=1");
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "now 8007008."));
    write_text(scratch(DATA "round.ttf"), "<html>Not found</html>");
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "now 11007008."));
    assert_contains(read_file(dev.err_path, NULL), "round.ttf: the font is damaged or cut short");
}

COMPILING_TEST(check_names_the_characters_that_were_boxes_and_takes_no_glyphs_for_a_leak)
{
    write_game("猫 “Ж”");
    outcome checked = RUN(PROGRAM, "check", scratch(PACKED_GAME), "--ticks", "60");
    assert_contains(checked.out, "FAULT  Text: U+732B (猫) was drawn as a box");
    assert_int_equal(times_in_text(checked.out, "U+"), 1);
    assert_contains(checked.out, "\n1 fault.\n");
    write_game("O “Ж”");
    checked = RUN(PROGRAM, "check", scratch(PACKED_GAME), "--ticks", "60");
    assert_status(checked, 0);
    assert_contains(checked.out, "ok     Text: ");
}
