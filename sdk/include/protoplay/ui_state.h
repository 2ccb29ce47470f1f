/* The toolkit's capacities, and its state. The state is declared only so that a pp_ui needs no
 * allocation: use it through ui.h, since its fields change from release to release. */
#ifndef PROTOPLAY_UI_STATE_H
#define PROTOPLAY_UI_STATE_H

#include "canvas.h"

PP_BEGIN_C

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
} ppi_ui_memory;

typedef struct ppi_ui_container {
    uint32_t id;
    int kind, layer, commands_before;
    pp_rect box, clip, inner;
    pp_vec next;
    int row_count, row_index, row_height, row_widths[12];
    bool disabled;
    ppi_ui_widget last;
} ppi_ui_container;

typedef struct pp_ui {
    uint32_t tick;
    int scale;
    pp_vec screen, size;
    bool overflowed, lost_input;

    struct {
        ppi_ui_action actions[PP_UI_MAX_EVENTS];
        int first, count, text_length, pause_ticks;
        uint32_t modifiers;
        pp_vec pointer;
        char text[2 * PP_UI_MAX_FIELD];
    } queue;

    struct {
        pp_vec pointer, moved, last_click;
        uint32_t pressed, held, released, modifiers, character, last_click_tick;
        int wheel, key, button, move, clicks;
        uint32_t directions; /* of the pad, held */
        int direction_ticks, held_key;
        bool has_pointer, uses_pad, has_keyboard, accept, back, commit;
        char text[PP_UI_MAX_FIELD];
    } input;

    uint32_t focus, active, steered, hovered_region, popup;
    bool focus_shows, focus_moved, focus_next, active_seen, popup_seen;
    int focus_index, modal_layer, dialog_count;
    uint32_t focus_container, top_modal, focus_under[16];
    pp_rect steering_box, popup_anchor;
    pp_vec drag_from;
    int64_t drag_value;
    bool dragged, changed, uncommitted, finished, adjusting;
    int32_t hue, saturation, brightness;
    pp_color picked;

    struct {
        uint32_t id;
        pp_rect box;
        int caret, anchor, key_page;
        pp_vec scroll;
        uint32_t moved_tick;
        bool seen, is_number, many_lines, copied, shifted, cancelled;
        char number[32], before[PP_UI_MAX_FIELD], clipboard[PP_UI_MAX_FIELD], shown[128];
        int shown_caret, key, typed;
    } typing;

    struct {
        uint32_t id, candidate;
        int ticks;
        pp_rect box;
        char text[256], reason[256];
    } tip;

    ppi_ui_container containers[5]; /* the first stands for the screen */
    int depth;
    ppi_ui_region regions[PP_UI_MAX_CONTAINERS];
    ppi_ui_widget widgets[PP_UI_MAX_WIDGETS];
    ppi_ui_memory memories[192];
    ppi_ui_command commands[PP_UI_MAX_COMMANDS];
    char text[PP_UI_MAX_TEXT];
    int region_count, widget_count, command_count, text_length;
} pp_ui;

PP_END_C

#endif
