/* Where the launcher is told that text is being typed, for an input method's candidates. */
#include "support/user.h"

static pp_rect told;
static int times_told;

static bool overhear(void *user, const message *reply)
{
    (void)user;
    if (reply->type == REPLY_CARET)
        times_told += message_head(reply, &told, sizeof told);
    return false;
}

static void assert_caret_is_drawn_there(void)
{
    const pp_canvas *frame = harness_render();
    assert_int_equal(told.height, 2 * (PP_LINE_HEIGHT - 1));
    assert_int_equal(pp_get_pixel(frame, told.x, told.y), PP_YELLOW);
    assert_int_equal(pp_get_pixel(frame, told.x, told.y + told.height - 1), PP_YELLOW);
}

USER_TEST(the_place_follows_the_caret_and_is_told_once)
{
    user_start_editor(0, "mine.lsys", "axiom F\nrule F -> F+F\n");
    harness_session()->hooks.overheard = overhear;
    user_click_text("F -> F+F");
    user_key(PP_KEY_END, 0);
    assert_caret_is_drawn_there();
    const int before = told.x;
    user_type("F");
    assert_caret_is_drawn_there();
    assert_true(told.x > before);
    times_told = 0;
    harness_tick(100);
    assert_int_equal(times_told, 0);
}
