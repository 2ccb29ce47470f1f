#include "input.h"

#include "base/bits.h"
#include "platform.h"

#include <string.h>

enum {
    DEAD_ZONE = PP_AXIS_MAX / 6,
    /* A stick presses a direction further out than it lets go, so that it cannot chatter. */
    STICK_PRESS = PP_AXIS_MAX / 2,
    STICK_RELEASE = PP_AXIS_MAX / 3,
};

static int player_of(const input *in, int controller)
{
    return controller % pp_max(in->players, 1);
}

static bool is_start(const input *in, int key)
{
    const bool escape_is_taken = in->use == INPUT_TOOL || in->use == INPUT_GAME_WITH_ESCAPE;
    return escape_is_taken ? key == PP_KEY_PAUSE : key_is_start(key);
}

static bool keyboard_is_split(const input *in)
{
    return in->use != INPUT_MENU && in->use != INPUT_TOOL && in->players > 1;
}

int input_player_of_key(const input *in, int key)
{
    return keyboard_is_split(in) && keymap_button(in->map, LAYOUT_FIRST, key) < 0 &&
           keymap_button(in->map, LAYOUT_SECOND, key) >= 0;
}

/* -1 if it works none. */
static int button_of_key(const input *in, int key)
{
    if (is_start(in, key))
        return PP_START;
    if (in->use == INPUT_TOOL)
        return -1;
    if (in->use == INPUT_MENU)
        return keymap_button_in_lists(in->map, key);
    key_layout layout = LAYOUT_SOLO;
    if (keyboard_is_split(in))
        layout = input_player_of_key(in, key) ? LAYOUT_SECOND : LAYOUT_FIRST;
    const int button = keymap_button(in->map, layout, key);
    return button < 0 && key_is_enter(key) ? PP_A : button;
}

static void add_key(const input *in, int key, uint32_t held[PP_MAX_PLAYERS])
{
    const int button = button_of_key(in, key);
    if (button >= 0)
        held[input_player_of_key(in, key)] |= 1u << button;
}

static void merge(const input *in, uint32_t held[PP_MAX_PLAYERS])
{
    memset(held, 0, PP_MAX_PLAYERS * sizeof *held);
    for (int i = 0; i < PP_MAX_PLAYERS; i++)
        held[player_of(in, i)] |= in->buttons[i] | in->sticks[i];
    for (int word = 0; word < PP_COUNT(in->keys); word++)
        for (int bit = 0; in->keys[word] && bit < 32; bit++)
            if (bit_get(&in->keys[word], bit))
                add_key(in, word * 32 + bit, held);
}

void input_set_use(input *in, input_use use, int players)
{
    in->use = use;
    in->players = players;
    merge(in, in->held);
}

/* One change at a time, since the listener may change the use in answer to any of them. */
static void emit_changes(input *in)
{
    for (;;) {
        uint32_t held[PP_MAX_PLAYERS];
        merge(in, held);
        int player = 0, button = 0;
        while (player < PP_MAX_PLAYERS && held[player] == in->held[player])
            player++;
        if (player == PP_MAX_PLAYERS)
            return;
        while (!((held[player] ^ in->held[player]) >> button & 1))
            button++;
        in->held[player] ^= 1u << button;
        const uint32_t type = held[player] >> button & 1 ? PP_EVENT_PRESS : PP_EVENT_RELEASE;
        in->emit(in->user, &(pp_event){.type = type, .player = player, .code = button});
    }
}

static void steer(uint32_t *stick, pp_button button, int push)
{
    bit_set(stick, button, push > (*stick >> button & 1 ? STICK_RELEASE : STICK_PRESS));
}

static void emit_axis(const input *in, int controller, int axis)
{
    in->emit(in->user, &(pp_event){.type = PP_EVENT_AXIS,
                                   .player = player_of(in, controller),
                                   .code = axis,
                                   .x = in->axes[controller][axis]});
}

static void move_axis(input *in, int controller, int axis, int value)
{
    value = pp_clamp(value, -PP_AXIS_MAX, PP_AXIS_MAX);
    if (axis == PP_LEFT_X || axis == PP_LEFT_Y) {
        steer(&in->sticks[controller], axis == PP_LEFT_X ? PP_LEFT : PP_UP, -value);
        steer(&in->sticks[controller], axis == PP_LEFT_X ? PP_RIGHT : PP_DOWN, value);
    }
    const int beyond = pp_max(pp_abs(value) - DEAD_ZONE, 0);
    value = pp_sign(value) * (beyond * PP_AXIS_MAX / (PP_AXIS_MAX - DEAD_ZONE));
    if (value == in->axes[controller][axis])
        return;
    in->axes[controller][axis] = (int16_t)value;
    emit_axis(in, controller, axis);
}

static void take_key(input *in, const pp_event *raw)
{
    if (raw->code <= 0 || raw->code >= PP_KEY_COUNT)
        return;
    bit_set(in->keys, raw->code, raw->type == PP_EVENT_KEY_DOWN);
    if (!is_start(in, raw->code))
        in->emit(in->user, raw);
    emit_changes(in);
}

void input_take(input *in, const pp_event *raw)
{
    switch (raw->type) {
    case PP_EVENT_KEY_DOWN:
    case PP_EVENT_KEY_UP: take_key(in, raw); return;
    case PP_EVENT_PRESS:
    case PP_EVENT_RELEASE:
        bit_set(&in->buttons[raw->player], raw->code, raw->type == PP_EVENT_PRESS);
        break;
    case PP_EVENT_AXIS: move_axis(in, raw->player, raw->code, raw->x); break;
    case PLATFORM_UNPLUGGED:
        in->buttons[raw->player] &= ~0u << PAD_BUTTONS;
        for (int axis = 0; axis < PP_AXIS_COUNT; axis++)
            move_axis(in, raw->player, axis, 0);
        break;
    default: in->emit(in->user, raw); return;
    }
    emit_changes(in);
}

bool input_key_is_down(const input *in, int key) { return bit_get(in->keys, key); }

void input_repeat_steering(const input *in)
{
    for (int i = 0; i < PP_MAX_PLAYERS; i++) {
        for (int button = PP_UP; button <= PP_RIGHT; button++)
            if (in->held[i] >> button & 1)
                in->emit(in->user,
                         &(pp_event){.type = PP_EVENT_PRESS, .player = i, .code = button});
        for (int axis = 0; axis < PP_AXIS_COUNT; axis++)
            if (in->axes[i][axis])
                emit_axis(in, i, axis);
    }
}
