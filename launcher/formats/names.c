#include "names.h"

#include <protoplay/format.h>

const char *const button_names[] = {"up",     "down",   "left",   "right", "a",     "b",
                                    "x",      "y",      "l",      "r",     "start", "select",
                                    "mouse1", "mouse2", "mouse3", NULL};

const char *const axis_names[] = {"left-x",       "left-y",        "right-x", "right-y",
                                  "left-trigger", "right-trigger", NULL};

/* clang-format off */
static const char *const key_names[PP_KEY_COUNT] = {
    [PP_KEY_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p",
    "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    [PP_KEY_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [PP_KEY_ENTER] = "enter", "escape", "backspace", "tab", "space", "minus", "equals",
    "left-bracket", "right-bracket", "backslash",
    [PP_KEY_SEMICOLON] = "semicolon", "apostrophe", "grave", "comma", "period", "slash",
    "caps-lock",
    [PP_KEY_F1] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [PP_KEY_PAUSE] = "pause", "insert", "home", "page-up", "delete", "end", "page-down", "right",
    "left", "down", "up",
    [PP_KEY_NUMPAD_DIVIDE] = "numpad-divide", "numpad-multiply", "numpad-minus", "numpad-plus",
    "numpad-enter", "numpad-1", "numpad-2", "numpad-3", "numpad-4", "numpad-5", "numpad-6",
    "numpad-7", "numpad-8", "numpad-9", "numpad-0", "numpad-period",
    [PP_KEY_LEFT_CTRL] = "left-ctrl", "left-shift", "left-alt", "left-super", "right-ctrl",
    "right-shift", "right-alt", "right-super",
};
/* clang-format on */

const char *key_name(int key)
{
    const bool named = key > 0 && key < PP_KEY_COUNT && key_names[key];
    return named ? key_names[key] : pp_format("key-%d", key);
}

pp_key key_read(pp_reader *reader)
{
    for (int key = 1; key < PP_KEY_COUNT; key++)
        if (key_names[key] && pp_accept_word(reader, key_names[key]))
            return (pp_key)key;
    for (int key = 1; key < PP_KEY_COUNT; key++)
        if (pp_accept_word(reader, pp_format("key-%d", key)))
            return (pp_key)key;
    const char *word = pp_read_word(reader, "the name of a key");
    pp_reader_fail(reader,
                   "expected the name of a key, such as a, space or left-shift, found \"%.40s\"",
                   word);
    return PP_KEY_NONE;
}
