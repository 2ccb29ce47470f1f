/* What the toolkit's files share. Boxes are in units unless they are called pixels. Not public. */
#ifndef PPI_TOOLKIT_H
#define PPI_TOOLKIT_H

#include <protoplay/format.h>
#include <protoplay/palette.h>
#include <protoplay/text.h>
#include <protoplay/ui.h>

#include <string.h>

/* ---- The look ---- */

enum { PPI_ROW = 14, PPI_GAP = 2, PPI_PADDING = 4, PPI_ICON_SIZE = 9, PPI_SCROLL_BAR = 7 };

#define PPI_PANEL_COLOR PP_NIGHT
#define PPI_BAR_COLOR 0xff221c37u
#define PPI_WELL_COLOR PP_INK
#define PPI_HOVERED_WELL_COLOR 0xff201a33u
#define PPI_HEADING_COLOR 0xff373252u
#define PPI_HOVERED_COLOR 0xff565272u
#define PPI_FILL_COLOR 0xff2a4c9au
#define PPI_CHOSEN_COLOR PP_BLUE
#define PPI_HOVERED_CHOSEN_COLOR 0xff3d7ad6u
#define PPI_FOCUS_COLOR PP_YELLOW

/* Dialogs take two layers each from the first of theirs: their own, and their popup's. */
enum {
    PPI_LAYER_VIEW,
    PPI_LAYER_PANEL,
    PPI_LAYER_POPUP,
    PPI_LAYER_DIALOG,
    PPI_LAYER_KEYBOARD = 14,
    PPI_LAYER_TIP
};

static inline pp_rect ppi_inset(pp_rect box, int x, int y)
{
    return (pp_rect){box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y};
}

/* Takes a strip off a box and returns it. */
static inline pp_rect ppi_cut_left(pp_rect *box, int width)
{
    box->x += width;
    box->width -= width;
    return (pp_rect){box->x - width, box->y, width, box->height};
}

static inline pp_rect ppi_cut_right(pp_rect *box, int width)
{
    box->width -= width;
    return (pp_rect){box->x + box->width, box->y, width, box->height};
}

static inline pp_rect ppi_ui_pixels(const pp_ui *ui, pp_rect box)
{
    const int scale = ui->scale;
    return (pp_rect){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
}

static inline bool ppi_ui_points_at(const pp_ui *ui, pp_rect box)
{
    return ui->input.has_pointer && pp_point_in_rect(ui->input.pointer, ppi_ui_pixels(ui, box));
}

/* ---- Recording commands: paint.c. Drawing them: render.c. ---- */

typedef enum ppi_ui_shape {
    PPI_FILL,    /* style: the corners' radius in pixels */
    PPI_OUTLINE, /* one unit wide */
    PPI_TEXT,    /* style: bold */
    PPI_ICON,    /* style: which */
    PPI_RAMP,    /* from `color` at the left to `data` at the right */
    PPI_SHADES,  /* of the hue `color`, paler to the left and darker downwards */
    PPI_CHEQUERS,
    PPI_SLOPE,  /* the box holds two points; filled down to the row `data` */
    PPI_PICTURE /* the text at `data` holds a pp_canvas */
} ppi_ui_shape;

/* Adds a command for a box of pixels. Returns NULL if it cannot show or there is no room. */
ppi_ui_command *ppi_ui_record(pp_ui *ui, ppi_ui_shape shape, pp_rect pixels, pp_color color);

void ppi_ui_fill(pp_ui *ui, pp_rect box, int radius, pp_color color);
void ppi_ui_outline(pp_ui *ui, pp_rect box, pp_color color);
void ppi_ui_ramp(pp_ui *ui, pp_rect pixels, pp_color from, pp_color to);
void ppi_ui_icon(pp_ui *ui, pp_ui_icon icon, pp_rect box, pp_color color);

/* A round handle about a pixel. */
void ppi_ui_knob(pp_ui *ui, pp_vec pixel, int radius, pp_color rim, pp_color color);

/* A button's face with its shaded lower edge; and a window with its shadow. */
void ppi_ui_face(pp_ui *ui, pp_rect box, pp_color color, bool is_down);
void ppi_ui_window(pp_ui *ui, pp_rect box);

/* Part of a string. */
typedef struct ppi_span {
    const char *start, *end;
} ppi_span;

ppi_span ppi_whole(const char *text);
ppi_span ppi_shown(const char *label);
int ppi_span_width(ppi_span text);

/* One line in the middle of the box's height, cut to its width. The style is a pp_align, and: */
enum { PPI_BOLD = 4 };
void ppi_ui_write(pp_ui *ui, ppi_span text, pp_rect box, pp_color color, int style);

/* Lines from the box's top, wrapped at its width. */
void ppi_ui_write_lines(pp_ui *ui, const char *text, pp_rect box, pp_color color);

void ppi_draw_icon(pp_canvas *canvas, pp_ui_icon icon, pp_vec at, int scale, pp_color color);

/* ---- Input: input.c ---- */

enum { PPI_NO_BUTTON = -1, PPI_LEFT_CLICK = 1 << PP_MOUSE1, PPI_RIGHT_CLICK = 1 << PP_MOUSE2 };

void ppi_ui_take_input(pp_ui *ui);

/* Uses up this tick's key, text or pad button. */
void ppi_ui_consume(pp_ui *ui);

/* Holds input back until whatever the last of it opened or closed has been laid out. */
void ppi_ui_settle(pp_ui *ui);

/* -1, 0 or 1: this tick's arrow key or direction along one axis, which is then used up. */
int ppi_ui_take_across(pp_ui *ui);

/* Whether this tick's key is a letter's, by the user's layout. */
bool ppi_ui_key_is(const pp_ui *ui, pp_key key);

bool ppi_ui_needs_screen_keyboard(const pp_ui *ui);

/* ---- Containers and layout: layout.c ---- */

enum { PPI_SCREEN, PPI_PANEL, PPI_BAR, PPI_DIALOG, PPI_POPUP, PPI_OVERLAY };

static inline ppi_ui_container *ppi_ui_top(pp_ui *ui) { return &ui->containers[ui->depth]; }

uint32_t ppi_ui_id(uint32_t parent, const char *name);
ppi_ui_memory *ppi_ui_memory_of(pp_ui *ui, uint32_t id);

/* All but an overlay also take the pointer. */
ppi_ui_container *ppi_ui_push(pp_ui *ui, int kind, uint32_t id, pp_rect box, int layer);
void ppi_ui_pop(pp_ui *ui);

/* Lays the top container's widgets out in a column that scrolls within `area`. */
void ppi_ui_begin_column(pp_ui *ui, pp_rect area, int left, int right, int top_padding);
void ppi_ui_end_column(pp_ui *ui);

/* Draws and works a scroll bar at the right of `area`, if `content` is higher than that. */
void ppi_ui_scroll_bar(pp_ui *ui, ppi_ui_memory *memory, pp_rect area, int content);

/* The next widget's place. The width matters only in a bar. */
pp_rect ppi_ui_cell(pp_ui *ui, int width, int height);

/* The same with the label drawn at its left; returns the rest. */
pp_rect ppi_ui_labelled_cell(pp_ui *ui, const char *label, int width, int height);

/* ---- Controls and the focus: focus.c ---- */

enum {
    PPI_ADJUSTS = 1,    /* left and right are its own */
    PPI_NO_FOCUS = 2,   /* only the pointer works it */
    PPI_NO_RING = 4,    /* it shows the focus in its own way */
    PPI_STEERS = 8,     /* it takes all three buttons, and A on it gives a cursor */
    PPI_PREFERRED = 16, /* its window's focus starts on it */
    PPI_DISABLED = 32,
    PPI_IS_VIEW = 64,
    PPI_IN_A_BAR = 128
};

typedef struct ppi_control {
    uint32_t id;
    pp_rect box;
    bool hovered, focused;
    bool pressed;   /* a button went down on it in this tick */
    bool dragging;  /* from then up to and including the tick of its release */
    bool activated; /* by a click, or by Enter, Space or A */
} ppi_control;

ppi_control ppi_ui_control(pp_ui *ui, const char *label, pp_rect box, int flags);

/* Whether the top container takes input, and whether the pointer is on this part of it. */
bool ppi_ui_is_live(const pp_ui *ui);
bool ppi_ui_hovers(const pp_ui *ui, pp_rect box);

/* Notes a change of a widget's value, if there was one, and passes that on. */
bool ppi_ui_report(pp_ui *ui, bool changed);

/* At the tick's end: keeps the focus on something that exists, and moves it as the input says. */
void ppi_ui_update_focus(pp_ui *ui);

/* ---- Popups: windows.c ---- */

void ppi_ui_open_popup(pp_ui *ui, uint32_t id);
bool ppi_ui_begin_popup(pp_ui *ui, uint32_t id, int width);
bool ppi_ui_menu_item(pp_ui *ui, const char *label, bool is_chosen);

/* A button with more choices than pp_ui_icon_button has. */
bool ppi_ui_button(pp_ui *ui, pp_ui_icon icon, const char *label, bool lit, int flags);

/* ---- Typing: typing.c, field.c, keyboard.c ---- */

typedef enum ppi_typing_result { PPI_TYPING, PPI_ENTERED, PPI_CANCELLED } ppi_typing_result;

/* Starts with all of the text selected. */
void ppi_ui_start_typing(pp_ui *ui, uint32_t id, const char *text, bool many_lines);

/* Applies this tick's keys. Unless the result is PPI_TYPING, typing has ended. */
ppi_typing_result ppi_ui_type(pp_ui *ui, char *text, int capacity, bool *changed);

void ppi_ui_select_word(pp_ui *ui, const char *text);

/* rows.c. `wrap` is a width, or 0 for a row to each line. The last row ends at the zero. */
typedef struct ppi_row {
    int start, end, index, indent;
} ppi_row;

ppi_row ppi_nth_row(const char *text, int index, int wrap); /* or the last */
ppi_row ppi_next_row(const char *text, ppi_row row, int wrap);
ppi_row ppi_row_holding(const char *text, int offset, int wrap);

/* From a place in a row to its distance from the left, and back to the nearest place. */
int ppi_x_in_row(const char *text, ppi_row row, int offset);
int ppi_offset_in_row(const char *text, ppi_row row, int x);

int ppi_line_start(const char *text, int offset);
int ppi_line_end(const char *text, int offset);

/* Works and draws a field that is being typed in. */
ppi_typing_result ppi_ui_edit_box(pp_ui *ui, const ppi_control *control, char *text, int capacity,
                                  const pp_ui_field_options *options, bool *changed);

/* Shows the keyboard, and turns a press of one of its keys into this tick's key or text. */
void ppi_ui_screen_keyboard(pp_ui *ui);

/* A colour on a chequerboard. */
void ppi_ui_swatch(pp_ui *ui, pp_rect box, pp_color color);

#endif
