/* The program that `make gp2x` ships, with whatever games it has. */
#include "cost.h"
#include "handheld.h"
#include "support/process.h"

#include "base/hash.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>

enum { COMPARED_TICKS = 120 };

static buffer games;

static int list_games(void **unused)
{
    (void)unused;
    pp_error error = {"the program has no games"};
    if (cost_list_games((model_setup){SHIPPED}, &games, &error) && games.length)
        return 0;
    print_error("%s\n", error.message);
    return -1;
}

static int count_colors(const model_picture *picture)
{
    static bool seen[65536];
    int count = 0;
    memset(seen, 0, sizeof seen);
    for (int i = 0; i < MODEL_WIDTH * MODEL_HEIGHT; i++) {
        bool *color = &seen[picture->pixels[i / MODEL_WIDTH][i % MODEL_WIDTH]];
        count += !*color;
        *color = true;
    }
    return count;
}

static bool was_heard(void)
{
    model_sound sound = model_get_sound(handheld);
    for (int i = 0; i < 2 * sound.sample_count; i++)
        if (abs(sound.samples[i]) > 1000)
            return true;
    return false;
}

TEST(it_boots_to_the_menu_plays_a_game_and_returns_to_the_system_menu)
{
    static model_picture menu;
    card *sd = card_new();
    switch_on((model_setup){SHIPPED, .card = sd, .takes_card = true});
    menu = *screen();
    assert_true(count_colors(&menu) > 10);

    tap(PAD_DOWN);
    tap(PAD_UP);
    tap(PAD_B);
    hold(0, 30);
    assert_contains(text_on_card(sd, "settings.cfg"), pp_format("last-played %s\n", games.bytes));
    assert_memory_not_equal(screen(), &menu, sizeof menu);
    assert_true(count_colors(screen()) > 10);

    model_clear_sound(handheld);
    tap(PAD_A);
    hold(PAD_UP, 40);
    assert_true(was_heard());
    assert_int_equal(model_get_sound(handheld).underruns, 0);
    assert_int_equal(model_get_sound(handheld).blocked_writes, 0);
    assert_between(model_get_sound(handheld).longest_queue, 20000, 59999);

    tap(PAD_L | PAD_R | PAD_START);
    assert_back_at_the_system_menu();
    assert_string_equal(model_output(handheld), "");
}

TEST(in_the_pause_menu_b_chooses_and_x_goes_back_as_in_the_system_menu)
{
    switch_on((model_setup){SHIPPED, ARGUMENTS("run", "golli")});
    static model_picture main_page;
    tap(PAD_START);
    main_page = *screen();
    tap(PAD_DOWN);
    tap(PAD_DOWN);
    tap(PAD_B);
    assert_memory_not_equal(screen(), &main_page, sizeof main_page);
    tap(PAD_X);
    assert_memory_equal(screen(), &main_page, sizeof main_page);
    tap(PAD_UP);
    model_hold(handheld, PAD_B);
    assert_back_at_the_system_menu();
}

/* The tick that ends a run is not shown, so the handheld gets one more. */
static void assert_same_picture_as_the_desktop(const char *id)
{
    static model_picture picture;
    char path[256], ticks[16], one_more[16];
    snprintf(path, sizeof path, "data/%s/demo.replay", id);
    snprintf(ticks, sizeof ticks, "%d", COMPARED_TICKS);
    snprintf(one_more, sizeof one_more, "%d", COMPARED_TICKS + 1);
    const char *program = PROGRAM;
    outcome desktop =
        RUN(program, "run", id, "--headless", "--replay", path, "--ticks", ticks, "--report");
    assert_status(desktop, 0);

    size_t length;
    const char *demo = read_file(path, &length);
    card *sd = card_new();
    card_put(sd, MODEL_HOME "/demo.replay", demo, length);
    switch_on((model_setup){SHIPPED, .card = sd, .takes_card = true, .million_ips = 200,
                            ARGUMENTS("run", id, "--replay", "demo.replay", "--ticks", one_more)});
    assert_back_at_the_system_menu();
    model_screen(handheld, &picture);
    assert_string_equal(
        pp_format("%016llx", (unsigned long long)hash_bytes(&picture, sizeof picture)),
        reported(desktop.out, "frame"));
}

SCRATCH_TEST(each_demo_puts_the_desktops_pixels_on_the_screen)
{
    for (const char *id = NULL; (id = buffer_next_string(&games, id)) != NULL;)
        assert_same_picture_as_the_desktop(id);
}

TEST(an_image_on_the_card_that_cannot_be_used_is_named_in_the_log)
{
    card *sd = card_new();
    card_put(sd, MODEL_HOME "/data/golli/felt.png", "mine", 4);
    switch_on((model_setup){SHIPPED, ARGUMENTS("run", "golli", "--ticks", "2"), .card = sd,
                            .takes_card = true});
    assert_int_equal(run_to_the_end(600).status, 0);
    assert_contains(text_on_card(sd, "log.txt"), "data/golli/felt.png is not used");
    assert_int_equal(times_in_text(text_on_card(sd, "log.txt"), "is not used"), 1);
}

TEST(elsewhere_it_opens_no_device_and_says_so)
{
    switch_on((model_setup){SHIPPED, .not_a_gp2x = true});
    assert_int_equal(run_to_the_end(1).status, 1);
    assert_contains(model_output(handheld), "not a GP2X");
}

TEST(list_from_a_shell_does_not_start_a_second_menu)
{
    switch_on((model_setup){SHIPPED, ARGUMENTS("list")});
    assert_false(run_to_the_end(1).menu_started);
    assert_int_equal(model_get_ending(handheld).status, 0);
}

AROUND_ALL_TESTS(list_games, NULL)
