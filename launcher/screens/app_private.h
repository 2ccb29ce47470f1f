/* What the app's files share. */
#ifndef SCREENS_APP_PRIVATE_H
#define SCREENS_APP_PRIVATE_H

#include "app.h"
#include "dialog.h"
#include "input.h"
#include "menu.h"
#include "play.h"
#include "prompts.h"
#include "workbench_tools.h"

/* A dialog may lie over any of these. */
typedef enum app_state {
    APP_AT_MENU,
    APP_PLAYING,
    APP_STOPPED,  /* a play has ended; if it did so badly, a notice asks where to go */
    APP_AWAITING, /* under `dev`: nothing plays until the workbench has seen a new file */
    APP_DONE
} app_state;

/* How far the user's wish to quit has got. */
typedef enum quit_stage {
    QUIT_NOT_ASKED,
    QUIT_AFTER_WORK,  /* it came in the middle of a long tick, which has to end first */
    QUIT_AFTER_ANSWER /* a tool has refused to close, to ask about unsaved work */
} quit_stage;

typedef enum work_stage { NO_WORK, WORKING, WORK_TO_STOP } work_stage;

struct app {
    app_state state;
    settings settings;
    input input;
    menu menu;
    play plays[2]; /* the second is for a plugin that a tool has launched */
    play *play;    /* the one that is playing, or last did */
    dialog dialog;

    options direct_options, launched_options;
    char launched_id[64], way_back_to_tool[128];
    bool screen_open, has_menu, unfocused, needs_drawing, has_pointer;
    bool row_awaits_tick; /* see app_rows.c */
    int status;

    work_stage work; /* see app_poll_during_work */
    quit_stage quit;
    int refusals_seen; /* one more is a tool's way to say that the user has thought better */
    uint64_t save_settings_at; /* or 0 */

    pp_canvas surface; /* what the launcher's own screens are drawn on */
    pp_vec pointer;    /* in screen pixels */
    pp_button repeating;
    uint64_t repeat_at; /* or 0 */
};

static inline bool app_is_playing(const app *a) { return a->state == APP_PLAYING; }
static inline bool app_is_done(const app *a) { return a->state == APP_DONE; }
static inline bool app_has_dialog(const app *a) { return a->dialog.page != PAGE_NONE; }

/* app.c */
bool app_open_screen(app *a, pp_error *error);
void app_show_menu(app *a);
void app_save_settings_soon(app *a);

/* app_play.c */
void app_launch(app *a);
void app_launch_chosen(app *a);
void app_launch_for_tool(app *a);
void app_follow_plugin_info(app *a);
void app_open_dialog(app *a);
void app_act(app *a, row_kind action);

/* Returns whether it ended well. If not, and someone is watching, a notice says why. */
bool app_end_play(app *a);

/* Ends it, and goes back to where it was started from, unless the program is to quit. */
void app_leave_play(app *a, bool quit);

/* Also a tool that waits for it, without asking. */
void app_end_all_play(app *a);

/* app_rows.c: has the dialog show a game's own rows; uses the chosen one; and, when the dialog or
 * the play is about to end, runs the tick that such input is for. */
void app_show_rows(app *a);
void app_use_row(app *a);
void app_finish_rows(app *a);

/* app_input.c */
void app_begin_input(app *a);
void app_poll_input(app *a, uint64_t *wake);

/* Takes the input while a plugin reports progress. Returns whether the user wants it stopped. */
bool app_poll_during_work(app *a);

/* Tells the input what is listening now. */
void app_route_input(app *a);

/* Has prompts name the keys of the game that is playing, or else is chosen at the menu. */
void app_follow_keys(app *a);

/* app_view.c */
void app_draw(app *a);
void app_draw_progress(app *a, const char *label, int percent);

/* The pointer in the pixels of `surface`. */
pp_vec app_pointer_on_surface(const app *a);

#endif
