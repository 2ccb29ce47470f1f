/* Sends each input to the screen that it is for. */
#include "app_private.h"
#include "theme.h"

#include "sound/audio.h"

enum {
    REPEAT_DELAY = 350000, /* microseconds */
    REPEAT_INTERVAL = 90000,
    SELECT_QUITS_WITHIN = 1500000,
    VOLUME_STEP = 10,
    QUIT_CHORD = 1 << PP_L | 1 << PP_R | 1 << PP_START,
};

static bool plugin_listens(const app *a) { return app_is_playing(a) && !app_has_dialog(a); }

void app_route_input(app *a)
{
    const plugin_info *info = plugin_listens(a) ? &a->play->run.session->info : NULL;
    if (info)
        input_set_use(&a->input, info->is_tool ? INPUT_TOOL : INPUT_GAME, info->players);
    else
        input_set_use(&a->input, INPUT_MENU, 1);
    platform_set_input_use(info && info->wants_keys, info && info->is_tool);
    a->repeat_at = 0;
}

static void press_in_launcher(app *a, pp_button button)
{
    /* Enter is Start, but in a list people expect it to choose. */
    const bool is_enter = a->input.cause == PP_KEY_ENTER || a->input.cause == PP_KEY_NUMPAD_ENTER;
    if (button == PP_START && is_enter)
        button = PP_A;
    a->needs_drawing = true;
    if (app_has_dialog(a)) {
        app_save_settings_soon(a);
        app_act(a, dialog_press(&a->dialog, button, app_pointer_on_surface(a)));
        return;
    }
    if (a->state == APP_AWAITING) {
        if (button == PP_START)
            app_open_dialog(a);
        return;
    }
    const menu_action action = menu_press(&a->menu, button, app_pointer_on_surface(a));
    if (action == MENU_OPTIONS) {
        app_open_dialog(a);
    } else if (action == MENU_LAUNCH) {
        audio_play_cue(CUE_CHOOSE);
        app_launch_chosen(a);
        /* Start then Select quits at the menu, also when that Start was an Enter which chose. */
        a->select_quits_until = is_enter ? platform_now() + SELECT_QUITS_WITHIN : 0;
    }
}

static bool completes_quit_chord(const app *a, const pp_event *press)
{
    return (a->input.held[press->player] & QUIT_CHORD) == QUIT_CHORD &&
           (QUIT_CHORD >> press->code & 1);
}

static void press(app *a, const pp_event *event)
{
    const pp_button button = (pp_button)event->code;
    const bool select_quits = platform_now() < a->select_quits_until;
    a->select_quits_until = 0;
    if (completes_quit_chord(a, event) || (button == PP_SELECT && select_quits)) {
        app_act(a, ROW_QUIT);
    } else if (!plugin_listens(a)) {
        a->repeating = button;
        a->repeat_at = button <= PP_RIGHT ? platform_now() + REPEAT_DELAY : 0;
        press_in_launcher(a, button);
    } else if (button == PP_START) {
        app_open_dialog(a);
    } else {
        play_take(a->play, event);
    }
}

/* Nothing may start or end here, in the middle of a tick. Only releases reach the plugin. */
static void hear_during_work(app *a, const pp_event *event)
{
    const bool is_press = event->type == PP_EVENT_PRESS;
    if (event->type == PLATFORM_QUIT || (is_press && completes_quit_chord(a, event)))
        a->quit = QUIT_AFTER_WORK;
    if (a->quit == QUIT_AFTER_WORK || (is_press && event->code == PP_START) ||
        (event->type == PP_EVENT_KEY_DOWN && event->code == PP_KEY_ESCAPE))
        a->work = WORK_TO_STOP;
    if (event->type == PP_EVENT_RELEASE || event->type == PP_EVENT_KEY_UP ||
        event->type == PP_EVENT_AXIS || event->type == PP_EVENT_MOVE)
        play_take(a->play, event);
}

static void hear(void *user, const pp_event *event)
{
    app *a = user;
    if (app_is_done(a))
        return;
    if (event->type == PP_EVENT_MOVE) {
        a->pointer = (pp_vec){event->x, event->y};
        a->has_pointer = true;
    }
    if (a->work != NO_WORK)
        hear_during_work(a, event);
    else if (event->type == PP_EVENT_PRESS)
        press(a, event);
    else if (plugin_listens(a))
        play_take(a->play, event);
    else if (event->type == PP_EVENT_RELEASE && event->code == (int32_t)a->repeating)
        a->repeat_at = 0;
    else if (event->type == PP_EVENT_MOVE && app_has_dialog(a))
        a->needs_drawing |= dialog_point(&a->dialog, app_pointer_on_surface(a));
    else if (event->type == PP_EVENT_WHEEL && !app_has_dialog(a)) {
        menu_move(&a->menu, -event->y, false);
        a->needs_drawing = true;
    }
}

void app_begin_input(app *a)
{
    a->input = (input){.map = &a->settings.keys, .emit = hear, .user = a};
}

/* Returns whether the launcher has used the key up. */
static bool take_own_key(app *a, const pp_event *key)
{
    const bool is_new = !(key->modifiers & PP_REPEAT);
    if (key->code == PP_KEY_F11 || (key->code == PP_KEY_ENTER && (key->modifiers & PP_ALT))) {
        if (is_new)
            platform_set_full_screen(a->settings.full_screen = !a->settings.full_screen);
    } else if (key->code == PP_KEY_ESCAPE && (key->modifiers & PP_SHIFT) &&
               a->input.use == INPUT_TOOL) {
        /* Many keyboards have no Pause key. */
        app_open_dialog(a);
    } else if (app_has_dialog(a) && a->dialog.awaits_key && !key_is_start(key->code)) {
        if (is_new)
            dialog_take_key(&a->dialog, (pp_key)key->code);
    } else {
        /* A key that was used up would otherwise come back as a press when it repeats. */
        return !is_new && !input_key_is_down(&a->input, key->code);
    }
    a->needs_drawing = true;
    app_save_settings_soon(a);
    return true;
}

static void change_volume(app *a, int steps)
{
    settings *s = &a->settings;
    s->sound_volume = pp_clamp(s->sound_volume + steps * VOLUME_STEP, 0, 100);
    s->music_volume = pp_clamp(s->music_volume + steps * VOLUME_STEP, 0, 100);
    audio_set_volumes(s->sound_volume, s->music_volume);
    audio_play_cue(CUE_MOVE);
    a->needs_drawing = true;
    app_save_settings_soon(a);
}

static void pause_game(app *a)
{
    if (plugin_listens(a) && !a->play->run.session->info.is_tool &&
        !(developer && developer->workbench->is_in_use(a->play)))
        app_open_dialog(a);
}

static void take(app *a, const pp_event *raw)
{
    a->needs_drawing |= theme_follow_input(raw);
    if (app_is_playing(a) && a->play->on_bench &&
        developer->workbench->take(a->play, raw, app_has_dialog(a)))
        return;
    switch (raw->type) {
    case PLATFORM_QUIT: app_act(a, ROW_QUIT); break;
    case PLATFORM_REDRAW: a->needs_drawing = true; break;
    case PLATFORM_VOLUME: change_volume(a, raw->code); break;
    case PLATFORM_FOCUS:
        a->unfocused = !raw->code;
        if (a->unfocused)
            pause_game(a);
        break;
    case PLATFORM_UNPLUGGED:
        input_take(&a->input, raw);
        pause_game(a);
        break;
    default:
        if (raw->type != PP_EVENT_KEY_DOWN || !take_own_key(a, raw))
            input_take(&a->input, raw);
        break;
    }
}

bool app_poll_during_work(app *a)
{
    a->work = WORKING;
    for (pp_event raw; platform_poll(&raw);)
        input_take(&a->input, &raw);
    const bool is_to_stop = a->work == WORK_TO_STOP;
    a->work = NO_WORK;
    return is_to_stop;
}

void app_poll_input(app *a, uint64_t *wake)
{
    if (a->quit == QUIT_AFTER_WORK) {
        a->quit = QUIT_NOT_ASKED;
        app_act(a, ROW_QUIT);
    }
    for (pp_event raw; !app_is_done(a) && platform_poll(&raw);)
        take(a, &raw);
    if (a->repeat_at && !app_is_done(a) && platform_now() >= a->repeat_at) {
        a->repeat_at = platform_now() + REPEAT_INTERVAL;
        press_in_launcher(a, a->repeating);
    }
    if (a->repeat_at && a->repeat_at < *wake)
        *wake = a->repeat_at;
}
