#include "editor_user.h"

#include "sdk/src/ui/toolkit.h"

/* Enough ticks for the toolkit to act on what it was sent, and to lay out what that opened. */
enum { PATIENCE = 5, DRAG_STEPS = 5 };

const editor *now(void) { return harness_state(); }

int user_teardown(void **unused)
{
    harness_stop();
    return scratch_teardown(unused);
}

void user_send(pp_event event)
{
    session_send(harness_session(), &event);
    harness_tick(event.type == PP_EVENT_MOVE ? 1 : PATIENCE);
}

void user_start(const char *map_text)
{
    harness_start(1, NULL);
    harness_tick(PATIENCE);
    if (map_text) {
        write_text(scratch("test.paths"), map_text);
        user_drop(scratch("test.paths"));
        assert_string_equal(now()->doc.path, scratch("test.paths"));
    }
}

pp_vec at(int x, int y) { return camera_pixel(&now()->camera, (pp_vec){PP_FIX(x), PP_FIX(y)}); }

pp_vec on(pp_node_id node)
{
    const editor *e = now();
    assert_int_equal(pp_paths_node(e->map, node).id, node);
    return camera_pixel(&e->camera, pp_paths_node(e->map, node).position);
}

void user_point(pp_vec pixel)
{
    user_send((pp_event){.type = PP_EVENT_MOVE, .x = pixel.x, .y = pixel.y});
}
void user_type(const char *text) { user_send((pp_event){.type = PP_EVENT_TEXT, .text = text}); }
void user_drop(const char *path) { user_send((pp_event){.type = PP_EVENT_DROP, .text = path}); }

void user_press(pp_button button, pp_vec pixel)
{
    user_point(pixel);
    harness_press(button);
    user_send((pp_event){.type = PP_EVENT_RELEASE, .code = (int32_t)button});
}

void user_drag(pp_button button, pp_vec from, pp_vec to)
{
    user_point(from);
    harness_press(button);
    for (int i = 0; i <= DRAG_STEPS; i++)
        user_point(pp_vec_add(
            from, (pp_vec){(to.x - from.x) * i / DRAG_STEPS, (to.y - from.y) * i / DRAG_STEPS}));
    user_send((pp_event){.type = PP_EVENT_RELEASE, .code = (int32_t)button});
}

void user_key(pp_key key, uint32_t modifiers)
{
    pp_event event = {.type = PP_EVENT_KEY_DOWN, .code = (int32_t)key, .modifiers = modifiers};
    session_send(harness_session(), &event);
    event.type = PP_EVENT_KEY_UP;
    user_send(event);
}

static const ppi_ui_command *find_text(const char *text, bool whole)
{
    const pp_ui *ui = &now()->doc.ui;
    const ppi_ui_command *top = NULL;
    for (int i = 0; i < ui->command_count; i++) {
        const ppi_ui_command *c = &ui->commands[i];
        if (c->kind != PPI_TEXT || (top && c->layer <= top->layer))
            continue;
        if (whole ? strcmp(ui->text + c->data, text) == 0
                  : strstr(ui->text + c->data, text) != NULL)
            top = c;
    }
    return top;
}

bool user_sees(const char *part) { return find_text(part, false); }

static void click_by_text(const char *text, int aside)
{
    const ppi_ui_command *found = find_text(text, true);
    if (found)
        user_click(((pp_vec){found->box.x + (aside ? aside : found->box.width / 2),
                             found->box.y + found->box.height / 2}));
    else
        fail_msg("\"%s\" is not on the screen", text);
}

void user_click_text(const char *text) { click_by_text(text, 0); }
void user_click_beside(const char *label) { click_by_text(label, 220); }

void user_choose(const char *path)
{
    assert_true(now()->doc.chooser.is_open);
    user_key(PP_KEY_A, PP_CTRL);
    user_type(path);
    user_key(PP_KEY_ENTER, 0);
}

const char *user_saves(void)
{
    user_key(PP_KEY_S, PP_CTRL);
    assert_false(harness_watched("unsaved"));
    return read_file(now()->doc.path, NULL);
}
