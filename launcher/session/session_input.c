/* A session's events and ticks. */
#include "session.h"

#include "base/bits.h"

#include <protoplay/keys.h>

static bool within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

static bool takes(const plugin_info *info, const pp_event *event)
{
    if (!within(event->player, 0, PP_MAX_PLAYERS - 1))
        return false;
    switch (event->type) {
    case PP_EVENT_PRESS:
    case PP_EVENT_RELEASE:
        return within(event->code, 0, PP_BUTTON_COUNT - 1) && event->code != PP_START;
    case PP_EVENT_AXIS: return within(event->code, 0, PP_AXIS_COUNT - 1);
    case PP_EVENT_MOVE:
    case PP_EVENT_WHEEL: return true;
    case EVENT_TWEAK: return event->text && tweak_name_fits(event->text);
    case EVENT_ROW:
    case EVENT_STORED: return event->text != NULL;
    case PP_EVENT_KEY_DOWN:
    case PP_EVENT_KEY_UP: return info->wants_keys && within(event->code, 1, PP_KEY_COUNT - 1);
    case PP_EVENT_TEXT: return info->wants_keys;
    case PP_EVENT_DROP:
    case PP_EVENT_CLOSE: return info->is_tool;
    case PP_EVENT_RESIZE:
        return info->is_tool && within(event->x, 1, PP_MAX_CANVAS_SIDE) &&
               within(event->y, 1, PP_MAX_CANVAS_SIDE);
    default: return false;
    }
}

/* Notes what is held. Returns false for a press of what is down, or a release of what is not. */
static bool note(session *s, const pp_event *event)
{
    const int32_t code = event->code;
    switch (event->type) {
    case PP_EVENT_PRESS: return bit_set(&s->buttons[event->player], code, true);
    case PP_EVENT_RELEASE: return bit_set(&s->buttons[event->player], code, false);
    case PP_EVENT_AXIS: return bit_set(&s->axes[event->player], code, event->x) || event->x;
    case PP_EVENT_KEY_UP: return bit_set(s->keys, code, false);
    case PP_EVENT_KEY_DOWN: {
        /* A key that was held to start the plugin repeats without ever having gone down in it. */
        const bool is_down = bit_get(s->keys, code);
        return event->modifiers & PP_REPEAT ? is_down : bit_set(s->keys, code, true);
    }
    default: return true;
    }
}

static message event_message(const pp_event *event)
{
    return message_with_text(REQUEST_EVENT, event, sizeof *event, event->text ? event->text : "");
}

/* The session's own copy of what the launcher's events change in the host. */
static void follow(session *s, const pp_event *event)
{
    char key[STORE_MAX_KEY + 1];
    if (event->type == EVENT_TWEAK) {
        tweaks_apply(&s->start.tweaks, event);
    } else if (event->type == EVENT_STORED) {
        const char *value = store_read_event(event, key);
        store_set(&s->start.stored, key, value, NULL);
    } else if (event->type == PP_EVENT_RESIZE) {
        s->start.width = event->x;
        s->start.height = event->y;
        s->start.ui_scale = event->code;
    }
}

void session_send(session *s, const pp_event *event)
{
    const message m = event_message(event);
    if (takes(&s->info, event) && note(s, event))
        message_pack(&s->events, &m);
}

void session_try(session *s, const pp_event *event)
{
    if (!takes(&s->info, event) || !note(s, event))
        return;
    follow(s, event);
    session_request(s, event_message(event));
}

void session_release_all(session *s)
{
    for (int player = 0; player < PP_MAX_PLAYERS; player++) {
        for (int button = 0; button < PP_BUTTON_COUNT; button++)
            session_send(s,
                         &(pp_event){.type = PP_EVENT_RELEASE, .player = player, .code = button});
        for (int axis = 0; axis < PP_AXIS_COUNT; axis++)
            session_send(s, &(pp_event){.type = PP_EVENT_AXIS, .player = player, .code = axis});
    }
    for (int key = 1; key < PP_KEY_COUNT; key++)
        session_send(s, &(pp_event){.type = PP_EVENT_KEY_UP, .code = key});
}

static void deliver_events(session *s, bool are_new)
{
    /* More may be sent while one of these is reporting progress. */
    buffer events = s->events;
    s->events = (buffer){0};
    message m;
    pp_event event;
    for (size_t offset = 0;
         message_unpack(&events, &offset, &m) && message_head(&m, &event, sizeof event);) {
        event.text = message_text(&m);
        follow(s, &event);
        if (are_new && s->hooks.event_sent)
            s->hooks.event_sent(s->hooks.user, s->tick, &event);
        session_request(s, m);
    }
    buffer_free(&events);
}

static void run_ticks(session *s, uint32_t count)
{
    session_request(s, (message){REQUEST_TICK, &count, .head_length = sizeof count});
}

void session_tick(session *s)
{
    deliver_events(s, true);
    run_ticks(s, 1);
}

void session_tick_again(session *s)
{
    deliver_events(s, false);
    run_ticks(s, 1);
}

void session_take_over(session *s)
{
    if (s->tick >= s->start.replayed_ticks)
        return;
    s->start.replayed_ticks = s->tick;
    session_request(s, (message){.type = REQUEST_TAKE_OVER});
    session_wait(s);
}

bool session_deliver(session *s)
{
    deliver_events(s, true);
    run_ticks(s, 0);
    return session_wait(s);
}

bool session_notify(session *s, pp_event_type type)
{
    const pp_event event = {.type = type};
    if (type == PP_EVENT_SHUTDOWN) {
        session_request(s, event_message(&event));
    } else if (takes(&s->info, &event)) {
        /* A tool may answer a close with a question, so to a replay it is input. */
        session_send(s, &event);
        return session_deliver(s);
    }
    run_ticks(s, 0);
    return session_wait(s);
}
