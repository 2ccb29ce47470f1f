/* Sends each input to the screen that it is for. */
#include "app_private.h"

#include "sound/audio.h"

enum {
    REPEAT_DELAY = 350000, /* microseconds */
    REPEAT_INTERVAL = 90000,
    VOLUME_STEP = 10,
    QUIT_CHORD = 1 << PP_L | 1 << PP_R | 1 << PP_START,
};

static bool plugin_listens(const app *a) { return app_is_playing(a) && !app_has_dialog(a); }

static const plugin_info *playing_info(const app *a)
{
    return app_is_playing(a) ? &a->play->run.session->info : NULL;
}

void app_follow_keys(app *a)
{
    const plugin_info *game =
        a->state == APP_AT_MENU ? menu_chosen_info(&a->menu) : playing_info(a);
    prompts_follow_game(game, settings_keys(&a->settings, game));
}

static input_use use_of(const plugin_info *info)
{
    if (info->is_tool)
        return INPUT_TOOL;
    return info->wants_escape ? INPUT_GAME_WITH_ESCAPE : INPUT_GAME;
}

void app_route_input(app *a)
{
    a->input.map = settings_keys(&a->settings, playing_info(a));
    app_follow_keys(a);
    const plugin_info *info = plugin_listens(a) ? &a->play->run.session->info : NULL;
    if (info)
        input_set_use(&a->input, use_of(info), info->players);
    else
        input_set_use(&a->input, INPUT_MENU, 1);
    platform_set_input_use(info && info->wants_keys, info && info->is_tool);
    a->repeat_at = 0;
}

static void press_in_launcher(app *a, pp_button button)
{
    button = prompts_meaning_in_lists(button);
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
    if (completes_quit_chord(a, event)) {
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
    prompts_begin(&a->input);
}

/* Where Escape is the plugin's, Shift+Escape stands in for Pause, which many keyboards lack. A game
 * that has crashed under the workbench has no more use for it. */
static bool escape_pauses(const app *a, const pp_event *key)
{
    if (a->input.use == INPUT_GAME_WITH_ESCAPE && a->play->run.session->status == SESSION_CRASHED)
        return true;
    return (key->modifiers & PP_SHIFT) &&
           (a->input.use == INPUT_TOOL || a->input.use == INPUT_GAME_WITH_ESCAPE);
}

/* Returns whether the launcher has used the key up. */
static bool take_own_key(app *a, const pp_event *key)
{
    const bool is_new = !(key->modifiers & PP_REPEAT);
    if (key->code == PP_KEY_F11 || (key->code == PP_KEY_ENTER && (key->modifiers & PP_ALT))) {
        if (is_new)
            platform_set_full_screen(a->settings.full_screen = !a->settings.full_screen);
    } else if (key->code == PP_KEY_ESCAPE && is_new && plugin_listens(a) && escape_pauses(a, key)) {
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
    a->needs_drawing |= prompts_follow_input(raw);
    if (app_is_playing(a) && a->play->on_bench &&
        developer->workbench->take(a->play, raw, app_has_dialog(a)))
        return;
    switch (raw->type) {
    case PLATFORM_QUIT: app_act(a, ROW_QUIT); break;
    case PLATFORM_REDRAW: a->needs_drawing = true; break;
    case PLATFORM_VOLUME: change_volume(a, raw->code); break;
    case PLATFORM_FOCUS:
        a->unfocused = !raw->code;
        if (a->unfocused) {
            pause_game(a);
            settings_save(&a->settings); /* a hidden page may get no other turn */
        }
        break;
    case PLATFORM_FULL_SCREEN:
        a->settings.full_screen = raw->code;
        a->needs_drawing = true;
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
