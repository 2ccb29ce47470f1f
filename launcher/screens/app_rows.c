/* Between the pause menu and a game's own rows in it.
 *
 * The game hears of a row at once, so that the menu and the picture behind it show what comes of
 * that. To a replay it is input for the next tick, and a snapshot taken before that tick would have
 * it twice. So that tick runs as the menu closes, and the workbench waits until then. */
#include "app_private.h"

void app_show_rows(app *a)
{
    if (!app_is_playing(a) || !app_has_dialog(a))
        return;
    const run *r = &a->play->run;
    static const pause_rows none;
    const bool is_played = r->session->status == SESSION_READY && !run_is_replaying(r);
    if (is_played && (!session_list_rows(r->session) || r->session->quit))
        app_act(a, ROW_RESUME);
    else
        dialog_set_game_rows(&a->dialog, is_played ? &r->session->rows : &none);
}

void app_use_row(app *a)
{
    const pp_event use = dialog_game_event(&a->dialog);
    session *s = a->play->run.session;
    play_take(a->play, &use);
    a->row_awaits_tick = true;
    if (session_deliver(s)) {
        session_save(s);
        play_render(a->play);
    }
    if (!session_wait(s) || use.code)
        app_act(a, ROW_RESUME);
    else
        app_show_rows(a);
}

void app_finish_rows(app *a)
{
    if (a->row_awaits_tick && a->play->run.session->status == SESSION_READY &&
        !play_has_ended(a->play))
        play_tick(a->play);
    a->row_awaits_tick = false;
}
