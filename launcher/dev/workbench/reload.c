#include "base/hash.h"
#include "base/log.h"
#include "bench.h"
#include "dev/debug/debug_info.h"
#include "notices.h"

#include <string.h>

enum {
    WAIT_MS = 4,           /* for the successor's answer, in each turn of the loop */
    REPLAY_SLICE = 12000,  /* microseconds, likewise */
    REFUSAL_DELAY = 400000 /* a file that is still being written is no news */
};

/* In place of DEBUG_INFO_NO_LAYOUT, once the running code's file has been replaced. It equals no
 * file's layout, so the state is kept only for as long as the code is the very same. */
#define LAYOUT_OF_REPLACED_CODE UINT64_C(2)

uint64_t reload_hash_state(session *s)
{
    session_inspect(s);
    const uint64_t hash = session_wait(s) ? hash_bytes(s->block.bytes, s->block.length) : 0;
    buffer_free(&s->block);
    return hash;
}

void reload_cancel(bench *b)
{
    if (b->reload.next.session)
        session_abandon(b->reload.next.session);
    timeline_free(&b->reload.next.past);
    b->reload.next = (successor){0};
    b->news |= WORKBENCH_REDRAW;
}

void reload_begin(bench *b, unsigned reasons, replay *state)
{
    if (!state && b->reload.next.reasons & STATE_ASKED)
        state = replay_copy(b->reload.next.past.recorded);
    reasons |= b->reload.next.reasons;
    reload_cancel(b);
    const session *old = bench_session(b);
    b->reload.next = (successor){.stage = LOADING, .reasons = reasons, .past.recorded = state};
    b->reload.next.session = session_open(&b->play->source, old->mode);
    b->reload.next.session->muted = true;
    b->reload.refusal.message[0] = '\0';
    b->reload.refusal_at = 0;
    /* The successor will say again whatever is still wrong. */
    notices_reload((reasons & (NEW_CODE | NEW_DATA)) != 0);
    if (reasons & NEW_CODE && b->reload.layout == DEBUG_INFO_NO_LAYOUT)
        b->reload.layout = LAYOUT_OF_REPLACED_CODE;
    /* While the worker loads. */
    if (!old->info.is_tool)
        b->reload.next.layout = debug_info_state_layout(b->play->source.path);
}

static void refuse(bench *b)
{
    b->reload.refusal = b->reload.next.session->problem;
    b->reload.refusal_at = platform_now() + REFUSAL_DELAY;
    reload_cancel(b);
}

/* ---- Taking over ---- */

/* Where the game is to go on. A picture that crashes is no place to look around from. */
static uint32_t present_tick(const bench *b)
{
    const session *s = bench_session(b);
    const bool steps_back = b->transport.stopped && s->drawing &&
                            b->reload.next.reasons == REVIVAL &&
                            b->transport.frame_tick < s->tick &&
                            b->transport.frame_tick >= timeline_oldest(bench_past(b));
    return steps_back ? b->transport.frame_tick : s->tick;
}

/* `deed` goes into the log, unless it is NULL. */
static void adopt(bench *b, const char *deed)
{
    session *old = bench_session(b), *s = b->reload.next.session;
    s->muted = false;
    s->practice |= old->practice;
    session_inherit(s, old, b->reload.next.stage == REPLAYING);
    session_abandon(old);
    b->play->run.session = s;
    b->reload.layout = b->reload.next.layout;
    b->reload.start_hash = b->reload.next.start_hash;
    b->transport.stopped = b->transport.in_step = b->transport.pressed = false;
    b->reload.next.session = NULL;
    reload_cancel(b);
    b->news |= WORKBENCH_RELOADED;
    tuning_take_new_files(b);
    if (deed)
        log_info("%s tick %lu", deed, (unsigned long)s->tick);
    transport_render(b);
    pacer_start(&b->play->clock, platform_now());
}

static void carry_state_over(bench *b)
{
    session *old = bench_session(b), *s = b->reload.next.session;
    const uint32_t tick = present_tick(b);
    const bool has_news = (b->reload.next.reasons & (NEW_CODE | NEW_DATA)) != 0;
    if (!b->transport.stopped)
        timeline_mark(bench_past(b), old);
    s->practice = b->transport.stopped;
    timeline_forget_after(bench_past(b), tick);
    timeline_visit(bench_past(b), s, tick);
    b->reload.is_spliced |= has_news;
    if (b->reload.next.reasons & NEW_DATA)
        session_doubt_objects(old);
    if (has_news)
        notices_say(b->reload.next.start_hash == b->reload.start_hash
                        ? "Reloaded"
                        : "Reloaded. The start has changed too: F5 replays from there");
    adopt(b, has_news ? "reloaded at" : NULL);
}

static void finish_replay(bench *b)
{
    successor *next = &b->reload.next;
    const bool is_state = (next->reasons & STATE_ASKED) != 0;
    if (is_state)
        transport_end_script(b);
    /* Its snapshots belong to another layout, or to another run. */
    saving_forget_state(b);
    timeline_free(bench_past(b));
    *bench_past(b) = next->past;
    next->past = (timeline){0};
    b->reload.is_spliced = false;
    next->session->practice = true;
    if (is_state)
        notices_say("Loaded the saved state");
    else
        notices_say("%s: replayed %lu ticks", next->why, (unsigned long)next->session->tick);
    adopt(b, "replayed the input up to");
}

static void replay_some(bench *b)
{
    successor *next = &b->reload.next;
    session *s = next->session;
    const uint64_t limit = platform_now() + REPLAY_SLICE;
    bool goes_on;
    do {
        const uint32_t stop = s->tick + next->past.interval;
        goes_on = timeline_play(&next->past, s, stop < next->target ? stop : next->target) &&
                  s->tick < next->target && !s->quit;
        /* The two pasts share one budget. */
        const size_t used = next->past.bytes;
        timeline_shrink(bench_past(b), used < TIMELINE_BUDGET ? TIMELINE_BUDGET - used : 0,
                        bench_session(b)->tick);
    } while (goes_on && platform_now() < limit);
    b->news |= WORKBENCH_REDRAW;
    if (!goes_on)
        finish_replay(b);
}

/* ---- Choosing how ---- */

static bool has_same_shape(const bench *b)
{
    const plugin_info *old = &bench_session(b)->info, *info = &b->reload.next.session->info;
    return old->state_size == info->state_size && old->state_version == info->state_version &&
           old->width == info->width && old->height == info->height;
}

static bool are_layouts_known(const bench *b)
{
    return b->reload.layout != DEBUG_INFO_NO_LAYOUT &&
           b->reload.layout != LAYOUT_OF_REPLACED_CODE &&
           b->reload.next.layout != DEBUG_INFO_NO_LAYOUT;
}

/* NULL if the state can be kept. */
static const char *reason_to_replay(const bench *b)
{
    const unsigned reasons = b->reload.next.reasons;
    if (reasons & STATE_ASKED)
        return "Loading the saved state";
    if (!has_same_shape(b) || (are_layouts_known(b) && b->reload.layout != b->reload.next.layout))
        return "The state's layout has changed";
    if (b->reload.layout != b->reload.next.layout)
        return "The state's layout cannot be read without plain -g";
    if (reasons & REPLAY_ASKED)
        return "From the start";
    if (reasons & NEW_DATA && b->reload.next.start_hash != b->reload.start_hash)
        return "Data that init reads has changed";
    /* Only then does the recording lead to what is on the screen. */
    if (reasons != REVIVAL && b->play->options->record)
        return "Reloaded while recording";
    return NULL;
}

static void on_started(bench *b)
{
    successor *next = &b->reload.next;
    next->start_hash = reload_hash_state(next->session);
    next->why = reason_to_replay(b);
    if (!next->why) {
        carry_state_over(b);
        return;
    }
    if (next->reasons & (NEW_CODE | NEW_DATA))
        log_info("%s, so the input is replayed", next->why);
    next->target = next->past.recorded ? next->past.recorded->ticks : present_tick(b);
    if (!next->past.recorded)
        next->past.recorded = replay_copy(bench_past(b)->recorded);
    next->stage = REPLAYING;
    if (!timeline_mark(&next->past, next->session))
        refuse(b);
}

static void on_loaded(bench *b)
{
    const session *old = bench_session(b);
    session *s = b->reload.next.session;
    /* What was loaded may be half of one file and half of the next, which will be noticed. */
    if (!changes_are_none(&b->reload.code) && platform_file_exists(b->reload.code.path)) {
        changes_begin(&b->reload.code, b->play->source.path);
        reload_begin(b, NEW_CODE, NULL);
    } else if (old->info.is_tool || s->info.is_tool || strcmp(old->info.id, s->info.id) != 0) {
        reload_cancel(b);
        b->news |= WORKBENCH_RESTART;
    } else {
        session_setup setup = replay_setup(
            b->reload.next.past.recorded ? b->reload.next.past.recorded : bench_past(b)->recorded);
        setup.saves = old->saves;
        setup.replayed_ticks = old->start.replayed_ticks;
        setup.has_own_arguments = old->start.has_own_arguments;
        s->hooks = old->hooks;
        b->reload.next.stage = STARTING;
        session_start(s, &setup);
    }
}

static void serve_successor(bench *b)
{
    if (b->reload.next.stage == LOADING &&
        session_poll(b->reload.next.session, WAIT_MS) == SESSION_READY)
        on_loaded(b);
    if (b->reload.next.stage == STARTING &&
        session_poll(b->reload.next.session, WAIT_MS) == SESSION_READY)
        on_started(b);
    if (b->reload.next.stage == REPLAYING)
        replay_some(b);
    else if (b->reload.next.stage != NO_SUCCESSOR &&
             b->reload.next.session->status >= SESSION_REFUSED)
        refuse(b);
}

void reload_poll(bench *b, changes_pace pace, uint64_t *wake)
{
    const unsigned reasons = (changes_poll(&b->reload.code, pace, wake) ? NEW_CODE : 0) |
                             (changes_poll(&b->reload.data, pace, wake) ? NEW_DATA : 0);
    if (reasons)
        reload_begin(b, reasons, NULL);
    serve_successor(b);
    placed_objects_poll(bench_session(b));
    if (b->reload.next.stage != NO_SUCCESSOR)
        *wake = 0;
    if (b->reload.refusal_at && platform_now() >= b->reload.refusal_at) {
        b->reload.refusal_at = 0;
        b->news |= WORKBENCH_REDRAW;
        notices_hush();
        log_error("%s was not reloaded: %s", b->play->source.path, b->reload.refusal.message);
    }
}
