/* A bench's life, and the desk's. */
#include "bench.h"

#include "desktop/debug_info.h"
#include "hash.h"
#include "log.h"

#include <protoplay/format.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Microseconds. */
enum {
    DEV_POLL_INTERVAL = 20000,
    TOAST_TIME = 1200000,
    TOAST_TIME_PER_BYTE = 40000,
    COMPLAINT_TIME = 8000000
};

struct desk desk;

/* ---- The desk ---- */

void desk_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(desk.toast.message, sizeof desk.toast.message, format, arguments);
    va_end(arguments);
    desk.toast_until =
        platform_now() + TOAST_TIME + TOAST_TIME_PER_BYTE * strlen(desk.toast.message);
    desk.changed = true;
}

/* Only for someone who is working on the game. The launcher's own errors have their own cards. */
static void show_complaint(const char *source, const char *text)
{
    if ((!desk.poll && !desk.has_reloaded) || desk.complaint_until ||
        strcmp(source, LOG_OWN_NAME) == 0)
        return;
    pp_fail(&desk.complaint, "%s", text);
    desk.complaint_until = platform_now() + COMPLAINT_TIME;
    desk.changed = true;
}

static void keep_log_line(const char *source, pp_log_level level, const char *text)
{
    if (level == PP_LOG_ERROR)
        show_complaint(source, text);
    log_entry *entry = &desk.log[desk.logged++ % LOG_LINES];
    entry->level = level;
    pp_copy_text(entry->text, sizeof entry->text, text);
    if (desk.logged == 2 * LOG_LINES)
        desk.logged = LOG_LINES;
    /* Someone who has scrolled back is reading. */
    desk.log_scroll += desk.log_scroll > 0;
}

void workbench_develop(void (*poll)(void *user), void *user)
{
    desk.poll = poll;
    desk.user = user;
}

void workbench_show_building(bool building)
{
    desk.changed |= desk.building != building;
    desk.building = building;
}

void workbench_show_build_error(const char *text)
{
    buffer_free(&desk.build_error);
    if (text) {
        size_t length = strlen(text);
        while (length > 0 && text[length - 1] == '\n')
            length--;
        buffer_add(&desk.build_error, text, length);
        /* "Reloaded" would read as news of this build. */
        desk.toast_until = 0;
    }
    desk.changed = true;
}

void workbench_reload(void) { desk.reload_asked = true; }

bool workbench_await(const plugin_source *source, const char *problem)
{
    if (!desk.poll || (!problem && platform_file_exists(source->path)))
        return false;
    desk.awaiting = true;
    pp_fail(&desk.awaited_problem, "%s", problem ? problem : "");
    changes_begin(&desk.awaited_code, source->path);
    changes_begin(&desk.awaited_data, problem ? source->loose : "");
    return true;
}

static unsigned poll_awaited(uint64_t *wake)
{
    const bool asked = desk.reload_asked;
    const changes_pace pace = asked ? CHANGES_AT_ONCE : CHANGES_OFTEN;
    const bool code = changes_poll(&desk.awaited_code, pace, wake);
    const bool data = changes_poll(&desk.awaited_data, pace, wake);
    desk.awaiting = !asked && !code && !data;
    return desk.awaiting ? 0 : WORKBENCH_RESTART;
}

static void expire(uint64_t *until)
{
    if (*until && platform_now() >= *until) {
        *until = 0;
        desk.changed = true;
    }
}

unsigned workbench_poll(play *p, uint64_t *wake)
{
    unsigned news = 0;
    if (desk.poll) {
        desk.poll(desk.user);
        if (platform_now() + DEV_POLL_INTERVAL < *wake)
            *wake = platform_now() + DEV_POLL_INTERVAL;
    }
    if (p && p->bench) {
        reload_poll(p->bench, wake);
        capture_poll(p->bench, wake);
        news = p->bench->news;
        p->bench->news = 0;
    } else if (desk.awaiting) {
        news = poll_awaited(wake);
    }
    expire(&desk.toast_until);
    expire(&desk.complaint_until);
    news |= desk.changed ? WORKBENCH_REDRAW : 0;
    desk.changed = desk.reload_asked = false;
    return news;
}

bool workbench_is_in_use(const play *p)
{
    return desk.poll || (p->on_bench && (desk.shows_panel || transport_stands_still(p->bench)));
}

/* ---- A game's session tells its bench, which tells the run ---- */

static bool on_waiting(void *user, const char *label, uint32_t done, uint32_t total)
{
    const session_hooks *hooks = &((const bench *)user)->run_hooks;
    return hooks->waiting(hooks->user, label, done, total);
}

static void on_file_read(void *user, const char *name, uint32_t hash)
{
    const session_hooks *hooks = &((const bench *)user)->run_hooks;
    hooks->file_read(hooks->user, name, hash);
}

static void on_event_sent(void *user, uint32_t tick, const pp_event *event)
{
    tape_add(((bench *)user)->past.tape, tick, event);
}

static void on_starting(void *user, session_setup *setup)
{
    bench *b = user;
    if (b->past.tape)
        return;
    if (!setup->tweaks && strcmp(desk.carried_id, bench_session(b)->info.id) == 0) {
        setup->tweaks = &desk.carried;
        bench_session(b)->practice = true;
        desk_say("Your unsaved tweaks still count, so no best score does");
    }
    b->past.tape = tape_create(setup);
}

/* ---- A bench ---- */

uint64_t bench_hash_state(session *s)
{
    session_inspect(s);
    const uint64_t hash = session_wait(s) ? hash_bytes(s->block.bytes, s->block.length) : 0;
    buffer_free(&s->block);
    return hash;
}

void workbench_attach(play *p, const input *devices)
{
    bench *b = p->bench = must_alloc(sizeof *b);
    session *s = p->run.session;
    b->play = p;
    b->devices = devices;
    desk.awaiting = false;
    changes_begin(&b->code, p->source.path);
    if (s->info.is_tool)
        return;
    log_listen(keep_log_line);
    b->layout = debug_info_state_layout(p->source.path);
    b->run_hooks = s->hooks;
    s->hooks = (session_hooks){.waiting = on_waiting,
                               .event_sent = on_event_sent,
                               .file_read = on_file_read,
                               .starting = on_starting,
                               .user = b};
}

void workbench_begin(play *p)
{
    static bool has_greeted;
    bench *b = p->bench;
    session *s = p->run.session;
    if (s->info.is_tool)
        return;
    b->past.tape->has_tweaks = true;
    b->past.tape->tweaks = s->start.tweaks;
    b->start_hash = bench_hash_state(s);
    if (!timeline_mark(&b->past, s))
        return;
    changes_begin(&b->data, s->data.is_loose ? p->source.loose : "");
    tuning_begin(b);
    b->in_step = p->on_bench = true;
    p->outlives_crash = !p->options->has_ticks;
    if (desk.poll && !has_greeted)
        desk_say("F1 shows the developer's keys");
    has_greeted = true;
}

void workbench_detach(play *p)
{
    bench *b = p->bench;
    if (!b)
        return;
    session *s = p->run.session;
    reload_cancel(b);
    if (p->on_bench) {
        tuning_end(b);
        capture_finish_gif(b);
        if (p->options->gif) {
            film_free(p->run.film);
            p->run.film = capture_past(b);
        }
        if (p->options->record)
            tape_record(b->past.tape, &s->info, session_ticks_begun(s), &p->run.tape);
    }
    if (!s->info.is_tool)
        s->hooks = b->run_hooks;
    saving_forget_state(b);
    timeline_free(&b->past);
    pp_canvas_free(&b->frame);
    view_free();
    free(b);
    p->bench = NULL;
    p->on_bench = p->outlives_crash = false;
    desk.toast_until = desk.complaint_until = 0;
    desk.shows_help = desk.panel_has_keys = desk.has_reloaded = false;
}

const pp_canvas *workbench_frame(const play *p) { return &p->bench->frame; }
