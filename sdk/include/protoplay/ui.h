/* A small immediate-mode toolkit for tools (docs/tools.md). It allocates nothing, uses no floating
 * point and never calls the launcher. An editor gets its frame from document.h, which makes the
 * calls of the first section for it.
 *
 *     event:   pp_ui_event(ui, event);
 *     tick:    pp_ui_begin(ui, pp_screen_size(), pp_ui_scale());
 *              pp_ui_begin_panel(ui, "settings", (pp_rect){0, 0, 150, pp_ui_size(ui).y});
 *              if (pp_ui_button(ui, "Restart"))
 *                  restart(s);
 *              pp_ui_tip(ui, "Play from the start");
 *              pp_ui_end_panel(ui);
 *              pp_ui_end(ui);
 *     render:  pp_ui_draw(ui, canvas);
 *
 * Sizes are in units of `scale` pixels unless a comment says pixels. A widget is known by its label
 * and its container; labels may repeat. A label is not shown from "##" on, so "##size" shows none.
 * Strings are copied. A widget that takes a value returns true in each tick that it changes it. */
#ifndef PROTOPLAY_UI_H
#define PROTOPLAY_UI_H

#include "curve.h"
#include "keys.h"
#include "ui_state.h"

PPI_BEGIN_C

/* ---- Each tick. A zeroed pp_ui is ready for use. ---- */

/* Takes any event. Clicks and keys wait in a queue and each tick acts on one, so none is lost or
 * reordered however many arrive at once. */
void pp_ui_event(pp_ui *ui, const pp_event *event);

/* Widgets go between these. `screen` is in pixels. pp_ui_end returns false if a buffer was full
 * (PP_UI_MAX_...), in which case something was left out and pp_ui_draw says so on the screen. */
void pp_ui_begin(pp_ui *ui, pp_vec screen, int scale);
bool pp_ui_end(pp_ui *ui);

/* Draws the last tick's widgets over what is there, whatever the camera and clip. */
void pp_ui_draw(const pp_ui *ui, pp_canvas *canvas);

/* Text that the user copied or cut in this tick, for pp_set_clipboard; or NULL. */
const char *pp_ui_copied(const pp_ui *ui);

/* The screen in units, and whether it is as small as a handheld's. */
pp_vec pp_ui_size(const pp_ui *ui);
bool pp_ui_is_compact(const pp_ui *ui);

/* ---- Whose input is it? ---- */

/* Whether the pointer is on a container or is dragging a widget; and whether keys go to a text
 * field, a popup or a dialog. Input that the toolkit does not want is the tool's. */
bool pp_ui_wants_pointer(const pp_ui *ui);
bool pp_ui_wants_keys(const pp_ui *ui);

/* Whether a key went down, or repeated, with exactly these modifiers and was not wanted by the
 * toolkit. A letter goes by the user's layout, not by position. Ask after the widgets: one that has
 * the keyboard's focus takes Space, Enter and the arrows first. */
bool pp_ui_shortcut(pp_ui *ui, pp_key key, uint32_t modifiers);

/* The same for a pad's button. Directions repeat. */
bool pp_ui_pad_shortcut(pp_ui *ui, pp_button button);

/* The keys that move a view: 1 for plus, -1 for minus; and an arrow's direction, such as {0, -1}
 * for up. Zero if there was none. */
int pp_ui_zoom_shortcut(pp_ui *ui);
pp_vec pp_ui_arrow_shortcut(pp_ui *ui);

/* Whether a widget has changed its value so far in this tick. */
bool pp_ui_changed(const pp_ui *ui);

/* Whether a drag, a held key or typing is under way. Changes up to its end are one edit. */
bool pp_ui_is_editing(const pp_ui *ui);

/* After pp_ui_end: whether an edit ended in this tick, which is when to make a step of undo. */
bool pp_ui_edit_finished(const pp_ui *ui);

/* ---- Containers. Only popups and dialogs may begin inside another. ---- */

/* A column of widgets that scrolls when they do not fit. A later panel covers an earlier one. */
void pp_ui_begin_panel(pp_ui *ui, const char *name, pp_rect box);
void pp_ui_end_panel(pp_ui *ui);

/* One line of widgets, each as wide as it needs; pp_ui_row shares out what is left of the line.
 * The box is best PP_UI_BAR_HEIGHT high. */
void pp_ui_begin_bar(pp_ui *ui, const char *name, pp_rect box);
void pp_ui_end_bar(pp_ui *ui);

/* A window in the middle of the screen that takes all input, as high as its widgets. While *open
 * it returns true: then add the widgets and end it. Escape and B clear *open; with a NULL `open` it
 * always shows and they do nothing. A width of 0 is the default. A later one covers an earlier. */
bool pp_ui_begin_dialog(pp_ui *ui, const char *title, int width, bool *open);
void pp_ui_end_dialog(pp_ui *ui);

/* A dialog's last row. `labels` ends with NULL, and Enter chooses the first. Returns the index of
 * the one chosen, or -1. */
int pp_ui_dialog_buttons(pp_ui *ui, const char *const *labels);

/* A menu. Opening puts it under the last widget, or at the pointer if that was a view. It closes on
 * Escape, B, a click outside, or a choice of one of its items. Open it and begin it in the same
 * container; one is open at a time. While begin returns true, add its widgets and end it. */
void pp_ui_open_popup(pp_ui *ui, const char *name);
bool pp_ui_begin_popup(pp_ui *ui, const char *name, int width);
bool pp_ui_menu_item(pp_ui *ui, const char *label);
void pp_ui_end_popup(pp_ui *ui);

/* A line of text on a strip of its own: `left`, such as a file's name, then `message`. */
void pp_ui_status_line(pp_ui *ui, pp_rect box, const char *left, bool marked, const char *message);

/* What the pointer did in a view in this tick. The masks have the bit 1u << button for PP_MOUSE1,
 * PP_MOUSE2 and PP_MOUSE3. A drag that began in the view stays the view's wherever it goes. */
typedef struct pp_ui_input {
    pp_rect area;   /* the view, in pixels */
    pp_vec pointer; /* in pixels of the canvas */
    pp_vec moved;   /* since the last tick */
    bool hovered, double_clicked;
    uint32_t pressed, held, released;
    uint32_t modifiers; /* PP_SHIFT, PP_CTRL, PP_ALT */
    int wheel;          /* notches away from the user */
} pp_ui_input;

/* A part of the screen, under all containers, that the tool draws itself before pp_ui_draw. With a
 * pad, A on it gives a cursor: then A and X are the left and right buttons, L and R the wheel, and
 * B leaves. Curves, gradients and colours are worked the same way. */
pp_ui_input pp_ui_view(pp_ui *ui, const char *name, pp_rect box);

/* ---- Layout, and what applies to any widget ---- */

/* The next `count` widgets, at most 12, share a line. A width of 0, or NULL for all of them, is an
 * equal share of what the others leave. */
void pp_ui_row(pp_ui *ui, int count, const int *widths);

/* A thin line across a panel or a bar; and empty room, which may fill a place in a row. */
void pp_ui_separator(pp_ui *ui);
void pp_ui_space(pp_ui *ui, int size);

/* A heading that folds. Add its widgets only if it returns true. */
bool pp_ui_section(pp_ui *ui, const char *title, bool open_at_first);

/* Gives the last widget a tooltip. */
void pp_ui_tip(pp_ui *ui, const char *text);

/* Disables the widgets that follow, which show `reason` as their tooltip, until it is called with
 * NULL or their container ends. */
void pp_ui_disable(pp_ui *ui, const char *reason);

/* Gives the next widget the focus. A text field starts typing. */
void pp_ui_focus_next(pp_ui *ui);

/* ---- Widgets ---- */

typedef enum pp_ui_tone { PP_UI_PLAIN, PP_UI_QUIET, PP_UI_WARNING, PP_UI_ERROR } pp_ui_tone;

/* One line, cut to fit; and text that wraps to as many lines as it needs. */
void pp_ui_label(pp_ui *ui, const char *text);
void pp_ui_text(pp_ui *ui, const char *text, pp_ui_tone tone);

/* A canvas fitted to a height, on a chequerboard. It is not copied: keep it until the next tick.
 * True when clicked; keys and pads pass it by. */
bool pp_ui_picture(pp_ui *ui, const pp_canvas *picture, int height);

/* clang-format off */
typedef enum pp_ui_icon {
    PP_ICON_NONE, PP_ICON_NEW, PP_ICON_OPEN, PP_ICON_RECENT, PP_ICON_SAVE, PP_ICON_SAVE_AS,
    PP_ICON_UNDO, PP_ICON_REDO, PP_ICON_CLOSE, PP_ICON_PANEL, PP_ICON_EXPORT, PP_ICON_PLAY,
    PP_ICON_PAUSE, PP_ICON_STEP, PP_ICON_RESTART, PP_ICON_ADD, PP_ICON_REMOVE, PP_ICON_COPY,
    PP_ICON_UP, PP_ICON_DOWN, PP_ICON_LEFT, PP_ICON_RIGHT, PP_ICON_CHECK, PP_ICON_EYE,
    PP_ICON_DICE, PP_ICON_FIT, PP_ICON_GRID, PP_ICON_POINTER, PP_ICON_PENCIL, PP_ICON_LINK,
    PP_ICON_HANDHELD, PP_ICON_FOLDER, PP_ICON_HOME, PP_ICON_UNLINK, PP_ICON_CURVE, PP_ICON_TAG,
    PP_ICON_FLAG, PP_ICON_PERSON, PP_ICON_MOVE, PP_ICON_IMAGE, PP_ICON_WARNING
} pp_ui_icon;
/* clang-format on */

/* A button, with or without an icon. True when clicked. An icon button shows its label too if there
 * is room, and is drawn lit while `lit`, as a switch or the chosen tool. With only an icon it is
 * PP_UI_ICON_WIDTH wide. */
bool pp_ui_button(pp_ui *ui, const char *label);
bool pp_ui_icon_button(pp_ui *ui, pp_ui_icon icon, const char *label, bool lit);

/* An icon button with its tooltip. In a bar the label shows only on a screen of the usual width. */
bool pp_ui_tool_button(pp_ui *ui, pp_ui_icon icon, const char *label, bool lit, const char *tip);

/* One of a gallery. The picture is kept as for pp_ui_picture, and `tip` may be NULL. */
typedef struct pp_ui_tile {
    const pp_canvas *picture;
    const char *name, *tip;
} pp_ui_tile;

/* Pictures `height` high in rows of `columns`, each with a button under it. Returns the index of
 * the one chosen, or -1. */
int pp_ui_gallery(pp_ui *ui, const pp_ui_tile *tiles, int count, int columns, int height);

/* A box that a click ticks or clears. */
bool pp_ui_checkbox(pp_ui *ui, const char *label, bool *value);

/* One of several that share `value`; choosing it sets that to `option`. */
bool pp_ui_radio(pp_ui *ui, const char *label, int *value, int option);

/* One choice of several, as a row of tabs or as a list that drops down. Each list of names ends
 * with NULL. */
bool pp_ui_tabs(pp_ui *ui, const char *name, int *chosen, const char *const *names);
bool pp_ui_dropdown(pp_ui *ui, const char *label, int *chosen, const char *const *names);

/* Gives the text of an item. It is asked only for those that show, and may use pp_format. */
typedef const char *pp_ui_item_text(const void *user, int index);

typedef struct pp_ui_items {
    int count;
    const char *const *names; /* either `count` names, */
    pp_ui_item_text *text;    /* or a function */
    const void *user;
    int rows;     /* how many show at once; default 5 */
    bool folders; /* the items are files, and a name that ends in '/' is a folder */
} pp_ui_items;

typedef enum pp_ui_list_result {
    PP_LIST_IDLE,
    PP_LIST_SELECTED, /* *selected changed */
    PP_LIST_OPENED    /* it got a double click, Enter or A */
} pp_ui_list_result;

/* A box of items that scrolls. *selected is -1 for none. */
pp_ui_list_result pp_ui_list(pp_ui *ui, const char *name, int *selected, const pp_ui_items *items);

/* In the value's own type: pp_fixed for pp_ui_slider, whole numbers for pp_ui_slider_int. */
typedef struct pp_ui_range {
    int32_t low, high;   /* the ends of the track */
    int32_t step;        /* values are dragged to multiples of it; by default it suits the range */
    int32_t least, most; /* how far a typed value may go; by default `low` and `high` */
    const char *unit;    /* shown after the value */
    bool curved;         /* finer near zero, for a wide range */
} pp_ui_range;

/* A slider for a pp_fixed, or for a whole number. Drag it (with Shift, finely), or click its number
 * and type one, as 1.5 or 1,5, with up to three decimals. A value that is out of range is shown as
 * it is until the user changes it. */
bool pp_ui_slider(pp_ui *ui, const char *label, pp_fixed *value, const pp_ui_range *range);
bool pp_ui_slider_int(pp_ui *ui, const char *label, int32_t *value, const pp_ui_range *range);

/* Zero means the default in every field. */
typedef struct pp_ui_field_options {
    const char *hint;    /* shown while the text is empty */
    const char *mistake; /* what is wrong with the text: shown under it, and it turns red */
    int mistake_at;      /* the byte where that starts, */
    int mistake_length;  /* and how many to underline; default none */
    int lines;           /* with more than one, Enter starts a new line */
    int max_lines;       /* if set, the text wraps, and the field grows to so many and scrolls */
    bool dims_comments;  /* from a # to the end of its line */
} pp_ui_field_options;

/* Edits UTF-8 in place, as it is typed; Escape brings back what it was. `capacity` counts the final
 * zero, and at most PP_UI_MAX_FIELD of it is used. `options` may be NULL. Without a keyboard, one
 * appears on the screen. */
bool pp_ui_field(pp_ui *ui, const char *label, char *text, size_t capacity,
                 const pp_ui_field_options *options);

/* A swatch that opens a colour picker. */
bool pp_ui_color(pp_ui *ui, const char *label, pp_color *color, bool has_alpha);

/* Editors for a curve and for a gradient. Click to add a point or a stop, drag to move it, and
 * right-click or press Delete to remove it. A curve is shown and edited from `low` to `high`. */
bool pp_ui_curve(pp_ui *ui, const char *label, pp_curve *curve, pp_fixed low, pp_fixed high);
bool pp_ui_gradient(pp_ui *ui, const char *label, pp_gradient *gradient, bool has_alpha);

PPI_END_C

#endif
