/* Keymaps as text: in the player's files, and as a game declares them. */
#include "keymap.h"
#include "names.h"

#include <protoplay/format.h>

#include <string.h>

static const char *const layout_names[] = {"solo", "p1", "p2", NULL};

static void read_keys(pp_reader *reader, uint8_t keys[KEYS_PER_BUTTON])
{
    for (int i = 0; i < KEYS_PER_BUTTON; i++)
        keys[i] = (uint8_t)(pp_has_word(reader) ? key_read(reader) : PP_KEY_NONE);
}

void keymap_read_line(pp_reader *reader, keymap *map, keymap_setter *set)
{
    const int layout = pp_read_choice(reader, layout_names);
    const int button = pp_read_choice(reader, button_names);
    if (button == PP_START || button >= PAD_BUTTONS) {
        pp_reader_fail(reader, "the button \"%s\" cannot be given keys", button_names[button]);
        return;
    }
    uint8_t keys[KEYS_PER_BUTTON];
    read_keys(reader, keys);
    set(map, (key_layout)layout, (pp_button)button, keys);
}

void keymap_write_changes(buffer *text, const keymap *map, const keymap *defaults)
{
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        for (int button = 0; button < PAD_BUTTONS; button++) {
            const uint8_t *keys = map->keys[layout][button];
            if (memcmp(keys, defaults->keys[layout][button], KEYS_PER_BUTTON) == 0)
                continue;
            buffer_print(text, "keys %s %s", layout_names[layout], button_names[button]);
            for (int i = 0; i < KEYS_PER_BUTTON && keys[i]; i++)
                buffer_print(text, " %s", key_name(keys[i]));
            buffer_print(text, "\n");
        }
    }
}

static pp_button read_declared_button(pp_reader *reader)
{
    for (pp_button button = PP_UP; button <= PP_SELECT; button++)
        if (button != PP_START && pp_accept_word(reader, pp_format("%s:", button_names[button])))
            return button;
    pp_reader_fail(reader,
                   "expected a button other than Start and then a colon, as in \"left: a left\", "
                   "found \"%.40s\"",
                   pp_read_word(reader, "a button"));
    return PP_A;
}

static void read_declared_line(pp_reader *reader, keymap *map, key_layout layout)
{
    if (pp_accept_word(reader, "p2"))
        layout = LAYOUT_SECOND;
    else
        pp_accept_word(reader, "p1");
    const pp_button button = read_declared_button(reader);
    uint8_t keys[KEYS_PER_BUTTON];
    read_keys(reader, keys);
    if (keys[0] == PP_KEY_NONE || pp_has_word(reader))
        pp_reader_fail(reader, "a button takes 1 to %d keys", KEYS_PER_BUTTON);
    for (int i = 0; i < KEYS_PER_BUTTON; i++) {
        if (key_is_start(keys[i]))
            pp_reader_fail(reader, "the key \"%s\" is Start's", key_name(keys[i]));
        for (key_layout other = 0; other < LAYOUT_COUNT; other++)
            if (keymap_button(map, other, keys[i]) >= 0)
                pp_reader_fail(reader, "the key \"%s\" has a button already", key_name(keys[i]));
    }
    keymap_set(map, layout, button, keys);
}

bool keymap_read_declared(keymap *map, const char *text, key_layout first, pp_error *error)
{
    pp_reader reader;
    pp_reader_start(&reader, ".keys", text, strlen(text), 1);
    while (pp_read_line(&reader))
        read_declared_line(&reader, map, first);
    return pp_reader_finish(&reader, error);
}
