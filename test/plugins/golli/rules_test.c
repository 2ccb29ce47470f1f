/* Boards, their files, and the rules. */
#include "kit.h"

TEST(the_classic_boards_have_their_holes_and_one_gap)
{
    static const struct {
        int board, holes;
        const char *gap;
    } classics[] = {
        {GOLLI, 36, "c3"}, {ENGLISH, 33, "d4"}, {FRENCH, 37, "d3"}, {WIEGLEB, 45, "e5"}};
    for (int i = 0; i < PP_COUNT(classics); i++) {
        const Board board = bundled_board(classics[i].board);
        assert_int_equal(cells_count(&board.holes), classics[i].holes);
        assert_int_equal(cells_count(&board.balls), classics[i].holes - 1);
        assert_true(cells_have(&board.holes, cell_named(classics[i].gap)));
        assert_false(cells_have(&board.balls, cell_named(classics[i].gap)));
    }
}

TEST(spaces_capitals_and_margins_do_not_change_a_board)
{
    const Board plain = board_of("row oo.\nrow -o-");
    const Board typed = board_of("NAME My own\r\nrow ----\r\nRow - O o .\r\nrow -- O-  # foot");
    assert_true(board_same(&plain, &typed));
    assert_int_equal(typed.columns, 3);
    assert_int_equal(typed.rows, 2);
    assert_string_equal(typed.name, "My own");
    assert_string_equal(plain.name, "Test");
}

TEST(a_mistake_in_a_board_is_named_with_its_line_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"", "b: expected at least one line"},
        {"row", "b:1: expected the row's cells"},
        {"row oo.\nrow oxo",
         "b:2: expected o (a ball), . (an empty hole) or - (no hole), found \"x\""},
        {"row oo.\nrow o\xe2\x80\xa6", "found \"\xe2\x80\xa6\""},
        {"row oo.\nrow  o", "b:2: expected 3 cells"},
        {"row ooooo oooo.", "b:1: a row has at most 9 cells"},
        {"row o\nrow o\nrow .\nrow o\nrow o\nrow o\nrow o\nrow o\nrow o\nrow o",
         "b:10: a board has at most 9 rows"},
        {"row ooo", "no ball can hop"},
        {"row oo-.", "no ball can hop"},
        {"name 123456789012345678901234\nrow oo.", "b:1: expected a name of at most 23 bytes"},
        {"version 2\nrow oo.", "version"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++) {
        pp_reader reader;
        pp_error error;
        Board board = {.rows = 77};
        pp_reader_start(&reader, "b", cases[i][0], strlen(cases[i][0]), BOARD_VERSION);
        assert_false(board_read(&board, &reader, "b", &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(board.rows, 77);
    }
}

static Game game_on(const char *text)
{
    Game game;
    const Board board = board_of(text);
    rules_start(&game, &board);
    return game;
}

static Ruling judge(const Game *game, const char *hop)
{
    return rules_judge(game, cell_named(hop), cell_named(hop + 3));
}

static void hop(Game *game, const char *hops)
{
    for (; *hops; hops += 5 + (hops[5] == ' '))
        assert_true(rules_hop(game, cell_named(hops), cell_named(hops + 3)));
}

TEST(each_illegal_hop_has_its_reason)
{
    const Game game = game_on("row oo.\nrow .o-\nrow .o.");
    assert_int_equal(judge(&game, "a1-c1"), HOP_LEGAL);
    assert_int_equal(judge(&game, "c1-a1"), HOP_NO_BALL);
    assert_int_equal(judge(&game, "b2-c2"), HOP_NO_HOLE);
    assert_int_equal(judge(&game, "a1-c3"), HOP_NOT_IN_LINE);
    assert_int_equal(judge(&game, "b1-c1"), HOP_NOT_IN_LINE);
    assert_int_equal(judge(&game, "a1-a3"), HOP_NOTHING_BETWEEN);
    assert_int_equal(judge(&game, "b1-b3"), HOP_HOLE_TAKEN);
    assert_int_equal(rules_judge(&game, 0, -2), HOP_NO_HOLE);
}

/* `history` gets the positions that the game went through. */
static void play_at_random(Game *game, pp_rng *rng, Cells history[MAX_BALLS])
{
    for (;;) {
        Hop hops[MOST_HOPS];
        const int count = list_hops(&game->board.holes, &game->balls, hops);
        const int before = cells_count(&game->balls);
        history[game->made] = game->balls;
        assert_int_equal(game->legal_hops, count);
        if (count == 0)
            return;
        const Hop chosen = hops[pp_rng_range(rng, 0, count - 1)];
        assert_true(rules_can_hop(game, chosen.from));
        assert_true(rules_hop(game, chosen.from, chosen.to));
        assert_int_equal(cells_count(&game->balls), before - 1);
        assert_int_equal(game->ball_count, before - 1);
        assert_true(cells_have(&game->balls, chosen.to));
        assert_false(cells_have(&game->balls, chosen.from));
    }
}

TEST(in_random_play_every_move_takes_one_ball_and_undo_and_redo_restore_each_position)
{
    pp_rng rng = pp_rng_seeded(8);
    for (int round = 0; round < 200; round++) {
        Game game;
        Cells history[MAX_BALLS];
        const Board board = bundled_board(round % BUNDLED);
        rules_start(&game, &board);
        play_at_random(&game, &rng, history);
        const int made = game.made;
        for (int i = made - 1; i >= 0; i--) {
            assert_true(rules_undo(&game));
            assert_memory_equal(&game.balls, &history[i], sizeof(Cells));
        }
        assert_false(rules_undo(&game));
        for (int i = 1; i <= made; i++) {
            assert_true(rules_redo(&game));
            assert_memory_equal(&game.balls, &history[i], sizeof(Cells));
        }
        assert_false(rules_redo(&game));
    }
}

TEST(only_a_different_hop_forgets_what_was_undone)
{
    Game game = game_on("row .oo.o.");
    hop(&game, "b1-d1 d1-f1");
    rules_undo(&game);
    rules_undo(&game);
    hop(&game, "b1-d1");
    assert_int_equal(game.recorded, 2);
    hop(&game, "e1-c1");
    assert_false(rules_redo(&game));
    assert_true(cells_have(&game.balls, cell_named("c1")));
}

TEST(a_chain_and_a_win_score_and_help_costs_the_bonus)
{
    Game game = game_on("row oo.o.o.");
    hop(&game, "a1-c1 c1-e1");
    assert_int_equal(rules_score(&game), 10 + 20);
    hop(&game, "f1-d1");
    assert_int_equal(rules_score(&game), 10 + 20 + 10 + 4 * 20);
    game.help = HELP_HINTS;
    assert_int_equal(rules_score(&game), 40 + 40);
    game.help = HELP_SHOWN;
    assert_int_equal(rules_score(&game), 40);
}

TEST(the_clock_runs_from_the_first_hop_to_the_last)
{
    Game game = game_on("row oo.o.");
    rules_tick(&game);
    hop(&game, "a1-c1");
    rules_tick(&game);
    hop(&game, "c1-e1");
    rules_tick(&game);
    assert_int_equal(game.clock_ticks, 1);
}
