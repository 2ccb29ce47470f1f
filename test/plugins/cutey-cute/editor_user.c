#include "editor_user.h"

#include "sdk/src/ui/toolkit.h"

#include <stdio.h>

/* Enough for the toolkit to act on what it was sent, and to lay out what that opened. */
enum { PATIENCE = 6 };

static void send(pp_event event) { session_send(harness_session(), &event); }

const editor *now(void) { return harness_state(); }

int user_teardown(void **unused)
{
    harness_stop();
    return scratch_teardown(unused);
}

void user_start(const char *effect_text)
{
    harness_start(1, NULL);
    harness_tick(PATIENCE);
    if (!effect_text)
        return;
    write_text(scratch("test.particles"), effect_text);
    user_drop(scratch("test.particles"));
    assert_string_equal(now()->doc.path, scratch("test.particles"));
}

static pp_rect unpack(ppi_ui_box box) { return (pp_rect){box.x, box.y, box.width, box.height}; }

static pp_vec middle_of(const ppi_ui_command *c)
{
    return (pp_vec){c->box.x + c->box.width / 2, c->box.y + c->box.height / 2};
}

bool user_finds(const char *text, pp_vec *middle)
{
    const pp_ui *ui = &now()->doc.ui;
    const ppi_ui_command *best = NULL;
    for (const ppi_ui_command *c = ui->commands; c < ui->commands + ui->command_count; c++)
        if (c->kind == PPI_TEXT && strncmp(ui->text + c->data, text, strlen(text)) == 0 &&
            pp_point_in_rect(middle_of(c), unpack(c->clip)) && (!best || c->layer > best->layer))
            best = c;
    if (best && middle)
        *middle = middle_of(best);
    return best;
}

void user_point(pp_vec pixel)
{
    send((pp_event){.type = PP_EVENT_MOVE, .x = pixel.x, .y = pixel.y});
    harness_tick(1);
}

void user_wheel(int notches)
{
    send((pp_event){.type = PP_EVENT_WHEEL, .y = notches});
    harness_tick(PATIENCE);
}

pp_vec user_scrolls_to(const char *text)
{
    pp_vec middle = {0};
    for (int tries = 0; !user_finds(text, &middle); tries++) {
        if (tries == 20)
            fail_msg("\"%s\" is not on the screen", text);
        user_point((pp_vec){4, 500});
        user_wheel(tries ? -2 : 100);
    }
    return middle;
}

void user_click_at(pp_vec pixel)
{
    user_point(pixel);
    harness_press(PP_MOUSE1);
    harness_tick(1);
    harness_release(PP_MOUSE1);
    harness_tick(PATIENCE);
}

void user_click(const char *text) { user_click_at(user_scrolls_to(text)); }

void user_click_icon(pp_ui_icon icon)
{
    const editor *e = now();
    const pp_ui *ui = &e->doc.ui;
    const ppi_ui_command *best = NULL;
    for (const ppi_ui_command *c = ui->commands; c < ui->commands + ui->command_count; c++)
        if (c->kind == PPI_ICON && c->style == icon && (!best || best->box.y < e->view.area.y))
            best = c;
    if (best)
        user_click_at(middle_of(best));
    else
        fail_msg("icon %d is not on the screen", icon);
}

void user_drag(pp_vec from, pp_vec to)
{
    user_point(from);
    harness_press(PP_MOUSE1);
    harness_tick(1);
    for (int i = 1; i <= 10; i++)
        user_point((pp_vec){from.x + (to.x - from.x) * i / 10, from.y + (to.y - from.y) * i / 10});
    harness_release(PP_MOUSE1);
    harness_tick(PATIENCE);
}

void user_key(pp_key key, uint32_t modifiers)
{
    send((pp_event){.type = PP_EVENT_KEY_DOWN, .code = key, .modifiers = modifiers});
    send((pp_event){.type = PP_EVENT_KEY_UP, .code = key, .modifiers = modifiers});
    harness_tick(PATIENCE);
}

void user_type(const char *text)
{
    send((pp_event){.type = PP_EVENT_TEXT, .text = text});
    harness_tick(PATIENCE);
}

void user_drop(const char *path)
{
    send((pp_event){.type = PP_EVENT_DROP, .text = path});
    harness_tick(PATIENCE);
}

void user_set(const char *label, const char *value)
{
    const pp_vec on_label = user_scrolls_to(label);
    const pp_ui *ui = &now()->doc.ui;
    /* The number is the text just before the label. */
    const ppi_ui_command *number = ui->commands;
    while (number[1].kind != PPI_TEXT || !pp_point_in_rect(on_label, unpack(number[1].box)))
        number++;
    user_click_at(middle_of(number));
    user_type(value);
    user_key(PP_KEY_ENTER, 0);
}

void user_choose(const char *path)
{
    assert_true(now()->doc.chooser.is_open);
    user_key(PP_KEY_A, PP_CTRL);
    user_type(path);
    user_key(PP_KEY_ENTER, 0);
}

void user_seek(int frame)
{
    if (!now()->transport.paused)
        user_click_icon(PP_ICON_PAUSE);
    char seconds[16];
    snprintf(seconds, sizeof seconds, "%.3f", frame / 60.0);
    user_set("Time", seconds);
    assert_true(now()->transport.paused);
    assert_int_equal(now()->transport.playback.frame, frame);
}
