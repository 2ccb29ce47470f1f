#include "user.h"

#include "dev/check/monkey.h"
#include "sdk/src/document/editor.h"
#include "sdk/src/ui/toolkit.h"

/* Enough ticks for the toolkit to act on what it was sent, and to lay out what that opened. */
enum { PATIENCE = 6, DRAG_STEPS = 10, MOST_SCROLLS = 20, FIELD_BESIDE_LABEL = 220 };

static size_t offset_of_document;

static const pp_document *document(void)
{
    return (const void *)((const char *)harness_state() + offset_of_document);
}

int user_teardown(void **unused)
{
    harness_stop();
    return scratch_teardown(unused);
}

void user_start_editor(size_t document_offset, const char *name, const char *text)
{
    offset_of_document = document_offset;
    harness_start(1, NULL);
    harness_tick(PATIENCE);
    if (!text)
        return;
    write_text(scratch(name), text);
    user_drop(scratch(name));
    assert_string_equal(document()->path, scratch(name));
}

/* ---- Hands ---- */

void user_send(pp_event event)
{
    session_send(harness_session(), &event);
    harness_tick(event.type == PP_EVENT_MOVE ? 1 : PATIENCE);
}

void user_point(pp_vec pixel)
{
    user_send((pp_event){.type = PP_EVENT_MOVE, .x = pixel.x, .y = pixel.y});
}

void user_wheel(int notches) { user_send((pp_event){.type = PP_EVENT_WHEEL, .y = notches}); }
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

int user_meddles(uint32_t seed, uint32_t ticks, pp_vec (*aim)(pp_rng *rng, pp_vec blind))
{
    enum { DRAW_INTERVAL = 30 };
    const uint32_t first_revision = document()->own->history.newest_revision;
    monkey m = monkey_for(&harness_session()->info, (pp_vec){0}, seed);
    m.is_restless = m.only_edits = true;
    m.reach = (pp_rect){0, 44, 960, 646};
    m.aim = aim;
    while (m.tick < ticks || m.plan_count > 0) {
        for (pp_event event; monkey_next(&m, &event);)
            session_send(harness_session(), &event);
        harness_tick(1);
        assert_false(document()->ui.overflowed);
        if (document()->chooser.is_open)
            user_key(PP_KEY_ESCAPE, 0);
        if (m.tick % DRAW_INTERVAL == 0)
            harness_render();
    }
    user_key(PP_KEY_ESCAPE, 0);
    user_key(PP_KEY_ESCAPE, 0);
    return (int)(document()->own->history.newest_revision - first_revision);
}

/* ---- Eyes ---- */

static pp_rect unpack(ppi_ui_box box) { return (pp_rect){box.x, box.y, box.width, box.height}; }

static pp_vec middle_of(const ppi_ui_command *c)
{
    return (pp_vec){c->box.x + c->box.width / 2, c->box.y + c->box.height / 2};
}

static bool is_text_in_sight(const ppi_ui_command *c)
{
    return c->kind == PPI_TEXT && pp_point_in_rect(middle_of(c), unpack(c->clip));
}

bool user_sees(const char *part)
{
    const pp_ui *ui = &document()->ui;
    for (const ppi_ui_command *c = ui->commands; c < ui->commands + ui->command_count; c++)
        if (is_text_in_sight(c) && strstr(ui->text + c->data, part))
            return true;
    return false;
}

static const ppi_ui_command *find_text(const char *text)
{
    const pp_ui *ui = &document()->ui;
    const ppi_ui_command *best = NULL;
    int best_rank = 0;
    for (const ppi_ui_command *c = ui->commands; c < ui->commands + ui->command_count; c++) {
        if (!is_text_in_sight(c) || strncmp(ui->text + c->data, text, strlen(text)) != 0)
            continue;
        const int rank = 1 + 2 * c->layer + (strcmp(ui->text + c->data, text) == 0);
        if (rank > best_rank)
            best = c, best_rank = rank;
    }
    return best;
}

static const ppi_ui_command *scroll_to(const char *text)
{
    for (int tries = 0; !find_text(text); tries++) {
        if (tries == MOST_SCROLLS)
            fail_msg("\"%s\" is not on the screen", text);
        user_point((pp_vec){4, 500});
        user_wheel(tries ? -2 : 100);
    }
    return find_text(text);
}

pp_vec user_scrolls_to(const char *text) { return middle_of(scroll_to(text)); }

/* ---- Both ---- */

void user_click_text(const char *text) { user_click(user_scrolls_to(text)); }

void user_click_beside(const char *label)
{
    const ppi_ui_command *found = scroll_to(label);
    user_click(((pp_vec){found->box.x + FIELD_BESIDE_LABEL, middle_of(found).y}));
}

void user_click_icon(pp_ui_icon icon)
{
    const pp_ui *ui = &document()->ui;
    const ppi_ui_command *best = NULL;
    for (const ppi_ui_command *c = ui->commands; c < ui->commands + ui->command_count; c++)
        if (c->kind == PPI_ICON && c->style == icon &&
            (!best || best->box.y < PP_UI_BAR_HEIGHT * ui->scale))
            best = c;
    if (best)
        user_click(middle_of(best));
    else
        fail_msg("icon %d is not on the screen", icon);
}

void user_set(const char *label, const char *value)
{
    /* A slider's number is the text just before its label. */
    user_click(middle_of(scroll_to(label) - 1));
    user_type(value);
    user_key(PP_KEY_ENTER, 0);
}

void user_choose(const char *path)
{
    assert_true(document()->chooser.is_open);
    user_key(PP_KEY_A, PP_CTRL);
    user_type(path);
    user_key(PP_KEY_ENTER, 0);
}

const char *user_saves(void)
{
    user_key(PP_KEY_S, PP_CTRL);
    assert_false(pp_document_is_unsaved(document()));
    return read_file(document()->path, NULL);
}
