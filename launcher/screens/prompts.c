#include "prompts.h"

#include "formats/names.h"
#include "platform.h"

#include <protoplay/format.h>

#include <string.h>

#define NO_KEY "(no key)"

static struct {
    const input *in;
    platform_device last;        /* that anyone used */
    platform_device without_pad; /* the last that was no controller */
    platform_device of_player[PP_MAX_PLAYERS];

    keymap keys; /* of the game, as are the next three */
    int players;
    bool is_tool, wants_escape;
    labels labels;
    bool labels_are_stale;
} now;

/* ---- Keys ---- */

/* The number row is known by its digits, even where they need Shift. */
static bool follows_the_layout(int key)
{
    return key <= PP_KEY_Z || (key >= PP_KEY_MINUS && key <= PP_KEY_SLASH) ||
           (key > PP_KEY_NUMPAD_PERIOD && key < PP_KEY_LEFT_CTRL);
}

static const char *character_label(uint32_t character)
{
    /* These would be lost in the punctuation of a prompt. */
    switch (character) {
    case ',': return "Comma";
    case '.': return "Period";
    case ':': return "Colon";
    case ';': return "Semicolon";
    default: break;
    }
    const bool is_small = (character >= 'a' && character <= 'z') ||
                          (character >= 0xe0 && character <= 0xfe && character != 0xf7);
    char bytes[5] = {0};
    pp_utf8_put(bytes, is_small ? character - ('a' - 'A') : character);
    return pp_format("%s", bytes);
}

/* "left-shift" gives "Left Shift". */
static const char *name_label(const char *name)
{
    char label[LABEL_SIZE];
    pp_copy_text(label, sizeof label, name);
    for (char *letter = label; *letter; letter++) {
        if (*letter == '-')
            *letter = ' ';
        else if (*letter >= 'a' && *letter <= 'z' && (letter == label || letter[-1] == ' '))
            *letter -= 'a' - 'A';
    }
    return pp_format("%s", label);
}

const char *prompts_key(int key)
{
    switch (key) {
    case PP_KEY_NONE: return NO_KEY;
    case PP_KEY_UP: return labels_arrows[PP_UP];
    case PP_KEY_DOWN: return labels_arrows[PP_DOWN];
    case PP_KEY_LEFT: return labels_arrows[PP_LEFT];
    case PP_KEY_RIGHT: return labels_arrows[PP_RIGHT];
    default: break;
    }
    /* The font ends with Latin-1. Keyboards for other scripts have the US letters on them too. */
    const uint32_t character = follows_the_layout(key) ? platform_key_character(key) : 0;
    if (character > ' ' && character <= 0xff)
        return character_label(character);
    return name_label(key_name(key));
}

/* ---- A player's labels ---- */

static const char *pad_label(platform_device device, pp_button button)
{
    static const char *const from_a[][PAD_BUTTONS - PP_A] = {
        [DEVICE_XBOX] = {"A", "B", "X", "Y", "LB", "RB", "Start", "Back"},
        [DEVICE_XBOX_ONE] = {"A", "B", "X", "Y", "LB", "RB", "Menu", "View"},
        [DEVICE_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", "L1", "R1", "Options",
                                "Share"},
        [DEVICE_NINTENDO] = {"A", "B", "X", "Y", "L", "R", "+", "-"},
        [DEVICE_GP2X] = {"A", "B", "X", "Y", "L", "R", "Start", "Select"},
        [DEVICE_TOUCH] = {"A", "B", "X", "Y", "L", "R", "Start", "Select"}};
    return button < PP_A ? labels_arrows[button] : from_a[device][button - PP_A];
}

static void label_pad(pad_labels *pad, platform_device device)
{
    for (pp_button button = PP_UP; button <= PP_SELECT; button++)
        pp_copy_text(pad->buttons[button], LABEL_SIZE, pad_label(device, button));
    pp_copy_text(pad->directions, sizeof pad->directions, "Stick");
}

/* In the order of W, A, S and D. */
static const char *direction_keys_label(const pad_labels *pad)
{
    bool are_arrows = true, are_letters = true;
    for (int button = PP_UP; button <= PP_RIGHT; button++) {
        const char *rest = pad->buttons[button];
        are_arrows &= strcmp(rest, labels_arrows[button]) == 0;
        pp_utf8_next(&rest);
        are_letters &= *rest == '\0';
    }
    if (are_arrows)
        return "Arrows";
    return pp_format(are_letters ? "%s%s%s%s" : "%s/%s/%s/%s", pad->buttons[PP_UP],
                     pad->buttons[PP_LEFT], pad->buttons[PP_DOWN], pad->buttons[PP_RIGHT]);
}

static void label_keyboard(pad_labels *pad, key_layout layout)
{
    for (pp_button button = PP_UP; button <= PP_SELECT; button++) {
        int key = now.keys.keys[layout][button][0];
        if (key == PP_KEY_NONE && button == PP_A && keymap_enter_is_a(&now.keys, layout))
            key = PP_KEY_ENTER;
        pp_copy_text(pad->buttons[button], LABEL_SIZE, prompts_key(key));
    }
    pp_copy_text(pad->buttons[PP_START], LABEL_SIZE, now.wants_escape ? "Shift+Esc" : "Esc");
    pp_copy_text(pad->directions, sizeof pad->directions, direction_keys_label(pad));
}

static void label_player(int player)
{
    pad_labels *pad = &now.labels.pads[player];
    if (now.of_player[player] != DEVICE_KEYBOARD)
        label_pad(pad, now.of_player[player]);
    else if (player == 0)
        label_keyboard(pad, now.players > 1 ? LAYOUT_FIRST : LAYOUT_SOLO);
    else if (player == 1)
        label_keyboard(pad, LAYOUT_SECOND);
    else
        label_pad(pad, DEVICE_XBOX); /* the keyboard has room for two */
}

const labels *prompts_labels(void)
{
    if (now.is_tool)
        return NULL;
    for (int player = 0; now.labels_are_stale && player < PP_MAX_PLAYERS; player++)
        label_player(player);
    now.labels_are_stale = false;
    return &now.labels;
}

/* ---- The launcher's lists ---- */

/* The GP2X's own menu chooses with B and goes back with X. */
pp_button prompts_meaning_in_lists(pp_button pressed)
{
    if (now.last == DEVICE_GP2X && pressed == PP_B)
        return PP_A;
    if (now.last == DEVICE_GP2X && pressed == PP_X)
        return PP_B;
    return pressed;
}

static int key_in_lists(pp_button button)
{
    const keymap *const maps[] = {now.in->map, &keymap_defaults};
    for (int map = 0; map < PP_COUNT(maps); map++) {
        const uint8_t *keys = maps[map]->keys[LAYOUT_SOLO][button];
        for (int i = 0; i < KEYS_PER_BUTTON; i++)
            if (keymap_button_in_lists(now.in->map, keys[i]) == (int)button)
                return keys[i];
    }
    return PP_KEY_NONE;
}

const char *prompts_label_in_lists(pp_button meaning)
{
    if (now.last == DEVICE_GP2X && meaning == PP_A)
        return pad_label(now.last, PP_B);
    if (now.last != DEVICE_KEYBOARD)
        return pad_label(now.last, meaning);
    if (meaning == PP_START)
        return "Esc";
    return prompts_key(meaning == PP_A ? PP_KEY_ENTER : key_in_lists(meaning));
}

/* ---- Following the player ---- */

void prompts_begin(const input *in)
{
    memset(&now, 0, sizeof now);
    now.in = in;
    now.last = now.without_pad = platform_event_device();
    for (int player = 0; player < PP_MAX_PLAYERS; player++)
        now.of_player[player] = now.last;
    prompts_follow_game(NULL, NULL);
}

void prompts_follow_game(const plugin_info *game, const keymap *keys)
{
    now.keys = keys ? *keys : keymap_defaults;
    now.players = game ? game->players : 1;
    now.is_tool = game && game->is_tool;
    now.wants_escape = game && game->wants_escape;
    now.labels.game_reads_keys = game && game->wants_keys;
    now.labels_are_stale = true;
}

static bool take_up(int player, platform_device device)
{
    const bool is_new = now.last != device || now.of_player[player] != device;
    now.last = now.of_player[player] = device;
    if (device == DEVICE_KEYBOARD || device == DEVICE_TOUCH)
        now.without_pad = device;
    now.labels_are_stale |= is_new;
    return is_new;
}

bool prompts_follow_input(const pp_event *raw)
{
    const int player = raw->player % now.players;
    switch (raw->type) {
    case PP_EVENT_KEY_DOWN:
        /* A page may learn the layout only from the keys that are pressed. */
        now.labels_are_stale = true;
        return take_up(input_player_of_key(now.in, raw->code), platform_event_device());
    case PP_EVENT_PRESS: return take_up(player, platform_event_device());
    case PP_EVENT_AXIS:
        /* A stick that drifts on the desk is not in use. */
        return pp_abs(raw->x) > PP_AXIS_MAX / 2 && take_up(player, platform_event_device());
    case PLATFORM_UNPLUGGED: return take_up(player, now.without_pad);
    case PLATFORM_REDRAW: now.labels_are_stale = true; return false;
    default: return false;
    }
}
