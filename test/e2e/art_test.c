/* Other programs' sprites and images in a user's game, under `dev` and `build`. */
#include "support/art_game.h"
#include "support/check.h"

#include <protoplay/format.h>

#define DATA(name) scratch(TRIAL "/data/" name)
#define ART_RUN "--headless", "--report", "--replay", scratch(ART_REPLAY)

static const char *kept_imports(void)
{
    return RUN("find", scratch(TRIAL "/.protoplay/dev/imports"), "-size", "+60k", "-printf",
               "%f %T@\n")
        .out;
}

COMPILING_TEST(each_kind_gives_the_same_frame_loose_and_built_in)
{
    write_art_game();
    const char *report = art_game_report();
    assert_contains(report, "frames=551211\nfiles=9\njson=123\nown=32\n");
    const outcome built = RUN(PROGRAM, "run", build_trial(), ART_RUN);
    assert_string_equal(built.err, "");
    assert_string_equal(built.out, report);
}

COMPILING_TEST(only_what_has_changed_is_imported_again)
{
    write_art_game();
    const char *red = art_game_report(), *kept = kept_imports();
    assert_string_not_equal(kept, "");
    assert_string_equal(art_game_report(), red);
    for (const char *line = kept; *line; line = strchr(line, '\n') + 1)
        assert_contains(kept_imports(), pp_format("%.*s", (int)strcspn(line, "\n"), line));

    write_art_hero(PP_RGB(0, 0, 255));
    assert_string_not_equal(reported(art_game_report(), "frame"), reported(red, "frame"));
    write_art_hero(PP_RGB(255, 0, 0));
    assert_string_equal(art_game_report(), red);

    assert_status(RUN("find", scratch(TRIAL "/.protoplay/dev/imports"), "-type", "f", "-exec",
                      "truncate", "-s", "-9", "{}", "+"),
                  0);
    assert_string_equal(art_game_report(), red);
}

COMPILING_TEST(a_build_notices_a_change_to_a_file_that_is_no_asset_but_is_named_by_one)
{
    write_art_game();
    write_text(DATA("art/atlas.json"), "{\"frames\":[{\"frame\":{\"w\":9,\"h\":9}}]}");
    assert_contains(RUN(PROGRAM, "build", scratch(TRIAL)).err, "put atlas.png beside it");
    assert_contains(RUN(PROGRAM, "build", scratch(TRIAL)).err, "put atlas.png beside it");
    copy_file(DATA("hero.aseprite"), DATA("art/atlas.png"));
    write_text(DATA("map.tmx"), "<map width='1' height='1' tilewidth='8' tileheight='8'>"
                                "<tileset firstgid='1' source='.hidden.tsx'/></map>");
    write_text(DATA(".hidden.tsx"), "<tileset/>");
    for (int i = 0; i < 3; i++)
        assert_string_equal(RUN(PROGRAM, "build", scratch(TRIAL)).err, "");
    write_text(DATA(".hidden.tsx"), "<tile");
    assert_fails_saying(RUN(PROGRAM, "build", scratch(TRIAL)), 1, ".hidden.tsx");
}

COMPILING_TEST(a_bad_file_gets_one_line_and_a_placeholder_loose_and_built_in)
{
    write_trial("typedef int State;\n"
                "static void tick(State *s)\n"
                "{\n"
                "    const char *names[] = {\"cut.aseprite\", \"a.psd\", \"b.png\", \"c.svg\",\n"
                "                           \"cut.json\", \"own.json\", \"gone.gif\"};\n"
                "    for (int i = 0; i < PP_COUNT(names); i++)\n"
                "        *s += pp_sprite_size(pp_get_sprite(names[i])).x;\n"
                "    pp_watch(\"widths\", *s + (int)*pp_get_text(\"cut.json\", NULL));\n"
                "}\n");
    write_art_hero(0);
    write_file(DATA("cut.aseprite"), read_file(DATA("hero.aseprite"), NULL), 200);
    write_file(DATA("a.psd"), "8BPS\0\1", 6);
    write_file(DATA("b.png"), "MThd\0\0\0\6", 8);
    write_text(DATA("c.svg"), "<?xml version='1.0'?><svg/>");
    write_text(DATA("cut.json"), "{\"frames\":[{\"frame\":{\"w\":1");
    write_text(DATA("own.json"), "{\"lives\": 3} // a comment");
    const outcome runs[] = {
        RUN(PROGRAM, "dev", scratch(TRIAL), "--headless", "--report", "--ticks=1"),
        RUN(PROGRAM, "run", build_trial(), "--headless", "--report", "--ticks=1")};
    for (int i = 0; i < PP_COUNT(runs); i++) {
        const char *log = runs[i].err;
        assert_int_equal(reported_number(runs[i].out, "widths"), 7 * 16 + '{');
        assert_int_equal(times_in_text(log, "trial: "), 7);
        assert_contains(log, "trial: cut.aseprite: the Aseprite file is damaged");
        assert_contains(log,
                        "trial: a.psd: it is a Photoshop file, which a game cannot use; export");
        assert_contains(log, "trial: b.png: it is a MIDI file");
        assert_contains(log, "trial: c.svg: it is an SVG drawing");
        assert_contains(log, "trial: cut.json:1: the JSON is damaged");
        assert_contains(log, "trial: own.json: it is not an atlas");
        assert_contains(log, "trial: gone.gif: there is no such file");
    }
}
