/* `protoplay pack` tries the assets before it ships them, and says what it has shipped. */
#include "support/check.h"
#include "support/packing.h"

#include "dev/pack/contents.h"
#include "platform.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <unistd.h>

#define IDLE "typedef int State; static void tick(State *s) { pp_get_sprite(\"used.cfg\"); }"

static outcome pack_to(const char *zip)
{
    setenv("XDG_CACHE_HOME", pp_format("%s/build/cache", platform_working_folder()), 1);
    return RUN(PROGRAM, "pack", scratch(TRIAL), "--linux", "--out", scratch(zip));
}

COMPILING_TEST(each_broken_asset_is_refused_by_name)
{
    static const char *const broken[][2] = {
        {"used.cfg", "nothing like a sprite"},
        {"no-sheet.cfg", "image gone.png"},
        {"misspelt.cfg", "imgae good.png\nframe 8 8\nanimation run frames 0-1"},
        {"deep/too-far.cfg", "image ../good.png\nframe 8 8\nanimation run frames 0-99"},
        {"a.png", "no picture"},
        {"a.BMP", "no picture"},
        {"a.sound", "version 99"},
        {"a.wav", "RIFF"},
        {"a.ogg", "OggS"},
        {"a.mp3", "ID3"},
        {"a.particles", "version 99"},
        {"no-texture.particles", "emitter a\ntexture gone.png"},
        {"a.paths", "version 99"},
        {"a.lsys", "version 99"},
        {"tweaks.cfg", "tweak gravity much"}};
    write_trial(IDLE);
    copy_file("data/launcher/icon.png", scratch(TRIAL "/data/good.png"));
    copy_file("data/launcher/icon.png", scratch("mine.png"));
    write_text(scratch(TRIAL "/data/away.cfg"), pp_format("image %s", scratch("mine.png")));
    for (int i = 0; i < PP_COUNT(broken); i++)
        write_text(scratch(pp_format(TRIAL "/data/%s", broken[i][0])), broken[i][1]);
    const outcome refused = pack_to("a.zip");
    assert_fails_saying(refused, 1, pp_format("%d assets", PP_COUNT(broken) + 1));
    assert_contains(refused.err, "mine.png is outside the data folder");
    for (int i = 0; i < PP_COUNT(broken); i++)
        assert_contains(refused.err, pp_format("data/%s", broken[i][0]));
    assert_int_not_equal(access(scratch("a.zip"), F_OK), 0);

    write_text(scratch(TRIAL "/data/a.tilemap"), "version 99");
    assert_fails_saying(pack_to("a.zip"), 1, "a.tilemap");
}

COMPILING_TEST(a_games_own_files_and_all_the_bundled_assets_pass)
{
    static const char *const own[][2] = {{"rules.cfg", "speed 3\nlives 2"},
                                         {"slides.cfg", "image one.png\nimage two.png"},
                                         {"level.cfg", "image sky.png\nframe 3\ngravity 9"},
                                         {"read.cfg", "image later.png"},
                                         {"notes.cfg", "[window]\n\"unclosed"},
                                         {"strings.it", "ciao"}};
    pp_error error;
    write_trial("pp_read_asset(&reader, \"read.cfg\", 1);");
    for (int i = 0; i < PP_COUNT(own); i++)
        write_text(scratch(pp_format(TRIAL "/data/%s", own[i][0])), own[i][1]);
    assert_status(RUN("cp", "-R", "data", scratch(TRIAL "/data/bundled")), 0);
    assert_true(contents_check(scratch(TRIAL), &error));
    assert_true(contents_check("sdk/examples/tin-tanks", &error));
}

COMPILING_TEST(it_lists_what_it_put_in_and_where_links_lead)
{
    write_trial(IDLE);
    write_text(scratch(TRIAL "/data/a.txt"), "12345");
    write_text(scratch(TRIAL "/data/a.txt.bak"), "a discarded idea");
    write_text(scratch("private/b.txt"), "123");
    assert_int_equal(symlink("../../private", scratch(TRIAL "/data/far")), 0);
    assert_int_equal(symlink("a.txt", scratch(TRIAL "/data/near.txt")), 0);
    const outcome packed = pack_to("a.zip");
    assert_status(packed, 0);
    assert_string_equal(packed.out, pp_format("%s\n", scratch("a.zip")));
    assert_contains(packed.err, " 5  data/a.txt\n");
    assert_contains(packed.err, " 3  data/far/b.txt  (from outside the folder: /");
    assert_contains(packed.err, "/private/b.txt)\n");
    assert_contains(packed.err, " 5  data/near.txt\n");
    assert_contains(packed.err, " 13  in 3 assets\n");
    assert_status(
        RUN("sh", "-c", "unzip -p \"$0\" trial | grep -q discarded.idea", scratch("a.zip")), 1);
    assert_status(pack_to("a.zip"), 0);
}

COMPILING_TEST(the_zip_never_goes_among_the_assets)
{
    write_trial(IDLE);
    write_text(scratch(TRIAL "/data/levels.zip"), "mine");
    assert_int_equal(symlink(TRIAL "/data", scratch("short")), 0);
    assert_fails_saying(pack_to("short/levels.zip"), 1, "among the game's assets");
    assert_fails_saying(pack_to(TRIAL "/data/new/a.zip"), 1, "among the game's assets");
    assert_string_equal(read_file(scratch(TRIAL "/data/levels.zip"), NULL), "mine");
}

COMPILING_TEST(no_output_replaces_an_input_or_a_file_of_another_kind)
{
    write_trial(IDLE);
    assert_int_equal(symlink(TRIAL "/game.c", scratch("code.zip")), 0);
    assert_fails_saying(pack_to("code.zip"), 1, "code.zip: it is not a zip");

    write_text(scratch(TRIAL "/data/a.txt"), "a");
    assert_status(RUN("zip", "-q", scratch("levels.zip"), "LICENSE"), 0);
    assert_int_equal(symlink("../../levels.zip", scratch(TRIAL "/data/levels.zip")), 0);
    assert_fails_saying(pack_to("levels.zip"), 1, "this run reads it");

    assert_int_equal(unlink(scratch(TRIAL "/trial.so")), 0);
    assert_int_equal(symlink("game.c", scratch(TRIAL "/trial.so")), 0);
    assert_fails_saying(RUN(PROGRAM, "build", scratch(TRIAL)), 1, "not replaced");
    assert_string_equal(read_file(scratch(TRIAL "/game.c"), NULL), trial_source(IDLE));
}
