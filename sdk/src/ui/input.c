/* From events to what one tick's widgets see: the pointer, and at most one click, key or button. */
#include "toolkit.h"

enum {
    DOUBLE_CLICK_TICKS = 24,
    DOUBLE_CLICK_UNITS = 3,
    FIRST_REPEAT_TICKS = 20,
    REPEAT_TICKS = 4,
    SETTLING_TICKS = 2,
    KEY_MODIFIERS = PP_SHIFT | PP_CTRL | PP_ALT,
    FURTHEST_POINTER = 1 << 20,
    MOST_NOTCHES = 1000
};

/* ---- The queue ---- */

static ppi_ui_action *queued(pp_ui *ui, int index)
{
    return &ui->queue.actions[(unsigned)(ui->queue.first + index) % PP_UI_MAX_EVENTS];
}

static void enqueue(pp_ui *ui, const pp_event *event, int32_t code)
{
    char *text = ui->queue.text + ui->queue.text_length;
    const size_t room = sizeof ui->queue.text - (size_t)ui->queue.text_length;
    const bool is_text = event->type == PP_EVENT_TEXT;
    if (ui->queue.count == PP_UI_MAX_EVENTS || (is_text && room < 2)) {
        ui->queue.overflowed = true;
        return;
    }
    if (is_text)
        pp_copy_text(text, room < PP_UI_MAX_FIELD ? room : PP_UI_MAX_FIELD, event->text);
    const size_t length = is_text ? strlen(text) : 0;
    ui->queue.text_length += (int)length;
    *queued(ui, ui->queue.count++) =
        (ppi_ui_action){.type = (uint8_t)event->type,
                        .modifiers = (uint8_t)(event->modifiers | ui->queue.modifiers),
                        .length = (uint16_t)length,
                        .code = code,
                        .character = event->character,
                        .tick = ui->tick,
                        .pointer = ui->queue.pointer};
}

static void take_key_event(pp_ui *ui, const pp_event *event)
{
    static const uint8_t modifiers[] = {PP_CTRL, PP_SHIFT, PP_ALT, 0, PP_CTRL, PP_SHIFT, 0, 0};
    const bool is_down = event->type == PP_EVENT_KEY_DOWN;
    if (event->code >= PP_KEY_LEFT_CTRL && event->code <= PP_KEY_RIGHT_SUPER) {
        const uint32_t bit = modifiers[event->code - PP_KEY_LEFT_CTRL];
        ui->queue.modifiers = is_down ? ui->queue.modifiers | bit : ui->queue.modifiers & ~bit;
    } else if (is_down) {
        ui->queue.held_key = event->code;
        enqueue(ui, event, event->code == PP_KEY_NUMPAD_ENTER ? PP_KEY_ENTER : event->code);
    } else if (event->code == ui->queue.held_key) {
        ui->queue.held_key = PP_KEY_NONE;
    }
}

void pp_ui_event(pp_ui *ui, const pp_event *event)
{
    ppi_ui_action *last = ui->queue.count ? queued(ui, ui->queue.count - 1) : NULL;
    switch (event->type) {
    case PP_EVENT_MOVE:
        ui->queue.pointer = (pp_vec){pp_clamp(event->x, -FURTHEST_POINTER, FURTHEST_POINTER),
                                     pp_clamp(event->y, -FURTHEST_POINTER, FURTHEST_POINTER)};
        ui->queue.pointer_moved = true;
        break;
    case PP_EVENT_WHEEL:
        if (last && last->type == PP_EVENT_WHEEL)
            last->code = pp_saturate((int64_t)last->code + event->y);
        else
            enqueue(ui, event, event->y);
        break;
    case PP_EVENT_PRESS:
    case PP_EVENT_RELEASE:
        if (event->code >= 0 && event->code < PP_BUTTON_COUNT)
            enqueue(ui, event, event->code);
        break;
    case PP_EVENT_TEXT: enqueue(ui, event, 0); break;
    case PP_EVENT_KEY_DOWN:
    case PP_EVENT_KEY_UP: take_key_event(ui, event); break;
    default: break;
    }
}

/* ---- One action ---- */

static void click(pp_ui *ui, int button, bool is_down, uint32_t tick)
{
    const uint32_t bit = 1u << button;
    if (!is_down) {
        ui->input.released = ui->input.held & bit;
        ui->input.held &= ~bit;
        return;
    }
    ui->input.pressed = bit;
    ui->input.held |= bit;
    const bool is_again =
        button == PP_MOUSE1 && tick - ui->input.last_click_tick <= DOUBLE_CLICK_TICKS &&
        pp_distance(ui->input.pointer, ui->input.last_click) <= DOUBLE_CLICK_UNITS * ui->scale;
    ui->input.clicks = is_again ? ui->input.clicks + 1 : button == PP_MOUSE1;
    ui->input.last_click = ui->input.pointer;
    ui->input.last_click_tick = tick;
}

/* While a pad steers the pointer, its buttons stand in for a mouse's. */
static void press_while_steering(pp_ui *ui, const ppi_ui_action *action, bool is_down)
{
    if (action->code == PP_A || action->code == PP_X)
        click(ui, action->code == PP_A ? PP_MOUSE1 : PP_MOUSE2, is_down, action->tick);
    else if (is_down && (action->code == PP_L || action->code == PP_R))
        ui->input.wheel = action->code == PP_R ? 1 : -1;
    else if (is_down && action->code == PP_B)
        ui->steered = 0;
    else if (is_down && action->code == PP_SELECT)
        ui->input.button = PP_SELECT;
}

static void press(pp_ui *ui, const ppi_ui_action *action)
{
    const bool is_down = action->type == PP_EVENT_PRESS;
    const int button = action->code;
    if (button >= PP_MOUSE1) {
        ui->input.has_pointer = true;
        ui->input.uses_pad = ui->focus.shows = false;
        click(ui, button, is_down, action->tick);
        return;
    }
    if (button <= PP_RIGHT) {
        ui->input.directions &= ~(1u << button);
        ui->input.directions |= (uint32_t)is_down << button;
        ui->input.direction_ticks = is_down ? 0 : ui->input.direction_ticks;
    }
    if (ui->steered) {
        press_while_steering(ui, action, is_down);
    } else if (is_down) {
        /* The others also arrive from a GP2X whose stick moves a cursor. */
        if (button <= PP_Y)
            ui->input.uses_pad = ui->focus.shows = true;
        ui->input.button = button;
        ui->input.move = button <= PP_RIGHT ? button : PPI_NO_BUTTON;
        ui->input.accept = button == PP_A;
        ui->input.back = button == PP_B;
    }
}

static void press_key(pp_ui *ui, const ppi_ui_action *action)
{
    static const int directions[] = {PP_RIGHT, PP_LEFT, PP_DOWN, PP_UP};
    const int key = action->code;
    const bool is_plain = !(action->modifiers & (PP_CTRL | PP_ALT));
    ui->input.has_keyboard = true;
    ui->input.uses_pad = false;
    ui->input.key = key;
    ui->input.character = action->character;
    ui->input.repeats = action->modifiers & PP_REPEAT;
    if (is_plain && key >= PP_KEY_RIGHT && key <= PP_KEY_UP)
        ui->input.move = directions[key - PP_KEY_RIGHT];
    ui->input.accept = is_plain && !ui->input.repeats &&
                       (key == PP_KEY_ENTER || (key == PP_KEY_SPACE && ui->focus.shows));
    ui->input.back = key == PP_KEY_ESCAPE && !ui->input.repeats;
}

static void take_action(pp_ui *ui)
{
    const ppi_ui_action action = *queued(ui, 0);
    ui->queue.first = (ui->queue.first + 1) % PP_UI_MAX_EVENTS;
    ui->queue.count--;
    if (action.type == PP_EVENT_TEXT) {
        memcpy(ui->input.text, ui->queue.text, action.length);
        ui->input.text[action.length] = '\0';
        ui->queue.text_length -= action.length;
        memmove(ui->queue.text, ui->queue.text + action.length, (size_t)ui->queue.text_length);
        return;
    }
    ui->input.modifiers = action.modifiers & KEY_MODIFIERS;
    if (action.type == PP_EVENT_KEY_DOWN)
        press_key(ui, &action);
    else if (action.type == PP_EVENT_WHEEL)
        ui->input.wheel = pp_clamp(action.code, -MOST_NOTCHES, MOST_NOTCHES);
    else
        press(ui, &action);
}

static int letter_key(int key, uint32_t character)
{
    if (character >= 'a' && character <= 'z')
        return PP_KEY_A + (int)(character - 'a');
    /* A layout without Latin letters has its shortcuts where a US keyboard has them. */
    const bool is_sign = character > 0 && character < 0x80;
    return is_sign && key >= PP_KEY_A && key <= PP_KEY_Z ? PP_KEY_NONE : key;
}

static bool key_leaves_field(const pp_ui *ui, const ppi_ui_action *action)
{
    const int key = letter_key(action->code, action->character);
    if (key == PP_KEY_TAB || (key >= PP_KEY_F1 && key <= PP_KEY_F12))
        return true;
    if (key == PP_KEY_UP || key == PP_KEY_DOWN)
        return !ui->typing.many_lines;
    return ui->modal_layer == 0 && action->modifiers & PP_CTRL && key > PP_KEY_A &&
           key <= PP_KEY_Z && key != PP_KEY_C && key != PP_KEY_V && key != PP_KEY_X;
}

static const ppi_ui_region *region_at_pointer(const pp_ui *ui)
{
    const ppi_ui_region *found = NULL;
    for (int i = 0; i < ui->region_count; i++) {
        const ppi_ui_region *region = &ui->regions[i];
        if (pp_point_in_rect(ui->input.pointer, ppi_ui_pixels(ui, region->box)) &&
            (!found || region->layer >= found->layer))
            found = region;
    }
    return found;
}

/* A typed value must reach its variable before a click elsewhere changes which variable that is. */
static bool leaves_field(const pp_ui *ui, const ppi_ui_action *action)
{
    if (action->type == PP_EVENT_KEY_DOWN)
        return key_leaves_field(ui, action);
    if (action->type != PP_EVENT_PRESS || action->code < PP_MOUSE1)
        return false;
    const ppi_ui_region *region = region_at_pointer(ui);
    return !pp_point_in_rect(ui->input.pointer, ppi_ui_pixels(ui, ui->typing.box)) &&
           !(region && region->layer == PPI_LAYER_KEYBOARD);
}

static void take_actions(pp_ui *ui)
{
    if (ui->typing.id && leaves_field(ui, queued(ui, 0))) {
        ui->input.commit = true;
        return;
    }
    take_action(ui);
    /* A key and the character that it types are one action, so that a shortcut uses up both. */
    if (ui->input.key && ui->queue.count && queued(ui, 0)->type == PP_EVENT_TEXT &&
        (ui->input.character || ui->input.key == PP_KEY_SPACE))
        take_action(ui);
}

/* ---- Held directions ---- */

static void steer(pp_ui *ui)
{
    const uint32_t held = ui->input.directions;
    const int ticks = ui->input.direction_ticks;
    const int speed = ticks > 0 && ticks < 8 ? 0 : pp_min(1 + ticks / 20, 4) * ui->scale;
    const int x = (int)(held >> PP_RIGHT & 1) - (int)(held >> PP_LEFT & 1);
    const int y = (int)(held >> PP_DOWN & 1) - (int)(held >> PP_UP & 1);
    const pp_rect box = ppi_ui_pixels(ui, ui->steering_box);
    ui->queue.pointer = ui->input.pointer =
        (pp_vec){pp_clamp(ui->input.pointer.x + x * speed, box.x, box.x + box.width - 1),
                 pp_clamp(ui->input.pointer.y + y * speed, box.y, box.y + box.height - 1)};
}

static void repeat_direction(pp_ui *ui)
{
    const int late = ui->input.direction_ticks - FIRST_REPEAT_TICKS;
    if (late < 0 || late % REPEAT_TICKS != 0 || ui->input.button != PPI_NO_BUTTON || ui->input.key)
        return;
    int direction = PP_UP;
    while (!(ui->input.directions >> direction & 1))
        direction++;
    ui->input.button = ui->input.move = direction;
    ui->input.repeats = true;
}

static void clear_keys(pp_ui *ui)
{
    ui->input.key = PP_KEY_NONE;
    ui->input.character = 0;
    ui->input.button = ui->input.move = PPI_NO_BUTTON;
    ui->input.accept = ui->input.back = false;
    ui->input.text[0] = '\0';
}

void ppi_ui_take_input(pp_ui *ui)
{
    const pp_vec before = ui->input.pointer;
    clear_keys(ui);
    ui->input.pressed = ui->input.released = 0;
    ui->input.wheel = 0;
    ui->input.commit = ui->input.repeats = false;
    ui->input.modifiers = ui->queue.modifiers;
    if (ui->queue.pointer_moved) {
        ui->input.has_pointer = true;
        ui->steered = 0;
    }
    if (!ui->steered)
        ui->input.pointer = ui->queue.count ? queued(ui, 0)->pointer : ui->queue.pointer;
    ui->queue.pointer_moved = false;

    const bool was_steering = ui->steered, had_pad = ui->input.uses_pad;
    if (ui->queue.pause_ticks > 0)
        ui->queue.pause_ticks--;
    else if (ui->queue.count)
        take_actions(ui);
    if (ui->steered)
        steer(ui);
    else if (ui->input.directions)
        repeat_direction(ui);
    if (!ui->steered && ui->input.uses_pad && (was_steering || !had_pad)) {
        ui->input.has_pointer = false;
        ui->input.released |= ui->input.held;
        ui->input.held = 0;
    }
    ui->input.direction_ticks += ui->input.directions != 0;
    ui->input.moved = pp_vec_sub(ui->input.pointer, before);
    const ppi_ui_region *region = region_at_pointer(ui);
    ui->hovered_region = region ? region->id : 0;
}

/* ---- For widgets and tools ---- */

void ppi_ui_consume(pp_ui *ui) { clear_keys(ui); }

void ppi_ui_settle(pp_ui *ui)
{
    clear_keys(ui);
    ui->queue.pause_ticks = SETTLING_TICKS;
}

int ppi_ui_take_across(pp_ui *ui)
{
    const int step = (ui->input.move == PP_RIGHT) - (ui->input.move == PP_LEFT);
    if (step)
        clear_keys(ui);
    return step;
}

bool ppi_ui_key_is(const pp_ui *ui, pp_key key)
{
    return ui->input.key && letter_key(ui->input.key, ui->input.character) == (int)key;
}

/* A GP2X's buttons arrive as a mouse's, so there only the screen's size tells. */
bool ppi_ui_needs_screen_keyboard(const pp_ui *ui)
{
    return ui->input.uses_pad || (pp_ui_is_compact(ui) && !ui->input.has_keyboard);
}

bool pp_ui_wants_pointer(const pp_ui *ui)
{
    if (ui->active)
        return !ui->active_is_view;
    const ppi_ui_region *region = region_at_pointer(ui);
    return ui->modal_layer > 0 || (ui->input.has_pointer && region);
}
