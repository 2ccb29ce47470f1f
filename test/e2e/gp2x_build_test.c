/* `make gp2x` with a user's games, and what those games find in the program that it makes. */
#include "gp2x-fixtures/building.h"

#include <limits.h>
#include <regex.h>
#include <unistd.h>

#define WORK TEST_OUT "build/test/gp2x-build"
#define PARTS TEST_OUT "build/gp2x-parts"
#define GAMES WORK "/my games"
#define PROBE GAMES "/the probe's $folder"

static const char *const built = WORK "/good/protoplay/protoplay.gpe";
static char build_out[4096], build_err[4096];

static outcome make_gp2x(const char *name, const char *extra)
{
    return RUN_MAKE("gp2x", pp_format("GP2X_OUT=%s/%s", WORK, name), pp_format("EXTRA=%s", extra));
}

static int build_with_extras(void **state)
{
    scratch_setup(state);
    place_game("probe", PROBE);
    place_game("twin-one", GAMES "/one/twin");
    place_game("twin-two", GAMES "/two/twin");
    spread_twin(GAMES "/two/twin");
    place_game("saver", GAMES "/saver");
    write_text(GAMES "/bought.so", "a plugin without its sources");
    const outcome result = make_gp2x("good", PROBE ":" GAMES "/one/twin:" GAMES "/bought.so:" GAMES
                                                   "/two/twin/:" GAMES "/saver");
    assert_status(result, 0);
    const size_t length = strlen(result.out);
    pp_copy_text(build_out, sizeof build_out, result.out + (length > 1000 ? length - 1000 : 0));
    pp_copy_text(build_err, sizeof build_err, result.err);
    return scratch_teardown(state);
}

/* A copy in the scratch folder, so that what lies beside it is the test's own. */
static const char *program_on_card(void)
{
    const char *path = scratch("card/protoplay.gpe");
    assert_status(RUN("install", "-D", built, path), 0);
    return path;
}

static outcome run_probe(const char *action, const char *argument)
{
    return RUN_ARM(program_on_card(), "run", "probe", "--headless", "--ticks", "1", "--report",
                   "--", action, argument);
}

/* A file among the linker's parts, where the probe's name ends in a hash of its folder. */
static const char *made_for_probe(const char *ending)
{
    char folder[PATH_MAX];
    assert_non_null(realpath(PROBE, folder));
    return pp_format(PARTS "/the-probes-folder-%08x%s", pp_hash_text(folder), ending);
}

TEST(the_build_prints_the_size)
{
    size_t length;
    read_file(built, &length);
    assert_contains(build_out, pp_format("protoplay.gpe: %zu KB\n", (length + 1023) / 1024));
}

SCRATCH_TEST(a_library_without_sources_is_skipped_with_a_note)
{
    assert_contains(build_err, "my games/bought.so is skipped: it has no sources");
}

SCRATCH_TEST(of_the_libraries_in_plugins_only_those_without_sources_get_the_note)
{
    write_text(scratch("plugins/stray.so"), "");
    write_text(scratch("plugins/ours.so"), "");
    write_text(scratch("plugins/ours/plugin.c"), "");
    char tool[PATH_MAX];
    assert_non_null(realpath(TEST_OUT "build/link-plugins", tool));
    const outcome result =
        RUN("env", "-C", scratch("."), "EXTRA_PATHS=absent", tool, "gp2x", "parts", "out");
    assert_contains(result.err, "absent: there is no such folder");
    assert_contains(result.err, "plugins/stray.so is skipped");
    assert_lacks(result.err, "ours");
}

SCRATCH_TEST(two_plugins_with_the_same_global_names_stay_independent)
{
    assert_twins_are_themselves(
        RUN_ARM(built, "run", "twin-one", "--headless", "--ticks", "3", "--report"),
        RUN_ARM(built, "run", "twin-two", "--headless", "--ticks", "3", "--report"));
}

SCRATCH_TEST(a_game_from_a_folder_with_spaces_draws_every_kind_of_image_as_the_desktop_does)
{
    const char *demo = PROBE "/data/demo.replay", *desktop = PROGRAM;
    const outcome found =
        RUN_ARM(built, "run", "probe", "--headless", "--replay", demo, "--report");
    assert_same_report(found, RUN(desktop, "run", made_for_probe(".desktop/game.so"), "--headless",
                                  "--replay", demo, "--report"));
    /* The same placeholder on both would agree too, but is logged. */
    assert_string_equal(found.err, "probe: the built-in words\n\n");
    assert_int_equal(reported_number(found.out, "distance"), -3 * 61);
}

SCRATCH_TEST(a_text_file_beside_the_program_overrides_the_embedded_one)
{
    write_text(scratch("card/data/probe/more/words.txt"), "words from the card");
    write_text(scratch("card/data/probe/more/added.txt"), "");
    const outcome result = run_probe("list", NULL);
    assert_status(result, 0);
    assert_contains(result.err, "probe: words from the card\n");
    assert_lacks(result.err, "the built-in words");
    assert_contains(result.err, "asset more/added.txt\nprobe: asset more/words.txt\n");
}

SCRATCH_TEST(an_image_beside_the_program_is_left_alone)
{
    const outcome before = run_probe("nothing", NULL);
    write_text(scratch("card/data/probe/soft.png"), "not what was built in");
    assert_same_report(run_probe("nothing", NULL), before);
}

SCRATCH_TEST(a_game_with_a_demo_gets_a_preview)
{
    assert_contains(run_probe("list", NULL).err, "asset preview.png\n");
    size_t length;
    /* It is embedded after the probe's own seven files. */
    const char *raw = read_file(made_for_probe(".objects/asset-7"), &length);
    assert_between(length, 160 * 120 * 2, 160 * 120 * 2 + 32);
    /* The probe's background, (40, 80, 120), in five, six and five bits. */
    const uint16_t last_pixel = 5 << 11 | 20 << 5 | 15;
    assert_memory_equal(raw + length - 2, &last_pixel, 2);
}

SCRATCH_TEST(a_plugins_files_are_saved_beside_the_program)
{
    write_text(scratch("card/saves/saver/slots/1"), "an older and longer save");
    assert_status(RUN_ARM(program_on_card(), "run", "saver", "--headless", "--", "slots/1"), 0);
    assert_status(RUN_ARM(program_on_card(), "run", "saver", "--headless", "--", "fresh/2"), 0);
    assert_string_equal(read_file(scratch("card/saves/saver/slots/1"), NULL), "saved");
    assert_string_equal(read_file(scratch("card/saves/saver/fresh/2"), NULL), "saved");
    assert_string_equal(RUN("ls", scratch("card/saves/saver/slots")).out, "1\n");
}

SCRATCH_TEST(memcpy_and_memset_are_right_at_every_length_and_alignment)
{
    assert_int_equal(reported_number(run_probe("memory", NULL).out, "mistakes"), 0);
}

SCRATCH_TEST(a_game_may_use_stdio)
{
    const outcome result = run_probe("stdio", scratch("notes"));
    assert_status(result, 0);
    assert_string_equal(read_file(scratch("notes"), NULL), "one 2 12884901888");
    assert_int_equal(reported_number(result.out, "missing"), 1);
}

SCRATCH_TEST(malloc_fails_before_the_handhelds_memory_runs_out)
{
    const outcome result = run_probe("memory", NULL);
    assert_status(result, 0);
    assert_between(reported_number(result.out, "megabytes"), 3, 18);
}

SCRATCH_TEST(each_kind_of_crash_ends_with_status_3_and_its_reason)
{
    static const char *const cases[][2] = {{"assert", "assertion failed: !asked(\"assert\")"},
                                           {"null", "crashed (a bad address"},
                                           {"recurse", "the stack overflowed"},
                                           {"divide", "crashed (division by zero)"}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const outcome result = run_probe(cases[i][0], NULL);
        assert_status(result, 3);
        assert_contains(result.err, cases[i][1]);
    }
}

SCRATCH_TEST(the_address_of_a_crash_leads_to_the_games_source)
{
    const char *address = strstr(run_probe("null", NULL).err, "0x");
    assert_non_null(address);
    const char *elf = WORK "/good/protoplay.elf";
    assert_contains(RUN("arm-none-eabi-addr2line", "-e", elf, address).out, "/probe.c:");
}

static bool calls_soft_float(const char *object)
{
    const outcome needed = RUN("arm-none-eabi-nm", "-u", object);
    assert_status(needed, 0);
    regex_t helper;
    assert_int_equal(regcomp(&helper, "__aeabi_(c?[fd]|u?[il]2[fd])", REG_EXTENDED), 0);
    const bool found = regexec(&helper, needed.out, 0, NULL, 0) == 0;
    regfree(&helper);
    return found;
}

static void check_no_soft_float(const char *id, const char *demo)
{
    (void)demo;
    if (calls_soft_float(pp_format(PARTS "/%s.o", id)))
        fail_msg("%s uses floating point", id);
}

SCRATCH_TEST(no_bundled_game_calls_soft_float)
{
    assert_true(calls_soft_float(made_for_probe(".o")));
    for_each_game(check_no_soft_float);
}

SCRATCH_TEST(a_second_build_changes_nothing_and_a_third_sees_an_edited_asset)
{
    const char *program = WORK "/again/protoplay/protoplay.gpe";
    place_game("probe", GAMES "/again");
    assert_status(make_gp2x("again", GAMES "/again"), 0);
    const outcome second = make_gp2x("again", GAMES "/again");
    assert_status(second, 0);
    assert_lacks(second.out, "STRIP");
    write_text(GAMES "/again/data/more/words.txt", "newer words");
    assert_contains(make_gp2x("again", GAMES "/again").out, "STRIP");
    assert_contains(RUN_ARM(program, "run", "probe", "--headless", "--ticks", "1").err,
                    "newer words");
}

SCRATCH_TEST(too_much_data_fails_the_build_naming_the_largest_assets)
{
    const char *largest = GAMES "/heavy/data/film.bin", *next = GAMES "/heavy/data/map.bin";
    place_game("twin-one", GAMES "/heavy");
    assert_status(RUN("truncate", "-s", "12M", largest), 0);
    assert_status(RUN("truncate", "-s", "7M", next), 0);
    const outcome result = make_gp2x("heavy", GAMES "/heavy");
    assert_status(result, 2);
    assert_contains(result.err, "would not fit in memory");
    assert_contains(result.err, "in memory:\n   12288 KB  ");
    assert_contains(result.err, "/data/film.bin\n    7168 KB  ");
    assert_contains(result.err, "/data/map.bin\n");
    assert_int_not_equal(access(WORK "/heavy/protoplay/protoplay.gpe", F_OK), 0);
}

SCRATCH_TEST(too_many_variables_fail_the_build)
{
    place_game("twin-one", GAMES "/wide");
    write_text(GAMES "/wide/rules.c", "const int stride = 1;\nchar cells[19 << 20];\n"
                                      "int step(int from) { return ++cells[from]; }\n"
                                      "int path_join(void) { return 0; }\n");
    const outcome result = make_gp2x("wide", GAMES "/wide");
    assert_status(result, 2);
    assert_contains(result.err, "would not fit in memory");
    assert_int_not_equal(access(WORK "/wide/protoplay/protoplay.gpe", F_OK), 0);
}

SCRATCH_TEST(a_folder_that_is_no_game_fails_the_build_with_the_reason)
{
    write_text(GAMES "/empty/notes.txt", "");
    write_text(GAMES "/library/sums.c", "int sum(int a, int b) { return a + b; }\n");
    static const char *const cases[][2] = {
        {GAMES "/absent", "my games/absent: there is no such folder"},
        {GAMES "/empty", "my games/empty: expected a folder with a game's .c files"},
        {GAMES "/library", "no file there has a PP_PLUGIN"}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const outcome result = make_gp2x("bad", cases[i][0]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][1]);
    }
}

AROUND_ALL_TESTS(build_with_extras, NULL)
