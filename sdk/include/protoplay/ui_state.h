/* The toolkit's capacities, and its state. The state is declared only so that a pp_ui needs no
 * allocation: use it through ui.h, since its fields change from release to release. */
#ifndef PROTOPLAY_UI_STATE_H
#define PROTOPLAY_UI_STATE_H

#include "canvas.h"

PPI_BEGIN_C

/* For one tick. What is scrolled out of sight takes no commands and no text. */
#define PP_UI_MAX_COMMANDS 2048
#define PP_UI_MAX_TEXT 16384
#define PP_UI_MAX_WIDGETS 384
#define PP_UI_MAX_CONTAINERS 16

/* Clicks and keys that wait their turn, and the bytes of one text field or one paste. */
#define PP_UI_MAX_EVENTS 256
#define PP_UI_MAX_FIELD 4096

#define PP_UI_BAR_HEIGHT 20
#define PP_UI_STATUS_HEIGHT 14
#define PP_UI_ICON_WIDTH 17

typedef struct ppi_ui_box {
    int16_t x, y, width, height;
} ppi_ui_box;

typedef struct ppi_ui_command {
    uint8_t kind, layer, style;
    ppi_ui_box box, clip;
    pp_color color;
    uint32_t data; /* a second colour, or an offset into `text` */
} ppi_ui_command;

typedef struct ppi_ui_action {
    uint8_t type, modifiers;
    uint16_t length; /* of its text */
    int32_t code;
    uint32_t character, tick;
    pp_vec pointer;
} ppi_ui_action;

typedef struct ppi_ui_widget {
    uint32_t id, container;
    ppi_ui_box box;
    uint8_t layer, flags;
} ppi_ui_widget;

typedef struct ppi_ui_region {
    uint32_t id;
    pp_rect box;
    int layer;
} ppi_ui_region;

/* What a widget or a container keeps from tick to tick. */
typedef struct ppi_ui_memory {
    uint32_t id, last_used;
    int32_t scroll, size, choice;
    bool is_fresh; /* it was not there in the last tick */
} ppi_ui_memory;

typedef struct ppi_ui_container {
    uint32_t id;
    int kind, layer, scroll;
    pp_rect box, clip, inner;
    pp_vec next;
    int row_count, row_index, row_height, row_widths[12];
    bool disabled, is_hidden, *open;
    uint32_t last_id;
    pp_rect last_box, last_cell;
} ppi_ui_container;

typedef struct pp_ui {
    /* Private from here on. */
    uint32_t tick;
    int scale;
    pp_vec screen, size;
    bool overflowed;

    struct {
        ppi_ui_action actions[PP_UI_MAX_EVENTS];
        int first, count, text_length, pause_ticks, held_key;
        uint32_t modifiers;
        pp_vec pointer;
        bool pointer_moved, overflowed;
        char text[2 * PP_UI_MAX_FIELD];
    } queue;

    struct {
        pp_vec pointer, moved, last_click;
        uint32_t pressed, held, released, modifiers, character, last_click_tick;
        int wheel, key, button, move, clicks;
        uint32_t directions; /* of the pad, held */
        int direction_ticks;
        bool has_pointer, uses_pad, has_keyboard, accept, back, commit, repeats;
        char text[PP_UI_MAX_FIELD];
    } input;

    struct {
        uint32_t id, container, by_layer[16];
        int index;
        bool shows, moved, arrived, goes_to_next;
    } focus;

    uint32_t active, steered, hovered_region, popup;
    bool active_seen, active_is_view, steered_seen, popup_seen;
    int modal_layer, next_modal_layer, dialog_count;
    pp_rect steering_box, popup_anchor;
    pp_vec drag_from;
    int32_t drag_value;
    bool dragged, changed, uncommitted, finished, adjusting;

    struct {
        int32_t hue, saturation, brightness;
        pp_color color; /* that those three stand for */
        char hex[12];
    } picker;

    struct {
        uint32_t id, moved_tick;
        pp_rect box, caret_box;
        int caret, anchor, wrap;
        pp_vec scroll, screen_key;
        bool seen, many_lines, copied, shifted, can_restore;
        char number[32], before[PP_UI_MAX_FIELD], clipboard[PP_UI_MAX_FIELD];
    } typing;

    struct {
        uint32_t id, candidate;
        int ticks;
        pp_rect box;
        char text[256], reason[256];
    } tip;

    ppi_ui_container containers[8]; /* the first stands for the screen */
    int depth, too_deep;
    ppi_ui_region regions[PP_UI_MAX_CONTAINERS];
    ppi_ui_widget widgets[PP_UI_MAX_WIDGETS];
    ppi_ui_memory memories[192];
    ppi_ui_command commands[PP_UI_MAX_COMMANDS];
    char text[PP_UI_MAX_TEXT];
    int region_count, widget_count, command_count, text_length;
} pp_ui;

PPI_END_C

#endif
