/* Putting a player's labels into a game's text. */
#include "support/check.h"

#include "formats/labels.h"

#include <protoplay/format.h>
#include <protoplay/random.h>

static const labels on_letters = {
    .pads = {{{"W", "S", "A", "D", "Space", "K", "C", "V", "Q", "E", "Esc", "Tab"}, "WASD"},
             {{"I", "K", "J", "L", "F"}, "IJKL"}}};
static const labels on_a_controller = {.pads = {{{"↑", "↓", "←", "→", "Cross"}, "Stick"}}};

static const char *labelled(const labels *known, const char *text)
{
    char result[LABELLED_SIZE];
    labels_apply(known, text, result, sizeof result);
    return pp_format("%s", result);
}

TEST(a_button_is_named_in_braces_before_a_colon_or_after_a_word_for_pressing)
{
    static const char *const cases[][2] = {
        {"{B} undoes, {Select} leaves", "K undoes, Tab leaves"},
        {"{p2 Arrows}, {p2 A}: player 2", "IJKL, F: player 2"},
        {"← →: run\nA: jump\nL, R: undo, redo", "A D: run\nSpace: jump\nQ, E: undo, redo"},
        {"←↑↓→: hop\n←→: aim", "WASD: hop\nA D: aim"},
        {"Arrows: move\nArrow keys or D-pad: move", "WASD: move\nWASD or WASD: move"},
        {"Left/Right: turn\nDown+A: drop\nStart: pause", "A/D: turn\nS+Space: drop\nEsc: pause"},
        {"Click or A: drop A block", "Click or Space: drop A block"},
        {"Press A or B to play. A tip follows", "Press Space or K to play. A tip follows"},
        {"Now hold Up to climb", "Now hold W to climb"}};
    for (int i = 0; i < PP_COUNT(cases); i++)
        assert_string_equal(labelled(&on_letters, cases[i][0]), cases[i][1]);
    assert_string_equal(labelled(&on_a_controller, "←↑↓→: hop\nArrows: hop\nA: jump"),
                        "←↑↓→: hop\nStick: hop\nCross: jump");
}

TEST(other_words_stay_as_they_are)
{
    static const char *const texts[] = {"A hop has to go over a ball. Go → there",
                                        "Left click: fire\nRight-click: aim\nPage Up: zoom",
                                        "W, A, S, D: walk",
                                        "Space, pad A: fire",
                                        "Ctrl+A: all",
                                        "{} {Z} {A {p5 A} {p2} {",
                                        "Press Aé"};
    for (int i = 0; i < PP_COUNT(texts); i++)
        assert_string_equal(labelled(&on_letters, texts[i]), texts[i]);
}

TEST(in_a_game_that_reads_keys_a_bare_r_is_the_key)
{
    labels known = on_letters;
    known.game_reads_keys = true;
    assert_string_equal(labelled(&known, "A: jump\nR: reload\n{R}: roll"),
                        "Space: jump\nR: reload\nE: roll");
}

TEST(without_labels_only_the_braces_go)
{
    assert_string_equal(labelled(NULL, "Left, ←: {p2 A}\nPress {Start} {x} A"),
                        "Left, ←: A\nPress Start {x} A");
}

TEST(a_result_that_does_not_fit_is_the_start_of_the_whole_in_whole_characters)
{
    static const char *const parts[] = {"A",   " ",    ":", "\n",     "←", "→",      "é",
                                        "{B}", "{p2 ", "}", "Press ", ",", "Arrows", "Left"};
    pp_rng rng = pp_rng_seeded(19);
    for (int round = 0; round < 500; round++) {
        const char *text = "";
        for (int i = 0; i < 12; i++)
            text = pp_format("%s%s", text, parts[pp_rng_range(&rng, 0, PP_COUNT(parts) - 1)]);
        const labels *known = round % 4 ? &on_letters : NULL;
        const size_t capacity = (size_t)pp_rng_range(&rng, 1, 40);
        char cut[40], expected[40];
        labels_apply(known, text, cut, capacity);
        pp_copy_text(expected, capacity, labelled(known, text));
        assert_string_equal(cut, expected);
    }
}
