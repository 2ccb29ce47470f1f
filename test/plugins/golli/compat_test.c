/* The game's files as release 0.1 had them open whole, and newer ones are refused. */
#include "compat/frozen.h"
#include "kit.h"

SCRATCH_TEST(a_board_opens_whole_unless_it_is_newer)
{
    Board board;
    char code[BOARD_CODE_SIZE];
    assert_true(
        board_read(&board, reading_file(FROZEN("golli/own.board"), BOARD_VERSION), "", NULL));
    assert_string_equal(board.name, "Short Row");
    assert_string_equal(board.about, "Three balls, two hops.");
    board_encode(&board, code);
    assert_string_equal(code, "5x1-853");
    assert_refuses_newer(BOARD_VERSION, board_read(&board, reader, "", NULL));
}

SCRATCH_TEST(an_unfinished_game_and_a_best_result_on_the_users_own_board_come_back)
{
    static store stored;
    copy_file(FROZEN("golli/stored.cfg"), scratch("share/protoplay/saves/golli/stored.cfg"));
    copy_file(FROZEN("golli/own.board"), scratch("share/protoplay/saves/golli/boards/own.board"));
    assert_true(store_load(&stored, "golli"));
    harness_start_stored(1, &stored);
    tap(PP_A);
    /* The user's folder is read when the chooser opens. */
    tap(PP_SELECT);
    tap(PP_B);
    const Entry *entry = &state()->shelf.entries[state()->entry];
    const Game *game = &table()->game;
    assert_string_equal(entry->board.about, "Three balls, two hops.");
    assert_true(entry->best.balls == 1 && entry->best.help == HELP_HINTS);
    assert_true(entry->best.seconds == 77 && entry->best.score == 230);
    assert_true(game->made == 1 && game->recorded == 2 && game->help == HELP_HINTS);
    assert_true(rules_seconds(game) == 42 && cells_have(&game->balls, cell_named("c1")));
    harness_stop();
}
