/* Pick-a-Path on the GP2X, with the pad alone. */
#include "handheld.h"

/* Places in the tool bar, from its first button. */
enum { NEW = 1, RECENT = 3, SAVE = 4 };

static void use_tool_bar(int place)
{
    taps(PAD_B, 2);
    taps(PAD_RIGHT, place);
    tap(PAD_A);
}

static void start_with_the_panel_folded(card *sd)
{
    switch_on_editor("pick-a-path", sd);
    taps(PAD_SELECT, 1);
}

/* Y goes on to the bar of tools, where Node is the second, and then to the map. */
static void take_the_node_tool_to_the_map(void)
{
    taps(PAD_B, 1);
    taps(PAD_Y, 1);
    taps(PAD_RIGHT, 1);
    taps(PAD_A, 1);
    taps(PAD_Y, 1);
    tap(PAD_A);
}

TEST(a_map_is_edited_saved_and_reopened_with_the_pad)
{
    card *sd = card_new();
    start_with_the_panel_folded(sd);
    use_tool_bar(NEW);
    take_the_node_tool_to_the_map();
    tap(PAD_A);
    hold(PAD_A, 6);
    hold(PAD_A | PAD_RIGHT, 36);
    hold(PAD_A, 6);
    hold(0, 6);
    taps(PAD_X, 1);
    use_tool_bar(SAVE);
    taps(PAD_DOWN, 1);
    tap(PAD_A);
    assert_contains(text_on_card(sd, "untitled.paths"), "edge 1 2\n");
    assert_contains(text_on_card(sd, "untitled.paths"), "character player 2 player");
    hold(PAD_L | PAD_R | PAD_START, 10);
    assert_back_at_the_system_menu();
    card_cut_power(sd);

    start_with_the_panel_folded(sd);
    use_tool_bar(RECENT);
    tap(PAD_A);
    take_the_node_tool_to_the_map();
    tap(PAD_A);
    use_tool_bar(SAVE);
    /* The cursor starts in the middle of the map, so the new node divides the edge. */
    assert_contains(text_on_card(sd, "untitled.paths"), "edge 1 3\nedge 3 2\n");
    assert_contains(text_on_card(sd, "untitled.paths"), "character player 2 player");
    switch_off();
    card_free(sd);
}
