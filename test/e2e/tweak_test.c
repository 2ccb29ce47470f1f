/* Tweaks in the code, the game's data and replays, without a window. */
#include "formats/tweaks.h"
#include "support/check.h"
#include "support/compiling.h"

#include <protoplay.h>

static const char *game;

/* Builds a game with this for its tweaks.cfg. */
static void put_data(const char *text)
{
    write_text(scratch("game/data/tweaks.cfg"), text);
    write_text(scratch("game/game.c"),
               "#include <protoplay.h>\ntypedef struct { int first, sum; } State;\n"
               "static void init(State *s) { s->first = pp_tweak(\"long jump\", 1, -5, 100); }\n"
               "static void tick(State *s) { pp_watch(\"first\", s->first);\n"
               "    pp_watch(\"sum\", s->sum += pp_tweak(\"long jump\", 1, -5, 100)); }\n"
               "PP_PLUGIN(State, .id = \"game\", .init = init, .tick = tick);\n");
    assert_status(RUN(PROGRAM, "build", scratch("game")), 0);
    game = scratch("game/game.so");
}

static outcome play(const char *lines)
{
    write_text(scratch("in.replay"), lines);
    return RUN(PROGRAM, "run", game, "--headless", "--report", "--replay", scratch("in.replay"),
               "--record", scratch("out.replay"));
}

static long sum_of(const char *lines) { return reported_number(play(lines).out, "sum"); }

COMPILING_TEST(a_replay_changes_a_tweak_from_its_tick_and_within_its_range)
{
    put_data("");
    assert_int_equal(sum_of("9 end\n"), 10);
    assert_int_equal(sum_of("4 tweak \"long jump\" 7\n8 tweak \"long jump\" default\n9 end\n"),
                     4 + 4 * 7 + 2);
    assert_contains(read_file(scratch("out.replay"), NULL),
                    "4 tweak \"long jump\" 7\n8 tweak \"long jump\" default\n");
    assert_int_equal(sum_of("0 tweak \"long jump\" 999\n1 tweak \"long jump\" -999\n"), 100 - 5);
    assert_int_equal(sum_of("0 tweak unknown 3\n"), 1);
    assert_contains(play("0 tweak \"long jump\"\n").err, "in.replay:1: expected a whole number");
}

COMPILING_TEST(saved_tweaks_count_from_init_unless_a_replay_has_its_own)
{
    put_data("tweak \"long jump\" 3\n");
    assert_int_equal(sum_of("no-tweaks\n9 end\n"), 10);
    assert_int_equal(sum_of("tweak \"long jump\" 5\n9 end\n"), 50);
    const outcome run = play("9 end\n");
    assert_int_equal(reported_number(run.out, "first"), 3);
    assert_int_equal(reported_number(run.out, "sum"), 30);

    const char *recorded = read_file(scratch("out.replay"), NULL);
    put_data("tweak \"long jump\" 4\ntweak oops\n");
    const outcome damaged = play("9 end\n");
    assert_contains(damaged.err, "tweaks.cfg:2: expected a whole number");
    assert_int_equal(reported_number(damaged.out, "sum"), 10);
    assert_int_equal(sum_of(recorded), 30);
}

static const char *refusal_of(const char *text)
{
    static pp_error error;
    tweak_table table = {0};
    assert_true(tweaks_set(&table, "kept", &(int32_t){1}));
    assert_false(tweaks_parse(&table, text, strlen(text), &error));
    assert_int_equal(table.count, 1);
    return error.message;
}

TEST(a_file_past_the_limits_is_refused_and_changes_nothing)
{
    buffer many = {0};
    for (int i = 0; i < 65; i++)
        buffer_print(&many, "tweak t%d 1\n", i);
    assert_contains(refusal_of(many.bytes), ":65: there is room for only 64");
    buffer_free(&many);
    assert_contains(refusal_of("tweak 12345678901234567890123456789012 1"), "1 to 31 bytes");
    assert_contains(refusal_of("tweak a 2147483648"), "tweaks.cfg:1:");
    assert_contains(refusal_of("version 2\n"), "newer Protoplay");
}

TEST(any_name_and_value_is_read_as_it_was_written)
{
    tweak_table table = {0}, read = {0};
    buffer text = {0};
    tweaks_set(&table, "a \"b\" #é 100%", &(int32_t){INT32_MIN});
    tweaks_set(&table, "version", &(int32_t){INT32_MAX});
    tweaks_write(&table, &text);
    assert_true(tweaks_parse(&read, text.bytes, text.length, NULL));
    assert_memory_equal(&read, &table, sizeof table);
    buffer_free(&text);
}
