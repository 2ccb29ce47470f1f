/* A tool that is left alone draws next to no frames, and never keeps one that is out of date. */
#include "dev/check/examination.h"
#include "dev/check/monkey.h"
#include "support/check.h"
#include "support/process.h"

#include <protoplay/format.h>
#include <protoplay/keys.h>

static examination exam;
static const session_setup setup = {.seed = 5, .width = 640, .height = 480, .ui_scale = 1};

static void choose(const char *id)
{
    exam = (examination){.info = {.is_tool = true, .wants_keys = true}};
    assert_true(platform_find_plugin(pp_format(TEST_OUT "plugins/%s.so", id), &exam.source, NULL));
}

/* Plays a replay, and returns how many of its ticks asked for no new frame. */
static int count_rests(replay *recorded)
{
    trial t;
    assert_true(trial_open(&t, &exam, recorded, false));
    uint64_t shown = 0;
    int rests = 0;
    while (!trial_is_over(&t)) {
        assert_true(trial_step(&t, false));
        const bool is_kept = t.session->is_drawn;
        session_render(t.session);
        assert_true(session_wait(t.session));
        const pp_canvas *frame = &t.session->canvas;
        const uint64_t fresh = probe_hash(frame->pixels, (size_t)frame->pitch * frame->height);
        if (is_kept && fresh != shown)
            fail_msg("%s keeps an old frame at tick %u", exam.source.path, t.session->tick);
        shown = fresh;
        rests += is_kept;
    }
    trial_close(&t);
    replay_free(recorded);
    return rests;
}

static void check_tool(const char *id, pp_key stops_it)
{
    choose(id);
    replay *idle = monkey_input(&exam.info, &setup, 0);
    replay_add(idle, 1, &(pp_event){.type = PP_EVENT_KEY_DOWN, .code = (int32_t)stops_it});
    replay_add(idle, 2, &(pp_event){.type = PP_EVENT_KEY_UP, .code = (int32_t)stops_it});
    replay *used = replay_copy(idle), *random = monkey_input(&exam.info, &setup, 600);
    idle->ticks = 200;
    assert_between(count_rests(idle), 150, 200);

    /* Random input in bursts, with all buttons let go between them. */
    for (size_t i = 0; i < replay_count(random); i++) {
        pp_event event = replay_event(random, i);
        const uint32_t tick = 10 + replay_tick(random, i);
        if (event.type == PP_EVENT_KEY_UP || event.type == PP_EVENT_RELEASE)
            continue;
        replay_add(used, tick, &event);
        event.type = event.type == PP_EVENT_PRESS ? PP_EVENT_RELEASE : PP_EVENT_KEY_UP;
        if (event.code)
            replay_add(used, tick + 1, &event);
    }
    used->ticks = random->ticks;
    replay_free(random);
    assert_true(count_rests(used) > 0);
}

SCRATCH_TEST(cutey_cute_rests_while_it_is_paused) { check_tool("cutey-cute", PP_KEY_SPACE); }
SCRATCH_TEST(pick_a_path_rests) { check_tool("pick-a-path", PP_KEY_NONE); }
SCRATCH_TEST(lsys_viz_rests) { check_tool("lsys-viz", PP_KEY_NONE); }
