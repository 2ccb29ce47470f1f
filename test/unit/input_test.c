/* From keys and SDL's virtual game controllers to each player's pad. */
#include "support/check.h"

#include "base/buffer.h"
#include "formats/names.h"
#include "platform/sdl/shared.h"
#include "screens/input.h"

#include <protoplay/format.h>

static input pads;
static keymap keys;
static buffer heard;

static void hear(void *user, const pp_event *event)
{
    (void)user;
    if (event->type == PP_EVENT_PRESS || event->type == PP_EVENT_RELEASE)
        buffer_print(&heard, "%c%d%s ", event->type == PP_EVENT_PRESS ? '+' : '-', event->player,
                     button_names[event->code]);
    else if (event->type == PP_EVENT_AXIS)
        buffer_print(&heard, "%d%s=%d ", event->player, axis_names[event->code], event->x);
}

/* All that came of the input since the last call. */
static const char *events(void)
{
    for (pp_event raw; platform_poll(&raw);)
        input_take(&pads, &raw);
    const char *text = pp_format("%s", heard.bytes ? heard.bytes : "");
    buffer_free(&heard);
    return text;
}

static int set_up(void **unused)
{
    (void)unused;
    keys = keymap_defaults;
    pads = (input){.map = &keys, .emit = hear};
    input_set_use(&pads, INPUT_GAME, PP_MAX_PLAYERS);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* Real controllers that are plugged in stay out of it. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    controllers_open();
    return 0;
}

static int tear_down(void **unused)
{
    (void)unused;
    controllers_close();
    SDL_Quit();
    buffer_free(&heard);
    return 0;
}

#define INPUT_TEST(name) TEST_WITH(name, set_up, tear_down)

static void key(pp_key code, bool down)
{
    input_take(&pads, &(pp_event){.type = down ? PP_EVENT_KEY_DOWN : PP_EVENT_KEY_UP,
                                  .code = (int32_t)code});
}

/* SDL tells virtual controllers apart by name from 2.24 on, and before that not at all. */
static SDL_JoystickID plug_in(const char *name)
{
#if SDL_VERSION_ATLEAST(2, 24, 0)
    const SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                 .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                 .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                 .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                 .name = name};
    const SDL_JoystickID id =
        SDL_JoystickGetDeviceInstanceID(SDL_JoystickAttachVirtualEx(&description));
    events();
    events();
    return id;
#else
    (void)name;
    skip();
    return -1;
#endif
}

static const char *unplug(SDL_JoystickID id)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == id)
            SDL_JoystickDetachVirtual(device);
    return events();
}

static const char *push(SDL_JoystickID id, SDL_GameControllerButton button, bool down)
{
    SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(id), button, down);
    return events();
}

static const char *tap_a(SDL_JoystickID id)
{
    const char *text = push(id, SDL_CONTROLLER_BUTTON_A, true);
    push(id, SDL_CONTROLLER_BUTTON_A, false);
    return text;
}

static const char *lean(SDL_JoystickID id, Sint16 value)
{
    SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(id), SDL_CONTROLLER_AXIS_LEFTX, value);
    return events();
}

INPUT_TEST(four_controllers_keep_their_players_when_plugged_in_again)
{
    static const char *const names[] = {"Ant", "Bee", "Cat", "Dog"};
    SDL_JoystickID ids[4];
    for (int i = 0; i < 4; i++)
        ids[i] = plug_in(names[i]);
    for (int i = 0; i < 3; i++)
        unplug(ids[i]);
    for (int i = 2; i >= 0; i--)
        ids[i] = plug_in(names[i]);
    for (int i = 0; i < 4; i++)
        assert_string_equal(tap_a(ids[i]), pp_format("+%da ", i));

    const SDL_JoystickID fifth = plug_in("Eel");
    assert_string_equal(tap_a(fifth), "");
    unplug(ids[1]);
    assert_string_equal(tap_a(fifth), "+1a ");
}

INPUT_TEST(a_new_controller_does_not_take_the_place_of_one_that_is_away)
{
    unplug(plug_in("Ant"));
    const SDL_JoystickID newcomer = plug_in("Bee");
    assert_string_equal(tap_a(newcomer), "+1a ");
    assert_string_equal(tap_a(plug_in("Ant")), "+0a ");
    input_set_use(&pads, INPUT_GAME, 1);
    assert_string_equal(tap_a(newcomer), "+0a ");
}

INPUT_TEST(a_stick_has_a_dead_zone_and_presses_a_direction_without_chatter)
{
    const SDL_JoystickID id = plug_in("Ant");
    assert_string_equal(lean(id, 3000), "");
    assert_string_equal(lean(id, -32768), "0left-x=-32767 +0left ");
    assert_lacks(lean(id, -15000), "-0left ");
    assert_contains(lean(id, -9000), "-0left ");
    assert_lacks(lean(id, -15000), "+0left ");
}

INPUT_TEST(unplugging_lets_go_of_everything)
{
    const SDL_JoystickID id = plug_in("Ant");
    assert_string_equal(push(id, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true), "+0r ");
    lean(id, 32767);
    const char *released = unplug(id);
    assert_contains(released, "-0r ");
    assert_contains(released, "-0right ");
    assert_contains(released, "0left-x=0 ");
}

INPUT_TEST(a_button_is_held_until_the_last_of_its_keys_is_up)
{
    input_set_use(&pads, INPUT_GAME, 1);
    key(PP_KEY_Z, true);
    key(PP_KEY_SPACE, true);
    key(PP_KEY_Z, false);
    assert_string_equal(events(), "+0a ");
    key(PP_KEY_SPACE, false);
    assert_string_equal(events(), "-0a ");
}

INPUT_TEST(enter_is_a_unless_it_has_another_button_and_in_lists_it_always_is)
{
    key(PP_KEY_NUMPAD_ENTER, true);
    key(PP_KEY_NUMPAD_ENTER, false);
    assert_string_equal(events(), "+0a -0a ");
    keymap_bind(&keys, LAYOUT_SOLO, PP_B, PP_KEY_ENTER);
    input_set_use(&pads, INPUT_GAME, 1);
    key(PP_KEY_ENTER, true);
    key(PP_KEY_ENTER, false);
    assert_string_equal(events(), "+0b -0b ");
    input_set_use(&pads, INPUT_MENU, 1);
    key(PP_KEY_ENTER, true);
    key(PP_KEY_ESCAPE, true);
    assert_string_equal(events(), "+0a +0start ");
}

INPUT_TEST(a_game_for_two_splits_the_keyboard_and_a_tool_keeps_it)
{
    input_set_use(&pads, INPUT_GAME, 2);
    key(PP_KEY_A, true);
    key(PP_KEY_LEFT, true);
    assert_string_equal(events(), "+1left +0left ");
    input_set_use(&pads, INPUT_TOOL, 1);
    key(PP_KEY_ESCAPE, true);
    key(PP_KEY_UP, true);
    assert_string_equal(events(), "");
    key(PP_KEY_PAUSE, true);
    assert_string_equal(events(), "+0start ");
}

INPUT_TEST(binding_a_key_that_is_taken_leaves_no_button_without_one)
{
    keymap_bind(&keys, LAYOUT_SOLO, PP_UP, PP_KEY_X);
    assert_int_equal(keymap_button(&keys, LAYOUT_SOLO, PP_KEY_X), PP_UP);
    assert_int_equal(keymap_button(&keys, LAYOUT_SOLO, PP_KEY_UP), PP_B);
    assert_int_equal(keymap_button(&keys, LAYOUT_SECOND, PP_KEY_X), PP_B);
    keymap_bind(&keys, LAYOUT_FIRST, PP_UP, PP_KEY_W);
    assert_int_equal(keymap_button(&keys, LAYOUT_SECOND, PP_KEY_W), -1);
    assert_int_equal(keymap_button(&keys, LAYOUT_SECOND, PP_KEY_UP), PP_UP);
}
