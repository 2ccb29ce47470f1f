/* Moving and aiming, through a running plugin that does as aim.h shows. */
#include "support/check.h"
#include "support/harness.h"

typedef struct {
    pp_vec direction[2];
    pp_aim aim[2], scrolled;
} State;

static void tick(State *s)
{
    const pp_vec from = {PP_FIX(100), PP_FIX(100)};
    for (int player = 0; player < 2; player++) {
        s->direction[player] = pp_player_direction(player);
        pp_update_aim(&s->aim[player], player, from, NULL);
    }
    /* The shooter shows at the middle of the right half: 240, 120. */
    pp_update_aim(&s->scrolled, 0, from,
                  &(pp_camera){.view = {160, 0, 160, 240}, .position = from});
}

PP_PLUGIN(State, .id = "aim", .players = 2, .tick = tick);

static const State *after(pp_event_type type, int player, int code, int x, int y)
{
    const pp_event event = {sizeof event, type, player, code, x, y, .text = ""};
    session_send(harness_session(), &event);
    harness_tick(1);
    return harness_state();
}

#define PRESSING(player, button) after(PP_EVENT_PRESS, player, button, 0, 0)
#define RELEASING(player, button) after(PP_EVENT_RELEASE, player, button, 0, 0)
#define PUSHING(player, axis, value) after(PP_EVENT_AXIS, player, axis, value, 0)
#define POINTING(x, y) after(PP_EVENT_MOVE, 0, 0, x, y)

TEST(a_diagonal_is_no_faster_and_a_gentle_push_is_slower)
{
    harness_start(1, NULL);
    assert_int_equal(PRESSING(0, PP_LEFT)->direction[0].x, -PP_ONE);
    const pp_vec both = PRESSING(0, PP_DOWN)->direction[0];
    assert_between(both.y, PP_FIX(0.7070), PP_FIX(0.7072));
    assert_int_equal(both.x, -both.y);
    assert_int_equal(PUSHING(1, PP_LEFT_Y, 8192)->direction[1].y, PP_ONE / 4);
    harness_stop();
}

TEST(with_a_pad_alone_the_aim_is_the_last_way_moved)
{
    harness_start(1, NULL);
    assert_int_equal(PRESSING(1, PP_UP)->aim[1].angle, PP_DEGREES(-90));
    assert_false(RELEASING(1, PP_UP)->aim[1].firing);
    const State *s = PRESSING(1, PP_A);
    assert_int_equal(s->aim[1].angle, PP_DEGREES(-90));
    assert_true(s->aim[1].firing && !s->aim[0].firing);
    assert_true(PUSHING(0, PP_RIGHT_TRIGGER, PP_AXIS_MAX)->aim[0].firing);
    harness_stop();
}

TEST(the_right_stick_aims_and_fires_and_its_rebound_does_neither)
{
    harness_start(1, NULL);
    PRESSING(0, PP_LEFT);
    const pp_aim pushed = PUSHING(0, PP_RIGHT_Y, 20000)->aim[0];
    assert_true(pushed.angle == PP_DEGREES(90) && pushed.firing);
    assert_int_equal(pushed.source, PP_AIM_BY_STICK);
    RELEASING(0, PP_LEFT);
    const pp_aim let_go = PUSHING(0, PP_RIGHT_Y, -6000)->aim[0];
    assert_true(let_go.angle == PP_DEGREES(90) && !let_go.firing);
    harness_stop();
}

TEST(the_pointer_aims_from_a_click_until_a_is_pressed)
{
    harness_start(1, NULL);
    PRESSING(0, PP_LEFT);
    assert_int_equal(POINTING(130, 70)->aim[0].angle, PP_HALF);
    const State *s = PRESSING(0, PP_MOUSE1);
    assert_true(s->aim[0].angle == PP_DEGREES(-45) && s->aim[0].firing);
    assert_int_equal(s->aim[1].source, PP_AIM_BY_MOVING);
    assert_false(RELEASING(0, PP_MOUSE1)->aim[0].firing);
    assert_int_equal(POINTING(240, 200)->scrolled.angle, PP_DEGREES(90));
    assert_int_equal(PRESSING(0, PP_A)->aim[0].angle, PP_HALF);
    harness_stop();
}
