/* A run never replaces a file that it read nor one of another kind, and a replay writes only what
 * its command line asks for. */
#include "support/check.h"
#include "support/display.h"

#include <protoplay.h>

#include <signal.h>
#include <unistd.h>

static const char hello[] = FIXTURE("hello"), gallery[] = FIXTURE("gallery");
static const char traveller[] = FIXTURE("traveller"), copier[] = FIXTURE("copier");
static const char pick_a_path[] = TEST_OUT "plugins/pick-a-path.so";

#define RUN_HELLO(...) RUN(PROGRAM, "run", hello, "--headless", "--ticks", "4", __VA_ARGS__)

typedef struct {
    const char *path, *bytes;
    size_t length;
} kept_file;

static kept_file keep(const char *name)
{
    kept_file file = {.path = scratch(name)};
    file.bytes = read_file(file.path, &file.length);
    assert_true(file.length > 0);
    return file;
}

static void assert_spared(outcome result, const char *named, kept_file file)
{
    size_t length;
    assert_status(result, 1);
    assert_contains(result.err, named);
    assert_contains(result.err, "not replaced");
    const char *now = read_file(file.path, &length);
    assert_int_equal(length, file.length);
    assert_memory_equal(now, file.bytes, length);
}

static kept_file make_picture(const char *name)
{
    assert_status(RUN("convert", "-size", "16x16", "xc:red", scratch(name)), 0);
    return keep(name);
}

SCRATCH_TEST(the_launchers_outputs_spare_files_of_another_kind)
{
    write_text(scratch("game.c"), "int main(void) { return 0; }\n");
    write_text(scratch("first.replay"), "5 press a\n");
    write_text(scratch("notes.png"), "not a picture\n");
    assert_int_equal(symlink("game.c", scratch("link.replay")), 0);
    const kept_file source = keep("game.c"), replay = keep("first.replay");
    const kept_file notes = keep("notes.png"), art = make_picture("art.png");
    assert_spared(RUN_HELLO("--record", source.path), "game.c", source);
    assert_spared(RUN_HELLO("--record", scratch("link.replay")), "link.replay", source);
    assert_spared(RUN_HELLO("--record", art.path), "art.png", art);
    assert_spared(RUN(PROGRAM, "check", hello, "--record", source.path), "game.c", source);
    assert_spared(RUN(PROGRAM, "check", hello, "--replay", replay.path, "--record", replay.path),
                  "first.replay", replay);
    assert_spared(RUN_HELLO("--gif", replay.path), "first.replay", replay);
    assert_spared(RUN_HELLO("--gif", art.path), "art.png", art);
    assert_spared(RUN_HELLO("--shot", notes.path), "notes.png", notes);
}

SCRATCH_TEST(an_output_replaces_an_earlier_one_and_an_empty_file)
{
    write_text(scratch("input"), "");
    for (int i = 0; i < 2; i++)
        assert_status(RUN_HELLO("--record", scratch("input"), "--gif", scratch("a.gif"), "--shot",
                                scratch("a.png"), "--seed", i ? "8" : "7"),
                      0);
    assert_contains(read_file(scratch("input"), NULL), "seed 8");
}

SCRATCH_TEST(a_replay_is_not_recorded_over_under_any_name)
{
    write_text(scratch("sub/a.replay"), "# typed\n2 press a\n");
    const kept_file replay = keep("sub/a.replay");
    assert_int_equal(symlink(replay.path, scratch("soft.replay")), 0);
    assert_int_equal(link(replay.path, scratch("hard.replay")), 0);
    assert_int_equal(symlink("sub", scratch("folder")), 0);
    static const char *const names[] = {"sub/a.replay", "sub/../sub/./a.replay", "soft.replay",
                                        "hard.replay", "folder/a.replay"};
    for (int i = 0; i < PP_COUNT(names); i++)
        assert_spared(RUN_HELLO("--replay", replay.path, "--record", scratch(names[i])), names[i],
                      replay);
}

SCRATCH_TEST(a_shot_spares_a_picture_that_the_game_draws)
{
    const kept_file art = make_picture("art.png");
    assert_spared(RUN(PROGRAM, "run", gallery, "--headless", "--ticks", "1", "--shot", art.path,
                      "--", "image", art.path),
                  "art.png", art);
}

SCRATCH_TEST(a_tool_saves_its_own_document_but_not_over_another_kind)
{
    const kept_file art = make_picture("art.png");
    write_text(scratch("a.txt"), "words\n");
    write_text(scratch("game.c"), "int x;\n");
    const kept_file source = keep("game.c");
    assert_int_equal(symlink("game.c", scratch("b.txt")), 0);
    assert_status(RUN(PROGRAM, "run", copier, "--", art.path, art.path), 0);
    assert_spared(RUN(PROGRAM, "run", copier, "--", scratch("a.txt"), art.path), "art.png", art);
    assert_spared(RUN(PROGRAM, "run", copier, "--", scratch("a.txt"), scratch("b.txt")), "game.c",
                  source);
}

SCRATCH_TEST(an_export_spares_the_effects_texture_and_the_sprite_beside_it)
{
    const kept_file art = make_picture("fire.png");
    const char *effect = scratch("fire.pex");
    write_text(effect, "<particleEmitterConfig><texture name=\"fire.png\"/>"
                       "<maxParticles value=\"9\"/><particleLifeSpan value=\"1\"/>"
                       "<startParticleSize value=\"8\"/></particleEmitterConfig>");
    write_text(scratch("fire.cfg"), "image fire.png\nframe 4 4\n");
    const kept_file sprite = keep("fire.cfg");
    assert_int_equal(link(art.path, scratch("f000.png")), 0);
    const outcome sheet = RUN(PROGRAM, "cutey-cute", effect, "--frames", "3", "--out", art.path);
    assert_spared(sheet, "fire.png", art);
    assert_spared(sheet, "fire.png", sprite);
    assert_spared(
        RUN(PROGRAM, "cutey-cute", effect, "--frames", "3", "--out", scratch("f%03d.png")),
        "f000.png", art);
}

SCRATCH_TEST(an_export_spares_a_maps_background_and_the_tileset_of_one)
{
    const kept_file art = make_picture("art.png");
    write_text(scratch("a.paths"), "background 0 0 1 art.png\nnode 1 4 4\n");
    write_text(scratch("b.paths"), "background 0 0 1 level.tmx\nnode 1 4 4\n");
    write_text(scratch("level.tmx"),
               "<map orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"16\" "
               "tileheight=\"16\"><tileset firstgid=\"1\" tilewidth=\"16\" tileheight=\"16\">"
               "<image source=\"art.png\" width=\"16\" height=\"16\"/></tileset><layer "
               "width=\"1\" height=\"1\"><data encoding=\"csv\">1</data></layer></map>");
    static const char *const maps[] = {"a.paths", "b.paths", "level.tmx"};
    for (int i = 0; i < PP_COUNT(maps); i++)
        assert_spared(RUN(PROGRAM, "pick-a-path", scratch(maps[i]), "--out", art.path), "art.png",
                      art);
}

/* ---- Replays ---- */

#define MAP "# mine\nnode 1 10 10\nnode 2 50 10\nedge 1 2\n"
#define NUDGE_AND_SAVE                                                                             \
    "2 move 300 300\n4 key-down a ctrl\n5 key-up a\n10 key-down right\n11 key-up right\n"          \
    "20 key-down s ctrl\n21 key-up s\n"

SCRATCH_TEST(replaying_an_editors_save_leaves_the_document_as_it_is)
{
    const char *map = scratch("m.paths"), *replay = scratch("a.replay");
    write_text(map, MAP);
    write_text(replay, pp_format("argument \"%s\"\n" NUDGE_AND_SAVE "200 end\n", map));
    const outcome first =
        RUN(PROGRAM, "run", "pick-a-path", "--headless", "--report", "--replay", replay);
    assert_status(first, 0);
    assert_status(RUN(PROGRAM, "run", "pick-a-path", "--headless", "--replay", replay, "--", map),
                  0);
    assert_string_equal(read_file(map, NULL), MAP);

    /* A person who does the same saves, and sees the same. */
    const outcome live =
        RUN(PERFORMER, "run", "--headless", "--report", "--replay", replay, pick_a_path);
    assert_string_not_equal(read_file(map, NULL), MAP);
    assert_string_equal(first.out, live.out);
}

SCRATCH_TEST(whoever_takes_over_from_a_replay_saves_for_real)
{
    const char *map = scratch("m.paths"), *replay = scratch("a.replay");
    write_text(map, MAP);
    write_text(replay, NUDGE_AND_SAVE "30 end\n");
    const process p = OPEN_WINDOW("run", "pick-a-path", "--replay", replay, "--", map);
    WAIT_UNTIL(display_shows("Saved"));
    assert_string_equal(read_file(map, NULL), MAP);
    /* The file is not what the replay seemed to save, so the editor asks first. */
    WAIT_UNTIL((PRESS("ctrl+s"), display_shows("Save over the changed file?")));
    PRESS("Right", "Right", "Return");
    WAIT_UNTIL(strcmp(read_file(map, NULL), MAP) != 0);
    kill(p.pid, SIGTERM);
    finish(p);
}

SCRATCH_TEST(a_replay_exports_and_writes_only_what_the_command_line_names)
{
    const char *map = scratch("m.paths"), *out = scratch("m.svg"), *replay = scratch("a.replay");
    write_text(map, MAP);
    write_text(replay, pp_format("argument \"%s\"\nargument --out\nargument \"%s\"\n", map, out));
    assert_status(RUN(PROGRAM, "run", "pick-a-path", "--headless", "--replay", replay), 0);
    assert_string_equal(read_file(out, NULL), "");
    assert_status(RUN(PROGRAM, "run", "pick-a-path", "--headless", "--replay", replay, "--", map,
                      "--out", out),
                  0);
    assert_contains(read_file(out, NULL), "<svg");

    const char *note = scratch("note");
    write_text(replay, pp_format("argument \"%s\"\n2 press a\n", note));
    assert_status(RUN(PROGRAM, "run", traveller, "--headless", "--replay", replay), 0);
    assert_string_equal(read_file(note, NULL), "");
    assert_status(RUN(PROGRAM, "run", traveller, "--headless", "--replay", replay, "--", note), 0);
    assert_string_equal(read_file(note, NULL), "pressed");
}
