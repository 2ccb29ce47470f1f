/* Prompts follow the device last used, and a game's own keys are kept for it. */
#include "support/check.h"
#include "support/process.h"

#include "formats/settings.h"
#include "platform/sdl/shared.h"
#include "screens/prompts.h"

#include <protoplay/format.h>

static plugin_info game_with(const char *id, int players, const char *keys, pp_error *error)
{
    const pp_plugin plugin = {.magic = PP_ABI_MAGIC,
                              .size = sizeof plugin,
                              .abi_version = PP_ABI_VERSION,
                              .players = players,
                              .id = id,
                              .keys = keys};
    plugin_info info;
    assert_int_equal(plugin_describe(&plugin, &info, error), error == NULL);
    return info;
}

static const char *prompt(const char *text)
{
    char result[LABELLED_SIZE];
    labels_apply(prompts_labels(), text, result, sizeof result);
    return pp_format("%s", result);
}

TEST(a_mistake_in_a_games_keys_is_named)
{
    static const char *const cases[][2] = {{"a: z\njump: space", ".keys:2: expected a button"},
                                           {"start: p", "other than Start"},
                                           {"a: spcae", "found \"spcae\""},
                                           {"a:", "1 to 3 keys"},
                                           {"a: h j k l", "1 to 3 keys"},
                                           {"b: escape", "\"escape\" is Start's"},
                                           {"a: j\nb: j", "\"j\" has a button already"}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        pp_error error;
        game_with("odd", 1, cases[i][0], &error);
        assert_contains(error.message, cases[i][1]);
    }
}

SCRATCH_TEST(a_games_keys_lie_over_the_players_and_changes_are_kept_for_it_alone)
{
    const plugin_info runner = game_with("runner", 1, "Left: A Left\nright: d right", NULL);
    const plugin_info flyer = game_with("flyer", 1, "a: up", NULL);
    const plugin_info plain = game_with("plain", 1, NULL, NULL);
    write_text(scratch("config/protoplay/settings.cfg"), "keys solo b n\n");
    settings s;
    settings_load(&s);
    keymap *keys = settings_keys(&s, &runner);
    assert_int_equal(keymap_button(keys, LAYOUT_SOLO, PP_KEY_A), PP_LEFT);
    assert_int_equal(keymap_button(keys, LAYOUT_SOLO, PP_KEY_Z), PP_A);
    assert_int_equal(keymap_button(keys, LAYOUT_SOLO, PP_KEY_N), PP_B);
    keymap_bind(keys, LAYOUT_SOLO, PP_A, PP_KEY_J);
    assert_int_equal(keymap_button(settings_keys(&s, &flyer), LAYOUT_SOLO, PP_KEY_J), -1);
    assert_int_equal(keymap_button_in_lists(settings_keys(&s, &flyer), PP_KEY_UP), PP_UP);
    settings_save(&s);
    assert_string_equal(read_file(scratch("config/protoplay/settings.cfg"), NULL),
                        "keys solo b n\n");

    settings_load(&s);
    assert_int_equal(keymap_button(settings_keys(&s, &plain), LAYOUT_SOLO, PP_KEY_A), PP_A);
    assert_int_equal(keymap_button(settings_keys(&s, &runner), LAYOUT_SOLO, PP_KEY_J), PP_A);
    settings_reset_keys(&s, &runner);
    settings_save(&s);
    settings_load(&s);
    assert_int_equal(keymap_button(settings_keys(&s, &runner), LAYOUT_SOLO, PP_KEY_J), -1);
    assert_int_equal(keymap_button(settings_keys(&s, &runner), LAYOUT_SOLO, PP_KEY_A), PP_LEFT);
}

SCRATCH_TEST(a_games_keys_from_a_newer_version_are_never_overwritten)
{
    const plugin_info game = game_with("runner", 1, "left: a", NULL);
    const char *path = scratch("config/protoplay/keys-runner.cfg");
    write_text(path, "version 2\n");
    settings s;
    settings_load(&s);
    keymap_bind(settings_keys(&s, &game), LAYOUT_SOLO, PP_A, PP_KEY_J);
    settings_save(&s);
    assert_string_equal(read_file(path, NULL), "version 2\n");
}

#if SDL_VERSION_ATLEAST(2, 24, 0)

static void follow_events(void)
{
    for (int round = 0; round < 2; round++)
        for (pp_event raw; platform_poll(&raw);)
            prompts_follow_input(&raw);
}

static SDL_Joystick *plug_in(uint16_t vendor, uint16_t product)
{
    const SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                 .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                 .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                 .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                 .vendor_id = vendor,
                                                 .product_id = product};
    const SDL_JoystickID id =
        SDL_JoystickGetDeviceInstanceID(SDL_JoystickAttachVirtualEx(&description));
    follow_events();
    return SDL_JoystickFromInstanceID(id);
}

static void press_a(SDL_Joystick *stick)
{
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, true);
    follow_events();
}

static void press_space(void)
{
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = SDL_SCANCODE_SPACE}});
    follow_events();
}

/* The ids are those on the USB of a DualShock 4, a Switch Pro and an Xbox One S controller. */
TEST(each_players_prompts_follow_the_device_that_they_used_last)
{
    static const input lists = {.map = &keymap_defaults};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT,
                "0x054c/0x05c4,0x057e/0x2009,0x045e/0x02ea");
    controllers_open();
    prompts_begin(&lists);
    const plugin_info duel = game_with("duel", 2, NULL, NULL);
    prompts_follow_game(&duel, &keymap_defaults);
    SDL_Joystick *sony = plug_in(0x054c, 0x05c4), *nintendo = plug_in(0x057e, 0x2009);
    SDL_Joystick *xbox = plug_in(0x045e, 0x02ea);
    SDL_JoystickSetVirtualAxis(sony, SDL_CONTROLLER_AXIS_LEFTX, 4000);
    follow_events();
    assert_string_equal(prompt("{A} {Arrows} {p2 Select}"), "Space Arrows Tab");
    assert_string_equal(prompts_label_in_lists(PP_A), "Enter");

    press_a(sony);
    assert_string_equal(prompt("{A} {L} {Arrows} {p2 Select}"), "Cross L1 Stick Tab");
    assert_string_equal(prompts_label_in_lists(PP_START), "Options");
    press_a(nintendo);
    assert_string_equal(prompt("{A} {p2 Start}"), "Cross +");
    press_a(xbox);
    assert_string_equal(prompt("{R} {Select}"), "RB View");
    press_space();
    assert_string_equal(prompt("{A} {p2 Start}"), "Space +");
    assert_string_equal(prompts_label_in_lists(PP_SELECT), "Backspace");
    controllers_close();
    SDL_Quit();
}

#endif
