#include "play.h"

#include "base/viewport.h"
#include "prompts.h"
#include "sound/audio.h"
#include "workbench_tools.h"

static pp_vec canvas_size(const play *p)
{
    return (pp_vec){p->run.session->start.width, p->run.session->start.height};
}

const pp_canvas *play_frame(const play *p)
{
    return p->kept_frame ? p->kept_frame : &p->run.session->canvas;
}

pp_rect play_place(const play *p)
{
    if (p->on_bench)
        return viewport_fill(canvas_size(p), developer->workbench->room());
    return viewport_on_screen(canvas_size(p), platform_get_screen());
}

/* A mouse reports far more often than a game ticks: only its place at a tick or a click counts. */
static void send_pointer(play *p)
{
    if (!p->pointer_moved)
        return;
    const pp_vec at = viewport_to_canvas(play_place(p), canvas_size(p), p->pointer);
    session_send(p->run.session, &(pp_event){.type = PP_EVENT_MOVE, .x = at.x, .y = at.y});
    p->pointer_moved = false;
}

void play_take(play *p, const pp_event *event)
{
    if ((p->on_bench && !developer->workbench->admits(p, event)) || run_is_replaying(&p->run))
        return;
    if (event->type == PP_EVENT_MOVE) {
        p->pointer = (pp_vec){event->x, event->y};
        p->pointer_moved = true;
        return;
    }
    if (!p->user_has_control && event->type == PP_EVENT_PRESS) {
        session_release_all(p->run.session);
        p->user_has_control = true;
    }
    session_take_over(p->run.session);
    send_pointer(p);
    session_send(p->run.session, event);
}

void play_pause(play *p)
{
    if (!run_is_replaying(&p->run) && (!p->on_bench || developer->workbench->admits(p, NULL)))
        session_release_all(p->run.session);
    session_save(p->run.session);
    p->is_paused = true;
    audio_set_paused(true);
}

void play_resume(play *p)
{
    pacer_start(&p->clock, platform_now());
    p->is_paused = p->has_rested = false;
    audio_set_paused(false);
}

static void follow_screen(const play *p)
{
    session *s = p->run.session;
    if (!s->info.is_tool || run_is_replaying(&p->run))
        return;
    const platform_screen screen = platform_get_screen();
    const int scale = viewport_tool_scale(screen);
    if (screen.width != s->start.width || screen.height != s->start.height ||
        scale != s->start.ui_scale)
        session_send(
            s, &(pp_event){
                   .type = PP_EVENT_RESIZE, .x = screen.width, .y = screen.height, .code = scale});
}

bool play_has_ended(const play *p)
{
    return p->run.failed || (p->run.session->status != SESSION_READY && !p->outlives_crash) ||
           run_is_over(&p->run);
}

bool play_is_at_rest(const play *p)
{
    return p->is_paused || (p->has_rested && p->run.session->events.length == 0 &&
                            !p->pointer_moved && !run_is_replaying(&p->run));
}

uint64_t play_next_advance(const play *p)
{
    return play_is_at_rest(p) ? pacer_latest(&p->clock) : p->clock.next;
}

void play_tick(play *p)
{
    if (p->on_bench)
        developer->workbench->before_tick(p);
    if (!run_is_in_past(&p->run))
        send_pointer(p);
    run_tick(&p->run);
    if (p->on_bench)
        developer->workbench->after_tick(p);
}

static bool render(play *p)
{
    p->has_rested = p->run.session->is_drawn;
    if (play_has_ended(p) || p->has_rested)
        return false;
    session_render_labelled(p->run.session, prompts_labels());
    return session_wait(p->run.session);
}

bool play_render(play *p) { return p->on_bench ? developer->workbench->show(p) : render(p); }

bool play_advance(play *p)
{
    int due = pacer_take(&p->clock, platform_now());
    if (due == 0)
        return false;
    if (p->on_bench)
        due = developer->workbench->steer(p, due);
    follow_screen(p);
    for (; due > 0 && p->run.session->status == SESSION_READY && !play_has_ended(p); due--)
        play_tick(p);
    return play_render(p);
}
