/* Hands a game over to a new session: for new code or data, for a replay, and after a crash. */
#include "bench.h"

#include "desktop/debug_info.h"
#include "log.h"

#include <protoplay/format.h>

#include <string.h>

enum {
    WAIT_MS = 4,           /* for the successor's answer, in each turn of the loop */
    REPLAY_SLICE = 12000,  /* microseconds, likewise */
    REFUSAL_DELAY = 400000 /* a file that is still being written is no news */
};

/* In place of DEBUG_INFO_NO_LAYOUT, once the running code's file has been replaced. It equals no
 * file's layout, so the state is kept only for as long as the code is the very same. */
#define LAYOUT_OF_REPLACED_CODE UINT64_C(2)

void reload_cancel(bench *b)
{
    if (b->next.session)
        session_abandon(b->next.session);
    timeline_free(&b->next.past);
    b->next = (successor){0};
    b->news |= WORKBENCH_REDRAW;
}

void reload_begin(bench *b, unsigned reasons, replay *state)
{
    if (!state && b->next.reasons & STATE_ASKED)
        state = tape_copy(b->next.past.tape);
    reasons |= b->next.reasons;
    reload_cancel(b);
    const session *old = bench_session(b);
    b->next = (successor){.stage = LOADING, .reasons = reasons, .past.tape = state};
    b->next.session = session_open(&b->play->source, old->mode);
    b->next.session->muted = true;
    b->refusal.message[0] = '\0';
    b->refusal_at = 0;
    /* The successor will say again whatever is still wrong. */
    desk.complaint_until = 0;
    desk.has_reloaded |= (reasons & (NEW_CODE | NEW_DATA)) != 0;
    if (reasons & NEW_CODE && b->layout == DEBUG_INFO_NO_LAYOUT)
        b->layout = LAYOUT_OF_REPLACED_CODE;
    /* While the worker loads. */
    if (!old->info.is_tool)
        b->next.layout = debug_info_state_layout(b->play->source.path);
}

static void refuse(bench *b)
{
    b->refusal = b->next.session->problem;
    b->refusal_at = platform_now() + REFUSAL_DELAY;
    reload_cancel(b);
}

/* ---- Taking over ---- */

/* Where the game is to go on. A picture that crashes is no place to look around from. */
static uint32_t present_tick(const bench *b)
{
    const session *s = bench_session(b);
    const bool steps_back = b->stopped && s->drawing && b->next.reasons == REVIVAL &&
                            b->frame_tick < s->tick && b->frame_tick >= timeline_oldest(&b->past);
    return steps_back ? b->frame_tick : s->tick;
}

/* `deed` goes into the log, unless it is NULL. */
static void adopt(bench *b, const char *deed)
{
    session *old = bench_session(b), *s = b->next.session;
    s->muted = false;
    s->practice |= old->practice;
    session_inherit(s, old, b->next.stage == REPLAYING);
    session_abandon(old);
    b->play->run.session = s;
    b->layout = b->next.layout;
    b->start_hash = b->next.start_hash;
    b->stopped = b->in_step = b->pressed = false;
    b->next.session = NULL;
    reload_cancel(b);
    b->news |= WORKBENCH_RELOADED;
    tuning_take_new_files(b);
    if (deed)
        log_info("%s tick %lu", deed, (unsigned long)s->tick);
    transport_show(b);
    pacer_start(&b->play->clock, platform_now());
}

static void carry_state_over(bench *b)
{
    session *old = bench_session(b), *s = b->next.session;
    const uint32_t tick = present_tick(b);
    const bool has_news = (b->next.reasons & (NEW_CODE | NEW_DATA)) != 0;
    if (!b->stopped)
        timeline_mark(&b->past, old);
    s->practice = b->stopped;
    timeline_forget_after(&b->past, tick);
    timeline_visit(&b->past, s, tick);
    b->is_spliced |= has_news;
    if (has_news)
        desk_say(b->next.start_hash == b->start_hash
                     ? "Reloaded"
                     : "Reloaded. The start has changed too: F5 replays from there");
    adopt(b, has_news ? "reloaded at" : NULL);
}

static void finish_replay(bench *b)
{
    successor *next = &b->next;
    const bool is_state = (next->reasons & STATE_ASKED) != 0;
    if (is_state)
        transport_end_script(b);
    /* Its snapshots belong to another layout, or to another run. */
    saving_forget_state(b);
    timeline_free(&b->past);
    b->past = next->past;
    next->past = (timeline){0};
    b->is_spliced = false;
    next->session->practice = true;
    if (is_state)
        desk_say("Loaded the saved state");
    else
        desk_say("%s: replayed %lu ticks", next->why, (unsigned long)next->session->tick);
    adopt(b, "replayed the input up to");
}

static void replay_some(bench *b)
{
    successor *next = &b->next;
    session *s = next->session;
    const uint64_t limit = platform_now() + REPLAY_SLICE;
    bool goes_on;
    do {
        const uint32_t stop = s->tick + next->past.interval;
        goes_on = timeline_play(&next->past, s, stop < next->target ? stop : next->target) &&
                  s->tick < next->target && !s->quit;
        /* The two pasts share one budget. */
        const size_t used = next->past.bytes;
        timeline_shrink(&b->past, used < TIMELINE_BUDGET ? TIMELINE_BUDGET - used : 0,
                        bench_session(b)->tick);
    } while (goes_on && platform_now() < limit);
    b->news |= WORKBENCH_REDRAW;
    if (!goes_on)
        finish_replay(b);
}

/* ---- Choosing how ---- */

static bool has_same_shape(const bench *b)
{
    const plugin_info *old = &bench_session(b)->info, *info = &b->next.session->info;
    return old->state_size == info->state_size && old->state_version == info->state_version &&
           old->width == info->width && old->height == info->height;
}

static bool are_layouts_known(const bench *b)
{
    return b->layout != DEBUG_INFO_NO_LAYOUT && b->layout != LAYOUT_OF_REPLACED_CODE &&
           b->next.layout != DEBUG_INFO_NO_LAYOUT;
}

/* NULL if the state can be kept. */
static const char *reason_to_replay(const bench *b)
{
    const unsigned reasons = b->next.reasons;
    if (reasons & STATE_ASKED)
        return "Loading the saved state";
    if (!has_same_shape(b) || (are_layouts_known(b) && b->layout != b->next.layout))
        return "The state's layout has changed";
    if (b->layout != b->next.layout)
        return "The state's layout cannot be read without plain -g";
    if (reasons & REPLAY_ASKED)
        return "From the start";
    if (reasons & NEW_DATA && b->next.start_hash != b->start_hash)
        return "Data that init reads has changed";
    /* Only then does the recording lead to what is on the screen. */
    if (reasons != REVIVAL && b->play->options->record)
        return "Reloaded while recording";
    return NULL;
}

static void on_started(bench *b)
{
    successor *next = &b->next;
    next->start_hash = bench_hash_state(next->session);
    next->why = reason_to_replay(b);
    if (!next->why) {
        carry_state_over(b);
        return;
    }
    if (next->reasons & (NEW_CODE | NEW_DATA))
        log_info("%s, so the input is replayed", next->why);
    next->target = next->past.tape ? next->past.tape->ticks : present_tick(b);
    if (!next->past.tape)
        next->past.tape = tape_copy(b->past.tape);
    next->stage = REPLAYING;
    if (!timeline_mark(&next->past, next->session))
        refuse(b);
}

static void on_loaded(bench *b)
{
    const session *old = bench_session(b);
    session *s = b->next.session;
    /* What was loaded may be half of one file and half of the next, which will be noticed. */
    if (!changes_are_none(&b->code) && platform_file_exists(b->code.path)) {
        changes_begin(&b->code, b->play->source.path);
        reload_begin(b, NEW_CODE, NULL);
    } else if (old->info.is_tool || s->info.is_tool || strcmp(old->info.id, s->info.id) != 0) {
        reload_cancel(b);
        b->news |= WORKBENCH_RESTART;
    } else {
        session_setup setup = replay_setup(b->next.past.tape ? b->next.past.tape : b->past.tape);
        setup.saves = old->saves;
        setup.replayed_ticks = old->start.replayed_ticks;
        setup.has_own_arguments = old->start.has_own_arguments;
        s->hooks = old->hooks;
        b->next.stage = STARTING;
        session_start(s, &setup);
    }
}

static void serve_successor(bench *b)
{
    if (b->next.stage == LOADING && session_poll(b->next.session, WAIT_MS) == SESSION_READY)
        on_loaded(b);
    if (b->next.stage == STARTING && session_poll(b->next.session, WAIT_MS) == SESSION_READY)
        on_started(b);
    if (b->next.stage == REPLAYING)
        replay_some(b);
    else if (b->next.stage != NO_SUCCESSOR && b->next.session->status >= SESSION_REFUSED)
        refuse(b);
}

void reload_poll(bench *b, uint64_t *wake)
{
    const changes_pace pace = desk.reload_asked                        ? CHANGES_AT_ONCE
                              : play_is_at_rest(b->play) && !desk.poll ? CHANGES_SELDOM
                                                                       : CHANGES_OFTEN;
    const unsigned reasons = (changes_poll(&b->code, pace, wake) ? NEW_CODE : 0) |
                             (changes_poll(&b->data, pace, wake) ? NEW_DATA : 0);
    if (reasons)
        reload_begin(b, reasons, NULL);
    serve_successor(b);
    if (b->next.stage != NO_SUCCESSOR)
        *wake = 0;
    if (b->refusal_at && platform_now() >= b->refusal_at) {
        b->refusal_at = 0;
        b->news |= WORKBENCH_REDRAW;
        desk.toast_until = 0;
        log_error("%s was not reloaded: %s", b->play->source.path, b->refusal.message);
    }
}
