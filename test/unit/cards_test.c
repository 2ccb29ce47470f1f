#include "support/check.h"

#include <protoplay.h>

enum { WIDTH = 320, HEIGHT = 240 };

#define ACCENT PP_RGB(0, 255, 255)
#define BACKDROP PP_RGB(255, 0, 255)

static uint32_t pixels[HEIGHT][WIDTH], earlier[HEIGHT][WIDTH];
static pp_canvas canvas;

/* Keeps the last picture in `earlier`. */
static pp_canvas *fresh(void)
{
    memcpy(earlier, pixels, sizeof pixels);
    canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, WIDTH, HEIGHT);
    pp_clear(&canvas, BACKDROP);
    return &canvas;
}

static int count_in(pp_rect area, pp_color color)
{
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += pixels[y][x] == color;
    return count;
}

static int count_of(pp_color color) { return count_in((pp_rect){0, 0, WIDTH, HEIGHT}, color); }

/* Whether all of the text's pixels stand somewhere on the canvas, in the style's colour. */
static bool shows(const char *text, pp_text_style style)
{
    pp_vec size = pp_measure_text(text, &style);
    pp_canvas wanted = pp_canvas_create(PP_PREMULTIPLIED, size.x, size.y);
    pp_draw_text_with(&wanted, text, 0, 0, &style);
    bool found = false;
    for (int top = 0; !found && top + size.y <= HEIGHT; top++) {
        for (int left = 0; !found && left + size.x <= WIDTH; left++) {
            found = true;
            for (int x = 0; found && x < size.x; x++)
                for (int y = 0; found && y < size.y; y++)
                    found = (pp_get_pixel(&wanted, x, y) == style.color) ==
                            (pixels[top + y][left + x] == style.color);
        }
    }
    pp_canvas_free(&wanted);
    return found;
}

static bool shows_plain(const char *text, pp_color color)
{
    return shows(text, (pp_text_style){.color = color});
}

static bool shows_bold(const char *text, pp_color color, int scale)
{
    return shows(text, (pp_text_style){.color = color, .bold = true, .scale = scale});
}

TEST(a_title_card_shows_its_title_goal_controls_best_and_prompt)
{
    const pp_title_card card = {.title = "Golf",
                                .goal = "Sink the ball.",
                                .controls = "←→: aim\nA: swing\nMind the pond",
                                .best = 72,
                                .accent = ACCENT};
    pp_draw_title_card(fresh(), &card, 0);
    assert_true(shows_bold("Golf", ACCENT, 4));
    assert_true(shows_plain("Sink the ball.", PP_WHITE));
    assert_true(shows_plain("←→", PP_INK) && shows_plain("swing", PP_MIST));
    assert_true(shows_plain("Mind the pond", PP_MIST));
    assert_true(shows_plain("Best 72", ACCENT));
    assert_true(shows_bold("Press A to play", PP_INK, 1));
}

TEST(a_crowded_title_card_stays_on_the_canvas)
{
    const pp_title_card card = {
        .title = "The Very Long Goodbye",
        .goal = "Run from the zombies, jump over the gaps, pick up what you can, and reach the "
                "helicopter before the sun goes down behind the hills.",
        .controls = "Left, Right: run\nA: jump\nB: shoot\nX: reload\nY: torch\nL, R: change weapon",
        .best = 1};
    pp_draw_title_card(fresh(), &card, 0);
    assert_true(shows_plain("change weapon", PP_MIST));
    assert_int_equal(count_in((pp_rect){0, 0, WIDTH, 1}, BACKDROP), WIDTH);
    assert_int_equal(count_in((pp_rect){0, HEIGHT - 1, WIDTH, 1}, BACKDROP), WIDTH);
    assert_int_equal(count_in((pp_rect){0, 0, 1, HEIGHT}, BACKDROP), HEIGHT);
}

TEST(the_score_line_covers_its_rows_and_no_others)
{
    pp_draw_score_line(fresh(), &(pp_score_line){120, 4500, 7, 2, 3, 5, 10, "Fuel", ACCENT, NULL});
    assert_int_equal(count_in((pp_rect){0, 0, WIDTH, PP_SCORE_LINE_HEIGHT}, BACKDROP), 0);
    assert_int_equal(count_of(BACKDROP), WIDTH * (HEIGHT - PP_SCORE_LINE_HEIGHT));
    assert_true(shows_bold("120", ACCENT, 1) && shows_plain("4500", PP_WHITE));
    assert_true(shows_plain("7", PP_WHITE) && shows_plain("Fuel", PP_STEEL));
}

TEST(the_best_score_gives_way_to_a_long_score)
{
    pp_draw_score_line(
        fresh(), &(pp_score_line){INT32_MIN, INT32_MAX, 99, 5, 5, 1, 1, "Time", ACCENT, NULL});
    assert_true(shows_bold("-2147483648", ACCENT, 1));
    assert_false(shows_plain("Best", PP_STEEL));
}

TEST(each_life_is_a_heart_until_there_are_too_many)
{
    pp_draw_score_line(fresh(), &(pp_score_line){.lives = 1, .max_lives = 5});
    const int heart = count_of(PP_RED);
    assert_true(heart > 0);
    pp_draw_score_line(fresh(), &(pp_score_line){.lives = 4, .max_lives = 5});
    assert_int_equal(count_of(PP_RED), 4 * heart);
    pp_draw_score_line(fresh(), &(pp_score_line){.lives = 12});
    assert_int_equal(count_of(PP_RED), heart);
    assert_true(shows_plain("12", PP_WHITE));
}

TEST(the_gauge_is_in_proportion_and_red_when_low)
{
    pp_draw_score_line(fresh(), &(pp_score_line){.gauge = INT32_MAX, .max_gauge = 1000000});
    const int full = count_of(PP_GREEN);
    assert_true(full > 0);
    pp_draw_score_line(fresh(), &(pp_score_line){.gauge = 500000, .max_gauge = 1000000});
    assert_int_equal(count_of(PP_GREEN), full / 2);
    pp_draw_score_line(fresh(), &(pp_score_line){.gauge = 1, .max_gauge = 4});
    assert_int_equal(count_of(PP_RED), full / 4);
}

TEST(the_end_card_has_its_score_and_prompt_when_the_guard_time_ends)
{
    pp_end_card card = {.detail = "Nine holes.", .score = 1234, .best = 5000, .accent = ACCENT};
    pp_draw_end_card(fresh(), &card, PP_END_CARD_GUARD_TICKS - 1);
    assert_false(shows_bold("Press A to play again", PP_INK, 1));
    pp_draw_end_card(fresh(), &card, PP_END_CARD_GUARD_TICKS);
    assert_true(shows_bold("Press A to play again", PP_INK, 1));
    assert_true(shows_bold("Game over", PP_CORAL, 2) && shows_bold("1234", ACCENT, 3));
    assert_true(shows_plain("Nine holes.", PP_WHITE) && shows_plain("Best 5000", PP_STEEL));
    card.new_best = true;
    pp_draw_end_card(fresh(), &card, INT32_MAX);
    assert_true(shows_bold("New best score!", PP_MINT, 1));
}

TEST(a_won_game_ends_on_a_green_title_and_a_best_of_0_is_left_out)
{
    pp_draw_end_card(fresh(), &(pp_end_card){.won = true}, PP_END_CARD_GUARD_TICKS);
    assert_true(shows_bold("You win!", PP_LIME, 2));
    assert_false(shows_plain("Best", PP_STEEL));
}

static int first_drawn_row(void)
{
    int y = 0;
    while (y < HEIGHT && count_in((pp_rect){0, y, WIDTH, 1}, BACKDROP) == WIDTH)
        y++;
    return y;
}

TEST(a_banner_slides_in_from_the_nearer_edge)
{
    pp_banner banner = {.title = "Hole 9", .detail = "Par 4", .y = 60, .accent = ACCENT};
    pp_draw_banner(fresh(), &banner, 0);
    assert_int_equal(first_drawn_row(), HEIGHT);
    pp_draw_banner(fresh(), &banner, PP_BANNER_SLIDE_TICKS / 2);
    assert_between(first_drawn_row(), 1, 59);
    pp_draw_banner(fresh(), &banner, INT32_MAX);
    assert_int_equal(first_drawn_row(), 60);
    assert_true(shows_bold("Hole 9", ACCENT, 2) && shows_plain("Par 4", PP_WHITE));
    banner.y = 160;
    banner.small = true;
    pp_draw_banner(fresh(), &banner, PP_BANNER_SLIDE_TICKS / 2);
    assert_between(first_drawn_row(), 161, HEIGHT - 1);
    assert_true(shows_bold("Hole 9", ACCENT, 1));
}

static void draw_popups_after(pp_popups *popups, int ticks)
{
    for (int i = 0; i < ticks; i++)
        pp_tick_popups(popups);
    pp_draw_popups(fresh(), popups);
}

TEST(a_popup_rises_to_its_place_and_goes_when_its_time_is_up)
{
    enum { OUTLINE_TOP = 1 }; /* a line has two rows above its capitals */
    pp_popups popups = {0};
    pp_show_popup(&popups, "HI", 100, 80, &(pp_popup_style){.ticks = 30, .drift = PP_FIX(4)});
    draw_popups_after(&popups, 0);
    assert_true(first_drawn_row() > 80 + OUTLINE_TOP);
    assert_int_equal(count_in((pp_rect){90, 0, 20, HEIGHT}, PP_WHITE), count_of(PP_WHITE));
    draw_popups_after(&popups, 29);
    assert_int_equal(first_drawn_row(), 80 + OUTLINE_TOP);
    assert_true(shows_bold("HI", PP_WHITE, 1));
    assert_int_equal(count_in((pp_rect){90 + 4 * 29, 0, 20, HEIGHT}, PP_WHITE), count_of(PP_WHITE));
    draw_popups_after(&popups, 1);
    assert_int_equal(first_drawn_row(), HEIGHT);
}

TEST(popups_at_one_place_stand_above_each_other_and_the_oldest_gives_way)
{
    pp_popups popups = {0};
    for (int i = 0; i <= PP_MAX_POPUPS; i++)
        pp_show_popup(&popups, pp_format("+%d0", i), 100, 200, NULL);
    draw_popups_after(&popups, 20);
    for (int i = 0; i <= PP_MAX_POPUPS; i++)
        assert_int_equal(shows_bold(pp_format("+%d0", i), PP_WHITE, 1), i > 0);
}

TEST(a_popup_that_is_too_long_shows_that_it_was_cut)
{
    pp_popups popups = {0};
    pp_show_popup(&popups, "You have found the key of the east wing", 160, 100, NULL);
    draw_popups_after(&popups, 20);
    assert_true(shows_bold("You have found the key of th...", PP_WHITE, 1));
}

TEST(a_title_card_shows_more_than_eight_controls)
{
    const pp_title_card card = {.controls =
                                    "1: a\n2: b\n3: c\n4: d\n5: e\n6: f\n7: g\n8: h\n9: ninth"};
    pp_draw_title_card(fresh(), &card, 0);
    assert_true(shows("ninth", (pp_text_style){.color = PP_MIST}));
}

TEST(a_popup_at_the_edge_is_whole_until_its_place_is_out_of_view)
{
    pp_popups popups = {0};
    pp_show_popup(&popups, "Left", 0, -10, NULL);
    pp_show_popup(&popups, "Right", WIDTH - 1, 50, &(pp_popup_style){.color = ACCENT, .scale = 2});
    draw_popups_after(&popups, 20);
    assert_true(shows_bold("Left", PP_WHITE, 1) && shows_bold("Right", ACCENT, 2));
    pp_set_camera(fresh(), 40, 0);
    pp_draw_popups(&canvas, &popups);
    assert_int_equal(count_of(PP_WHITE), 0);
}

TEST(the_four_arrows_mirror_each_other)
{
    enum { TOP = 2, SIDE = 7 };
    pp_draw_text(fresh(), "←↑", 0, 0, ACCENT);
    pp_draw_text(fresh(), "→↓", 0, 0, ACCENT);
    assert_memory_not_equal(pixels, earlier, sizeof pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(pixels[TOP + y][x], earlier[TOP + y][SIDE - 1 - x]);
            assert_int_equal(pixels[TOP + y][SIDE + x], earlier[TOP + SIDE - 1 - y][SIDE + x]);
        }
    }
}

TEST(cards_ignore_the_camera_and_leave_it_as_it_was)
{
    for (int x = 0; x <= 500; x += 500) {
        pp_set_camera(fresh(), x, -x);
        pp_draw_title_card(&canvas, &(pp_title_card){0}, 0);
        pp_draw_score_line(&canvas, &(pp_score_line){0});
        pp_draw_banner(&canvas, &(pp_banner){.y = 20}, 100);
        pp_draw_end_card(&canvas, &(pp_end_card){0}, 100);
        assert_true(canvas.camera.x == x && canvas.camera.y == -x);
    }
    assert_true(count_of(PP_INK) > 0);
    assert_memory_equal(pixels, earlier, sizeof pixels);
}
