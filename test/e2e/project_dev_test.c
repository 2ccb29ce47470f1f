/* protoplay dev: that each way of saving reaches the running game. */
#include "support/check.h"
#include "support/compiling.h"
#include "support/display.h"

#include <protoplay/format.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static process dev;

/* A game that logs the expression's value whenever that changes. It stands in line 4. */
static const char *showing(const char *value)
{
    return trial_source(
        pp_format("__attribute__((weak)) int extra(void) { return 0; } typedef int State;\n"
                  "#include \"parts/numbers.h\"\n"
                  "static void tick(State *s) { const int now = %s;\n"
                  "if (now != *s) pp_log(\"from %%d to %%d.\", *s, now); *s = now; }",
                  value));
}

static void write_in_place(const char *path, const char *text)
{
    write_file_in_place(path, text, strlen(text));
}

static void await(const char *text) { WAIT_UNTIL(strstr(read_file(dev.err_path, NULL), text)); }

static void start_dev(const char *value)
{
    write_text(scratch(TRIAL "/parts/numbers.h"), "#define NUMBER 4");
    write_text(scratch(TRIAL "/game.c"), showing(value));
    dev = START(PROGRAM, "dev", scratch(TRIAL));
}

static int count_in_log(const char *text)
{
    return times_in_text(read_file(dev.err_path, NULL), text);
}

COMPILING_TEST(each_way_of_saving_is_taken_with_the_state_kept)
{
    const char *source = scratch(TRIAL "/game.c");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    start_dev("1");
    await("from 0 to 1.");

    write_in_place(source, showing("2"));
    await("from 1 to 2.");

    write_in_place(scratch(TRIAL "/game.c.tmp"), showing("3"));
    assert_int_equal(rename(scratch(TRIAL "/game.c.tmp"), source), 0);
    await("from 2 to 3.");

    assert_int_equal(rename(source, scratch(TRIAL "/game.c~")), 0);
    write_in_place(source, showing("NUMBER + extra()"));
    await("from 3 to 4.");

    write_in_place(scratch(TRIAL "/parts/numbers.h"), "#define NUMBER 5");
    await("from 4 to 5.");

    write_text(scratch(TRIAL "/new folder/extra.c"), "int extra(void) { return 1; }");
    await("from 5 to 6.");

    assert_int_equal(unlink(scratch(TRIAL "/new folder/extra.c")), 0);
    await("from 6 to 5.");

    write_text(scratch("outside.h"), "#define NUMBER 7");
    write_text(scratch(TRIAL "/parts/numbers.h"), "#include \"../../outside.h\"");
    await("from 5 to 7.");
    write_text(scratch("outside.h"), "#define NUMBER 8");
    await("from 7 to 8.");
}

COMPILING_TEST(data_is_read_loose_and_neither_it_nor_a_swap_file_causes_a_build)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    write_text(scratch(TRIAL "/data/digit"), "1");
    usleep(20000);
    start_dev("*pp_get_text(\"digit\", NULL) - '0'");
    await("from 0 to 1.");
    const int builds = count_in_log("built in");
    static const char *const litter[] = {".game.c.swp", ".#game.c",    "#game.c#",
                                         "game.c~",     "data/digit~", "data/.digit.swp"};
    for (int i = 0; i < PP_COUNT(litter); i++)
        write_text(scratch(pp_format(TRIAL "/%s", litter[i])), "not C");
    write_text(scratch(TRIAL "/data/digit"), "2");
    await("from 1 to 2.");
    write_text(scratch(TRIAL "/game.c"), showing("3"));
    await("from 2 to 3.");
    assert_int_equal(count_in_log("built in"), builds + 1);
    assert_int_equal(count_in_log("error"), 0);
}

COMPILING_TEST(a_game_that_does_not_compile_shows_why_and_starts_once_it_does)
{
    display_start();
    start_dev("1 +");
    WAIT_UNTIL(display_shows("game.c:4:"));
    write_text(scratch(TRIAL "/game.c"), showing("1"));
    await("from 0 to 1.");
    WAIT_UNTIL(!display_shows("game.c:4:"));
}

COMPILING_TEST(a_damaged_image_is_named_on_the_screen_until_it_is_mended)
{
    const char *image = scratch(TRIAL "/data/icon.png");
    copy_file("data/launcher/icon.png", image);
    display_start();
    start_dev("pp_get_image(\"icon.png\") != NULL");
    await("from 0 to 1.");
    assert_false(display_shows("The game reports an error"));
    write_text(image, "no picture");
    WAIT_UNTIL(display_shows("icon.png: it is not an image"));
    copy_file("data/launcher/icon.png", image);
    WAIT_UNTIL(count_in_log("reloaded at") == 2);
    WAIT_UNTIL(!display_shows("The game reports an error"));

    write_text(scratch(TRIAL "/game.c"), showing("1 +"));
    WAIT_UNTIL(display_shows("It does not build"));
    assert_false(display_shows("Reloaded"));
}

COMPILING_TEST(ending_dev_ends_its_compiler)
{
    write_text(scratch("slow"),
               "case \"$*\" in *-MD*) echo $$ > \"$HOME/pid\"; exec sleep 600; esac");
    write_trial("");
    dev = START("env", pp_format("CC=sh '%s'", scratch("slow")), PROGRAM, "dev", scratch(TRIAL));
    WAIT_UNTIL(strchr(read_file(scratch("pid"), NULL), '\n'));
    const long compiler = strtol(read_file(scratch("pid"), NULL), NULL, 10);
    assert_false(process_has_ended(compiler));
    kill(dev.pid, SIGTERM);
    assert_status(finish(dev), 1);
    WAIT_UNTIL(process_has_ended(compiler));
}

COMPILING_TEST(a_headless_run_never_falls_back_on_the_last_good_build)
{
    write_trial(
        "typedef int State; static void tick(State *s) { pp_log(\"%s\", pp_argument(0)); }");
    const outcome good =
        RUN(PROGRAM, "dev", scratch(TRIAL), "--headless", "--ticks", "1", "--", "hi");
    assert_status(good, 0);
    assert_contains(good.err, "trial: hi\n");
    write_trial("oops");
    assert_status(RUN(PROGRAM, "dev", scratch(TRIAL), "--headless", "--ticks", "1"), 1);
}
