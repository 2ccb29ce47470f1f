/* A Tiled map on its way through the program: built into a game, and opened in Pick-a-Path. */
#include "support/check.h"
#include "support/compiling.h"
#include "support/display.h"
#include "support/picture.h"
#include "support/process.h"

#include <protoplay.h>

#include <stdlib.h>

#define SCROLLER "test/gp2x/games/scroller"

static void copy_game(void) { assert_status(RUN("cp", "-r", SCROLLER, scratch("game")), 0); }

static const char *report_of_game(void)
{
    const outcome run = RUN(PROGRAM, "run", scratch("game/scroller.so"), "--headless", "--seed",
                            "1", "--ticks", "200", "--report");
    assert_status(run, 0);
    assert_string_equal(run.err, "");
    return run.out;
}

SCRATCH_TEST(a_built_game_carries_its_map_as_text_and_plays_as_with_the_loose_file)
{
    copy_game();
    assert_status(RUN(PROGRAM, "build", scratch("game")), 0);
    const char *loose = report_of_game();
    assert_true(reported_number(loose, "coins") > 0);
    assert_status(RUN("rm", "-r", scratch("game/data")), 0);
    assert_string_equal(report_of_game(), loose);
    assert_status(RUN("grep", "-q", "<tileset", scratch("game/scroller.so")), 1);
}

SCRATCH_TEST(a_bad_map_fails_the_build_with_its_message)
{
    copy_game();
    write_text(scratch("game/data/more/2.tmx"), "\n<map orientation='oblique'/>");
    outcome built = RUN(PROGRAM, "build", scratch("game"));
    assert_status(built, 1);
    assert_contains(built.err, "more/2.tmx:2: oblique maps are not supported");
    write_text(scratch("game/data/a.tilemap"), "tileset tiles.png\ntile 7 solid\n");
    built = RUN(PROGRAM, "build", scratch("game"));
    assert_status(built, 1);
    assert_contains(built.err, "a.tilemap:2: there is no tile 7");
}

SCRATCH_TEST(saving_a_tiled_map_changes_the_game_that_dev_is_running)
{
    const char *level = scratch(TRIAL "/data/a.tmx");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    write_text(level, "<map width='3' height='1' tilewidth='8' tileheight='8'/>");
    write_trial(
        "typedef struct { pp_tilemap map; int width; } State;\n"
        "static void tick(State *s) { if (!s->width) s->map = pp_get_tilemap(\"a.tmx\");\n"
        "const int now = pp_describe_tilemap(&s->map).cells.x;\n"
        "if (now != s->width) pp_log(\"from %d to %d.\", s->width, now); s->width = now; }");
    const process dev = START(PROGRAM, "dev", scratch(TRIAL));
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "from 0 to 3."));
    write_text(level, "<map width='5' height='1' tilewidth='8' tileheight='8'/>");
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "from 3 to 5."));
}

static void write_guard_at(int x, const char *ground)
{
    write_text(scratch(TRIAL "/data/a.tmx"),
               pp_format("<map width='3' height='1' tilewidth='8' tileheight='8'><layer name='%s'/>"
                         "<objectgroup><object name='guard' x='%d'/></objectgroup></map>",
                         ground, x));
}

SCRATCH_TEST(a_card_offers_f5_when_objects_that_the_game_has_placed_are_changed)
{
    display_start();
    write_guard_at(5, "grass");
    write_trial("typedef struct { pp_tilemap map; int x; } State;\n"
                "static void tick(State *s) { if (pp_ticks() == 3) {\n"
                "s->map = pp_get_tilemap(\"a.tmx\"); s->x = pp_round(pp_find_object(&s->map, "
                "\"guard\").position.x); }\n"
                "if (pp_ticks() % 10 == 5) pp_log(\"guard %d, mud %d.\", s->x, "
                "pp_find_layer(&s->map, \"mud\")); }");
    const process dev = START(PROGRAM, "dev", scratch(TRIAL));
    display_adopt_window();
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "guard 5, mud -1."));
    write_guard_at(5, "mud");
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "guard 5, mud 0."));
    assert_lacks(read_file(dev.err_path, NULL), "objects");
    write_guard_at(9, "mud");
    WAIT_UNTIL(display_shows("The map's objects have changed"));
    PRESS("F5");
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "guard 9, mud 0."));
    WAIT_UNTIL(!display_shows("The map's objects have changed"));
}

SCRATCH_TEST(pick_a_path_takes_polylines_as_routes_and_remembers_the_map)
{
    write_text(
        scratch("maps/a.tilemap"),
        "size 9 9\nobject \"\" 8 8 polyline\npoints 0 0 32 0 32 0 32 32\n"
        "object \"\" 40 8 polyline\npoints 0 0 16 0\nobject pond 0 0 polygon\npoints 0 0 1 9 9 1\n"
        "object route 64 64 polygon name rounds\npoints 0 0 8 0 8 8\n");
    assert_status(
        RUN(PROGRAM, "pick-a-path", scratch("maps/a.tilemap"), "--out", scratch("a.paths")), 0);
    const char *saved = read_file(scratch("a.paths"), NULL);
    assert_contains(saved, "size 7 6\n");
    assert_contains(saved, "background 0 0 1 maps/a.tilemap\n");
    assert_contains(saved, "route route there-and-back\nstop 1\nstop 2\nstop 3\n");
    assert_contains(saved, "route route-2 there-and-back\nstop 2\nstop 4\n");
    assert_contains(saved, "route rounds loop\nstop 5\nstop 6\nstop 7\n");
}

SCRATCH_TEST(a_png_shows_the_map_beneath_the_graph_and_the_map_is_never_written)
{
    copy_game();
    const char *level = scratch("game/data/level.tmx");
    assert_status(RUN(PROGRAM, "pick-a-path", level, "--out", level), 2);
    assert_status(RUN(PROGRAM, "pick-a-path", level, "--out", scratch("a.paths")), 0);
    assert_status(RUN(PROGRAM, "pick-a-path", scratch("a.paths"), "--out", scratch("game/a.png")),
                  0);
    assert_string_equal(read_file(level, NULL), read_file(SCROLLER "/data/level.tmx", NULL));
    /* At twice its size, with a margin of 32: the corner's grey wall, and the route's first node.
     */
    const picture p = read_picture(scratch("game/a.png"));
    assert_int_equal(p.width, 2 * (1024 + 64));
    assert_between(picture_pixel(&p, 0, 2 * 33, 2 * 33) & 255, 120, 180);
    assert_between(picture_pixel(&p, 0, 2 * 31, 2 * 31) & 255, 0, 60);
    assert_between(picture_pixel(&p, 0, 2 * 360, 2 * 232) & 255, 190, 255);
}

SCRATCH_TEST(a_tileset_with_a_faulty_colour_profile_loads_in_silence)
{
    enum { HEADER_END = 33 };
    static const char profile[] = "\0\0\0\4iCCPa\0\0xCRC!"; /* libpng warns of the sum too */
    copy_game();
    size_t length;
    const char *png = read_file(SCROLLER "/data/tiles.png", &length);
    pp_writer out = {0};
    pp_write_bytes(&out, png, HEADER_END);
    pp_write_bytes(&out, profile, sizeof profile - 1);
    pp_write_bytes(&out, png + HEADER_END, length - HEADER_END);
    write_file(scratch("game/data/tiles.png"), out.bytes, out.length);
    pp_free(out.bytes);
    const outcome run =
        RUN(PROGRAM, "pick-a-path", scratch("game/data/level.tmx"), "--out", scratch("a.svg"));
    assert_status(run, 0);
    assert_string_equal(run.err, "");
}

SCRATCH_TEST(a_map_too_large_to_draw_whole_is_reduced)
{
    write_text(scratch("a.tilemap"), "size 600 2\nbackground 0 0 255\n");
    assert_status(RUN(PROGRAM, "pick-a-path", scratch("a.tilemap"), "--out", scratch("a.png")), 0);
    const picture p = read_picture(scratch("a.png"));
    assert_between(p.width, 4000, 4096);
    assert_between(picture_pixel(&p, 0, p.width - 20, p.height / 2) & 255, 170, 255);
    assert_between(picture_pixel(&p, 0, p.width - 5, p.height / 2) & 255, 0, 60);
}

static void write_wave_at(int x, const char *ground)
{
    write_text(
        scratch(TRIAL "/data/waves/a.json"),
        pp_format(
            "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":1,\"height\":1,"
            "\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{\"firstgid\":1,\"name\":\"t\","
            "\"image\":\"tiles.png\",\"tilewidth\":8,\"tileheight\":8}],\"layers\":["
            "{\"type\":\"tilelayer\",\"name\":\"%s\",\"width\":1,\"height\":1,\"data\":[1]},"
            "{\"type\":\"objectgroup\",\"objects\":[{\"name\":\"guard\",\"x\":%d,\"y\":0}]}]}",
            ground, x));
}

SCRATCH_TEST(the_card_comes_for_a_map_that_the_game_never_looks_at_again)
{
    display_start();
    copy_file("data/launcher/icon.png", scratch(TRIAL "/data/waves/tiles.png"));
    write_wave_at(5, "grass");
    write_trial("typedef struct { int x; } State;\n"
                "static void tick(State *s) { if (pp_ticks() == 3) {\n"
                "pp_tilemap map = pp_get_tilemap(\"waves/a.json\");\n"
                "s->x = pp_round(pp_find_object(&map, \"guard\").position.x); }\n"
                "if (pp_ticks() % 10 == 5) pp_log(\"guard %d.\", s->x); }");
    const process dev = START(PROGRAM, "dev", scratch(TRIAL));
    display_adopt_window();
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "guard 5."));
    write_wave_at(5, "mud");
    const char *since;
    WAIT_UNTIL((since = strstr(read_file(dev.err_path, NULL), "reloaded")) &&
               strstr(since, "guard"));
    assert_lacks(read_file(dev.err_path, NULL), "objects");
    write_wave_at(9, "mud");
    WAIT_UNTIL(display_shows("The map's objects have changed"));
    PRESS("F5");
    WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), "guard 9."));
}
