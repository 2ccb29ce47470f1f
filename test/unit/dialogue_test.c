/* The dialogue box, through a running plugin. */
#include "support/check.h"
#include "support/harness.h"

typedef struct {
    pp_dialogue dialogue;
    int32_t endings;
} State;

static pp_dialogue_card card;

static void tick(State *s) { s->endings += pp_update_dialogue(&s->dialogue, &card); }

static void render(const State *s, pp_canvas *canvas)
{
    pp_set_camera(canvas, 500, 500);
    pp_draw_dialogue(canvas, &s->dialogue, &card);
}

PP_PLUGIN(State, .id = "talk", .tick = tick, .render = render);

static const State *state(void) { return harness_state(); }

static void say(pp_dialogue_card said, int ticks)
{
    card = said;
    harness_start(1, NULL);
    harness_tick(ticks);
}

static void tap(pp_button button)
{
    harness_press(button);
    harness_release(button);
    harness_tick(1);
}

/* A box of three lines on 320 x 240 has its text at (19, 184), 13 pixels from line to line. */
static void assert_line_shows(int line, const char *text)
{
    enum { WIDTH = 282 };
    static uint16_t pixels[WIDTH * PP_LINE_HEIGHT];
    pp_canvas expected = pp_canvas_over(pixels, PP_RGB565, WIDTH, PP_LINE_HEIGHT);
    pp_clear(&expected, PP_INK);
    pp_draw_text(&expected, text, 0, 0, PP_WHITE);
    const pp_canvas *frame = harness_render();
    for (int y = 0; y < PP_LINE_HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (pp_get_pixel(frame, 19 + x, 184 + 13 * line + y) != pp_get_pixel(&expected, x, y))
                fail_msg("line %d is not \"%s\"", line, text);
}

TEST(it_types_whole_characters_at_its_speed_and_rests_after_a_sentence)
{
    say((pp_dialogue_card){.text = "Café 3.5 →. Go", .speed = 30}, 8);
    assert_line_shows(0, "Café");
    harness_tick(14);
    assert_line_shows(0, "Café 3.5 →.");
    harness_tick(22);
    assert_line_shows(0, "Café 3.5 →.");
    harness_tick(2);
    assert_line_shows(0, "Café 3.5 →. G");
    harness_stop();
}

TEST(a_word_is_typed_on_the_line_where_it_will_end)
{
    say((pp_dialogue_card){.text = "Hi mmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmmm",
                           .speed = 60},
        4);
    assert_line_shows(0, "Hi");
    assert_line_shows(1, "mm");
    harness_stop();
}

TEST(a_press_finishes_the_page_and_the_next_turns_it)
{
    say((pp_dialogue_card){.text = "one\ntwo\nthree\nfour"}, 1);
    tap(PP_A);
    assert_line_shows(2, "three");
    tap(PP_MOUSE1);
    assert_int_equal(state()->dialogue.page, 1);
    assert_line_shows(0, "");
    harness_tick(60);
    assert_line_shows(0, "four");
    assert_int_equal(state()->endings, 0);
    tap(PP_B);
    assert_int_equal(state()->endings, 1);
    assert_memory_equal(&state()->dialogue, &(pp_dialogue){0}, sizeof(pp_dialogue));
    harness_stop();
}

TEST(an_empty_line_turns_the_page_and_no_page_is_empty)
{
    say((pp_dialogue_card){.text = "\xef\xbb\xbf\r\none\r\n \r\n\r\ntwo\r\nb\r\nc\r\n\r\n"}, 60);
    assert_line_shows(0, "one");
    assert_line_shows(1, "");
    tap(PP_A);
    harness_tick(60);
    assert_line_shows(0, "two");
    tap(PP_A);
    assert_int_equal(state()->endings, 1);
    harness_stop();
}

TEST(the_press_that_begins_the_talk_skips_nothing)
{
    say((pp_dialogue_card){.text = "Hello", .speed = 60}, 0);
    tap(PP_A);
    assert_line_shows(0, "H");
    harness_stop();
}

TEST(a_text_that_is_cut_short_as_it_shows_stays_on_its_last_page)
{
    say((pp_dialogue_card){.text = "one\n\ntwo"}, 60);
    tap(PP_A);
    harness_tick(60);
    card.text = "all";
    assert_line_shows(0, "all");
    card = (pp_dialogue_card){.area = {0, 0, 1, 1}, .lines = INT32_MAX, .speed = INT32_MAX};
    harness_render();
    tap(PP_A);
    assert_int_equal(state()->endings, 1);
    harness_stop();
}
