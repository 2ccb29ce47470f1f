/* A panel of 156 x 200 units at scale 2 beside a view, and a user to work it. Its widgets start at
 * x = 5, are 143 wide, and one line of them follows another every 16 units from y = 4. */
#ifndef TEST_UI_STAGE_H
#define TEST_UI_STAGE_H

#include "support/check.h"

#include <protoplay.h>

enum { SCALE = 2, LEFT = 5, WIDTH = 143, RIGHT = LEFT + WIDTH - 1 };

static struct {
    pp_ui ui;
    void (*widgets)(pp_ui *), (*after)(pp_ui *);
    pp_ui_input view;
    pp_vec dragged;
    int finished_edits;
    char copied[PP_UI_MAX_FIELD];
} stage;

static inline int line(int index) { return 4 + 16 * index + 7; }

static inline void ticks(int count)
{
    pp_ui *ui = &stage.ui;
    for (int i = 0; i < count; i++) {
        pp_ui_begin(ui, (pp_vec){480 * SCALE, 360 * SCALE}, SCALE);
        pp_ui_begin_panel(ui, "panel", (pp_rect){0, 0, 156, 200});
        stage.widgets(ui);
        pp_ui_end_panel(ui);
        stage.view = pp_ui_view(ui, "view", (pp_rect){156, 0, 324, 360});
        if (stage.view.held)
            stage.dragged = pp_vec_add(stage.dragged, stage.view.moved);
        if (stage.after)
            stage.after(ui);
        assert_true(pp_ui_end(ui));
        stage.finished_edits += pp_ui_edit_finished(ui);
        if (pp_ui_copied(ui))
            pp_copy_text(stage.copied, sizeof stage.copied, pp_ui_copied(ui));
    }
}

static inline void show(void (*widgets)(pp_ui *), void (*after)(pp_ui *))
{
    memset(&stage, 0, sizeof stage);
    stage.widgets = widgets;
    stage.after = after;
    ticks(2);
}

/* These only send. */
static inline void send(pp_event_type kind, int code)
{
    pp_ui_event(&stage.ui, &(pp_event){.type = kind, .code = code, .text = ""});
}

static inline void send_move(int x, int y)
{
    pp_ui_event(&stage.ui, &(pp_event){.type = PP_EVENT_MOVE, .x = x * SCALE, .y = y * SCALE});
}

static inline void send_key(pp_key code, uint32_t modifiers)
{
    pp_ui_event(&stage.ui,
                &(pp_event){.type = PP_EVENT_KEY_DOWN, .code = code, .modifiers = modifiers});
    send(PP_EVENT_KEY_UP, code);
}

static inline void send_text(const char *text)
{
    pp_ui_event(&stage.ui, &(pp_event){.type = PP_EVENT_TEXT, .text = text});
}

/* These also wait for the result. */
static inline void hold(pp_button button, int count)
{
    send(PP_EVENT_PRESS, button);
    ticks(count);
    send(PP_EVENT_RELEASE, button);
    ticks(7);
}

static inline void tap(pp_button button) { hold(button, 1); }

static inline void click(int x, int y)
{
    send_move(x, y);
    tap(PP_MOUSE1);
}

static inline void drag(int x, int y, int to_x, int to_y)
{
    send_move(x, y);
    send(PP_EVENT_PRESS, PP_MOUSE1);
    ticks(2);
    for (int i = 1; i <= 4; i++) {
        send_move(x + (to_x - x) * i / 4, y + (to_y - y) * i / 4);
        ticks(1);
    }
    send(PP_EVENT_RELEASE, PP_MOUSE1);
    ticks(30);
}

static inline void key(pp_key code, uint32_t modifiers)
{
    send_key(code, modifiers);
    ticks(7);
}

static inline void type(const char *text)
{
    send_text(text);
    ticks(2);
}

static inline void wheel(int x, int y, int notches)
{
    send_move(x, y);
    pp_ui_event(&stage.ui, &(pp_event){.type = PP_EVENT_WHEEL, .y = notches});
    ticks(3);
}

/* How many pixels of a colour the toolkit draws. */
static inline int pixels_of(pp_color color)
{
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 480 * SCALE, 360 * SCALE);
    pp_ui_draw(&stage.ui, &canvas);
    int count = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        count += ((const uint32_t *)canvas.pixels)[i] == color;
    pp_canvas_free(&canvas);
    return count;
}

#endif
