/* The launcher's panel of rows: the pause menu, the options, key remapping, and notices. */
#ifndef SCREENS_DIALOG_H
#define SCREENS_DIALOG_H

#include "formats/pause_rows.h"
#include "formats/settings.h"

#include <protoplay/canvas.h>

typedef enum dialog_page {
    PAGE_NONE,
    PAGE_MAIN,
    PAGE_CONTROLS,
    PAGE_KEYS,
    PAGE_NOTICE
} dialog_page;

typedef enum row_kind {
    ROW_NOTHING,
    /* These are for the app to act on. */
    ROW_RESUME,
    ROW_RESTART,
    ROW_LEAVE,
    ROW_QUIT,
    ROW_GAME, /* one of the game's own: see dialog_game_event */
    /* These the dialog deals with. */
    ROW_CONTROLS,
    ROW_KEYS,
    ROW_BACK,
    ROW_SOUND,
    ROW_MUSIC,
    ROW_FULL_SCREEN,
    ROW_LAYOUT,
    ROW_RESET_KEYS,
    ROW_BUTTON
} row_kind;

typedef struct dialog_row {
    row_kind kind;
    const char *label;
    pp_button button;     /* of a ROW_BUTTON */
    const pause_row *own; /* of a ROW_GAME */
    pp_rect box;          /* where it was last drawn */
} dialog_row;

enum { MAX_DIALOG_ROWS = 16 };

typedef struct dialog {
    dialog_page page;
    settings *settings;
    const plugin_info *plugin; /* the one that is paused, or NULL at the menu */
    const char *way_back; /* the label of ROW_LEAVE, or NULL if there is nothing to go back to */
    char title[128];
    pp_error text;
    dialog_row rows[MAX_DIALOG_ROWS];
    int count, chosen;
    pause_rows game_rows;
    int game_steps; /* by which a choice among them was last moved */
    key_layout layout;
    bool awaits_key;
    uint64_t deaf_until; /* a notice has no rows at first, or a key meant for the game would choose
                            one */
} dialog;

void dialog_open(dialog *d, settings *s, const plugin_info *plugin, const char *way_back);

/* Shows a game's own rows in the pause menu, in place of those that it had. */
void dialog_set_game_rows(dialog *d, const pause_rows *rows);

/* The EVENT_ROW for the ROW_GAME that dialog_press has just returned. Its text is the dialog's. */
pp_event dialog_game_event(const dialog *d);

/* Says what went wrong, and offers the way back (ROW_LEAVE), another try (ROW_RESTART) or to quit.
 */
void dialog_open_notice(dialog *d, const char *title, const char *text, const char *way_back);

/* Each returns a row for the app to act on, or ROW_NOTHING. `pointer` is in the canvas's pixels. */
row_kind dialog_press(dialog *d, pp_button button, pp_vec pointer);

/* Returns whether the choice moved. */
bool dialog_point(dialog *d, pp_vec pointer);

/* Returns whether its rows have just appeared, and lowers *wake to when they will. */
bool dialog_update(dialog *d, uint64_t *wake);

/* Binds a key while `awaits_key`. */
void dialog_take_key(dialog *d, pp_key key);

/* dialog_view.c: draws it over what is on the canvas. */
void dialog_draw(dialog *d, pp_canvas *canvas);

/* Where a volume row has its bar. */
pp_rect dialog_meter_box(const dialog_row *row);

#endif
