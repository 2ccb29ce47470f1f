/* `make install` from a fresh copy of the sources, used after that copy has gone. */
#include "base/program.h"
#include "support/check.h"
#include "support/picture.h"
#include "support/process.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <unistd.h>

#define PREFIX "the prefix é"
#define CLONE "a clone"

/* Unoptimised, which is quicker to build. */
#define MAKE_IN(folder, ...)                                                                       \
    RUN("env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "make", "-j2", "-C", folder, "CFLAGS=-g",     \
        __VA_ARGS__)
#define INSTALLED(...)                                                                             \
    RUN("env", "-C", scratch("elsewhere"), scratch(PREFIX "/bin/protoplay"), __VA_ARGS__)

static const char *files_under(const char *folder)
{
    return RUN("find", folder, "-type", "f", "-printf", "%P\n").out;
}

/* The tests share one installation, and so one scratch folder. */
static int install(void **unused)
{
    unsetenv("CFLAGS");
    unsetenv("PREFIX");
    unsetenv("DESTDIR");
    if (scratch_setup(unused) != 0)
        return -1;
    write_text(scratch("elsewhere/.keep"), "");
    write_text(scratch(CLONE "/.keep"), "");
    assert_status(RUN("sh", "-c",
                      ("tar -c --exclude='*.so' Makefile README.md LICENSE data docs gp2x launcher "
                       "plugins sdk test | tar -x -C \"$0\""),
                      scratch(CLONE)),
                  0);
    write_text(scratch(CLONE "/plugins/empty/notes.txt"), "no plugin yet");
    write_text(scratch(CLONE "/sdk/template/game.c.orig"), "litter");
    assert_status(MAKE_IN(scratch(CLONE), "install", pp_format("PREFIX=%s", scratch(PREFIX))), 0);
    return 0;
}

TEST(destdir_holds_everything_and_uninstall_leaves_only_the_users_files)
{
    const char *stage = scratch("a stage");
    write_text(scratch("a stage/opt/it/share/protoplay/saves/fire/stored.cfg"), "best 9\n");
    write_text(scratch("a stage/opt/it/lib/protoplay/plugins/mine.so"), "mine");
    const char *before = files_under(stage);
    assert_status(
        MAKE_IN(scratch(CLONE), "install", "PREFIX=/opt/it", pp_format("DESTDIR=%s", stage)), 0);
    const char *const wanted[] = {"bin/protoplay",
                                  "lib/libprotoplay.a",
                                  "lib/protoplay/plugins/fire.so",
                                  "include/protoplay/abi.h",
                                  "share/protoplay/template/game.c",
                                  "share/man/man1/protoplay.1",
                                  "share/applications/protoplay.desktop",
                                  "share/icons/hicolor/32x32/apps/protoplay.png"};
    for (int i = 0; i < PP_COUNT(wanted); i++)
        assert_contains(files_under(stage), pp_format("opt/it/%s\n", wanted[i]));
    assert_contains(read_file(scratch("a stage/opt/it/lib/pkgconfig/protoplay.pc"), NULL),
                    "prefix=/opt/it\n");
    assert_lacks(files_under(stage), ".orig");
    assert_status(
        MAKE_IN(scratch(CLONE), "uninstall", "PREFIX=/opt/it", pp_format("DESTDIR=%s", stage)), 0);
    assert_string_equal(files_under(stage), before);
    assert_int_not_equal(access(scratch("a stage/opt/it/include/protoplay"), F_OK), 0);
}

TEST(the_debian_package_names_its_libraries_and_its_program_runs)
{
    assert_status(MAKE_IN(scratch(CLONE), "deb", "NO_INSTALL=1"), 0);
    const outcome fields =
        RUN("sh", "-c", "dpkg-deb -f \"$0\"/build/*.deb && dpkg-deb -x \"$0\"/build/*.deb \"$1\"",
            scratch(CLONE), scratch("unpacked"));
    assert_status(fields, 0);
    assert_contains(fields.out, "libsdl2-2.0-0");
    assert_contains(RUN(scratch("unpacked/usr/bin/protoplay"), "list").out, "maze-chase");
}

TEST(the_tarball_holds_the_sources_and_nothing_built)
{
    assert_status(RUN("cp", ".gitignore", scratch(CLONE)), 0);
    assert_status(RUN("sh", "-c",
                      ("cd \"$0\" && git init -q && git add -A && git -c user.name=test "
                       "-c user.email=test@localhost commit -qm test"),
                      scratch(CLONE)),
                  0);
    assert_status(MAKE_IN(scratch(CLONE), "dist"), 0);
    const char *names =
        RUN("sh", "-c", "tar -tf \"$0\"/build/protoplay-*.tar.gz", scratch(CLONE)).out;
    assert_contains(names, "/sdk/template/game.c\n");
    assert_lacks(names, ".so\n");
    assert_lacks(names, ".o\n");
    assert_lacks(names, PROTOPLAY_VERSION "/build/");
}

/* The test before has made the copy a repository. */
TEST(a_repository_installs_only_what_it_tracks)
{
    write_text(scratch(CLONE "/docs/diary.md"), "untracked");
    assert_status(MAKE_IN(scratch(CLONE), "install", pp_format("PREFIX=%s", scratch("tracked"))),
                  0);
    assert_string_equal(RUN("diff", "-rq", "-x", "*.pc", scratch("tracked"), scratch(PREFIX)).out,
                        "");
}

TEST(without_the_sources_it_plays_a_game_and_exports_from_a_tool)
{
    assert_status(RUN("rm", "-rf", scratch(CLONE)), 0);
    copy_file("data/fire/demo.replay", scratch("elsewhere/demo.replay"));
    const outcome played =
        INSTALLED("run", "fire", "--headless", "--replay", "demo.replay", "--report");
    assert_status(played, 0);
    assert_true(reported_number(played.out, "score") > 0);
    assert_string_equal(played.out, RUN(PROGRAM, "run", "fire", "--headless", "--replay",
                                        "data/fire/demo.replay", "--report")
                                        .out);

    assert_status(
        INSTALLED("lsys-viz", "--axiom", "F", "--rule", "F -> F+F-F", "-n", "3", "--out", "it.png"),
        0);
    assert_true(read_picture(scratch("elsewhere/it.png")).width > 100);
}

TEST(without_the_sources_it_makes_builds_and_packs_a_game)
{
    assert_status(INSTALLED("new", "fresh"), 0);
    assert_status(INSTALLED("build", "fresh"), 0);
    const outcome played = INSTALLED("run", "fresh/fresh.so", "--headless", "--replay",
                                     "fresh/data/demo.replay", "--report");
    assert_true(reported_number(played.out, "score") > 0);
    unsetenv("XDG_CACHE_HOME");
    assert_status(INSTALLED("pack", "fresh", "--gp2x", "--out", "fresh.zip"), 0);
    assert_status(RUN("unzip", "-q", scratch("elsewhere/fresh.zip"), "-d", scratch("card")), 0);
    /* Headless, it opens no device. */
    assert_string_equal(RUN_ARM(scratch("card/fresh/fresh.gpe"), "--headless", "--replay",
                                scratch("elsewhere/fresh/data/demo.replay"), "--report")
                            .out,
                        played.out);
}

TEST(pkg_config_builds_a_plugin)
{
    copy_file("test/fixtures/hello.c", scratch("elsewhere/hello.c"));
    setenv("PKG_CONFIG_PATH", scratch(PREFIX "/lib/pkgconfig"), 1);
    assert_contains(RUN("pkg-config", "--cflags", "protoplay").out,
                    " -fsigned-char -ffp-contract=off -g ");
    assert_status(RUN("env", "-C", scratch("elsewhere"), "sh", "-c",
                      ("eval cc $(pkg-config --cflags protoplay) hello.c "
                       "$(pkg-config --libs protoplay) -o hello.so")),
                  0);
    const outcome played = INSTALLED("run", "hello.so", "--headless", "--ticks", "1", "--report");
    assert_int_equal(reported_number(played.out, "x"), 150);
}

TEST(the_man_page_has_every_command_and_option_of_the_help)
{
    const char *page =
        RUN("sed", "s/\\\\f.//g; s/\\\\-/-/g", scratch(PREFIX "/share/man/man1/protoplay.1")).out;
    const char *words = RUN("sh", "-c",
                            ("\"$0\" --help | grep -oE -e '--[a-z-]+' -e '^ +protoplay [a-z]+' | "
                             "sed 's/.* //' | grep -v -e --version"),
                            scratch(PREFIX "/bin/protoplay"))
                            .out;
    assert_contains(words, "pack\n");
    for (; *words; words += strcspn(words, "\n") + 1)
        assert_contains(page, pp_format("%.*s", (int)strcspn(words, "\n"), words));
}

AROUND_ALL_TESTS(install, scratch_teardown)
