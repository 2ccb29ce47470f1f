#include "board.h"

#include <ctype.h>
#include <string.h>

typedef enum { NO_HOLE, EMPTY_HOLE, FULL_HOLE, CELL_KINDS } CellKind;

static const char cell_letters[] = "-.o"; /* in the order of CellKind */

const int direction_steps[DIRECTIONS] = {-ROW_STEP, ROW_STEP, -1, 1};

int cells_count(const Cells *cells)
{
    int count = 0;
    for (int row = 0; row < SIDE; row++)
        for (unsigned bits = cells->rows[row]; bits; bits &= bits - 1)
            count++;
    return count;
}

bool cells_equal(const Cells *a, const Cells *b) { return memcmp(a, b, sizeof *a) == 0; }

bool board_same(const Board *a, const Board *b)
{
    return cells_equal(&a->holes, &b->holes) && cells_equal(&a->balls, &b->balls);
}

static void put_cell(Board *board, int cell, CellKind kind)
{
    if (kind != NO_HOLE)
        cells_flip(&board->holes, cell);
    if (kind == FULL_HOLE)
        cells_flip(&board->balls, cell);
}

/* Cuts off the margins, so that a puzzle is the same wherever on the grid it was typed. */
static void trim(Board *board)
{
    const Board typed = *board;
    int left = SIDE, top = SIDE, right = 0, bottom = 0;
    for (int cell = 0; cell < CELL_LIMIT; cell++) {
        if (!cells_have(&typed.holes, cell))
            continue;
        left = pp_min(left, cell_column(cell));
        top = pp_min(top, cell_row(cell));
        right = pp_max(right, cell_column(cell));
        bottom = cell_row(cell);
    }
    board->columns = right - left + 1;
    board->rows = bottom - top + 1;
    for (int row = 0; row < SIDE; row++) {
        board->holes.rows[row] = row < board->rows ? typed.holes.rows[top + row] >> left : 0;
        board->balls.rows[row] = row < board->rows ? typed.balls.rows[top + row] >> left : 0;
    }
}

static bool has_a_hop(const Board *board)
{
    for (int cell = 0; cell < CELL_LIMIT; cell++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const int over = cell + direction_steps[direction], to = 2 * over - cell;
            if (cells_have(&board->balls, cell) && cells_have(&board->balls, over) &&
                cells_have(&board->holes, to) && !cells_have(&board->balls, to))
                return true;
        }
    }
    return false;
}

/* ---- The file ---- */

static void read_text(pp_reader *reader, char *text, size_t capacity, const char *what)
{
    bool fits = pp_copy_text(text, capacity, pp_read_word(reader, what));
    while (fits && pp_has_word(reader))
        fits = pp_copy_text(text, capacity, pp_format("%s %s", text, pp_read_word(reader, what)));
    if (!fits)
        pp_reader_fail(reader, "expected %s of at most %d bytes", what, (int)capacity - 1);
}

/* Returns how many cells the row has with this word's. */
static int read_cells(Board *board, pp_reader *reader, int column)
{
    for (const char *word = pp_read_word(reader, "the row's cells"); *word; word++, column++) {
        const char *letter = strchr(cell_letters, tolower((unsigned char)*word));
        if (!letter) {
            const char *after = word;
            pp_utf8_next(&after);
            pp_reader_fail(reader,
                           "expected o (a ball), . (an empty hole) or - (no hole), found \"%.*s\"",
                           (int)(after - word), word);
            break;
        }
        if (column == SIDE) {
            pp_reader_fail(reader, "a row has at most %d cells", SIDE);
            break;
        }
        put_cell(board, cell_at(column, board->rows), (CellKind)(letter - cell_letters));
    }
    return column;
}

static void read_row(Board *board, pp_reader *reader)
{
    if (board->rows == SIDE) {
        pp_reader_fail(reader, "a board has at most %d rows", SIDE);
        return;
    }
    int columns = 0;
    do
        columns = read_cells(board, reader, columns);
    while (!reader->failed && pp_has_word(reader));
    if (board->rows > 0 && columns != board->columns)
        pp_reader_fail(reader, "expected %d cells, as in the first row, found %d; - is no hole",
                       (int)board->columns, columns);
    board->columns = columns;
    board->rows++;
}

bool board_read(Board *board, pp_reader *reader, const char *name, pp_error *error)
{
    static const char *const keys[] = {"name", "about", "row", NULL};
    Board copy = {0};
    while (pp_read_line(reader)) {
        switch (pp_read_key(reader, keys)) {
        case 0: read_text(reader, copy.name, sizeof copy.name, "a name"); break;
        case 1: read_text(reader, copy.about, sizeof copy.about, "a sentence"); break;
        case 2: read_row(&copy, reader); break;
        default: break;
        }
    }
    if (copy.rows == 0)
        pp_reader_fail(reader, "expected at least one line such as \"row oo.o\"");
    else if (!has_a_hop(&copy))
        pp_reader_fail(reader, "no ball can hop: it takes two balls and an empty hole in a line");
    if (!pp_reader_finish(reader, error))
        return false;
    if (!copy.name[0])
        pp_copy_text(copy.name, sizeof copy.name, name);
    trim(&copy);
    *board = copy;
    return true;
}

/* ---- The code: the size, then a digit for each two cells, row by row ---- */

static int nth_cell(const Board *board, int index)
{
    return cell_at(index % board->columns, index / board->columns);
}

static int nth_kind(const Board *board, int index)
{
    const int cell = nth_cell(board, index);
    return cells_have(&board->holes, cell) + cells_have(&board->balls, cell);
}

void board_encode(const Board *board, char code[BOARD_CODE_SIZE])
{
    *code++ = (char)('0' + board->columns);
    *code++ = 'x';
    *code++ = (char)('0' + board->rows);
    *code++ = '-';
    for (int i = 0; i < board->columns * board->rows; i += 2)
        *code++ = (char)('0' + CELL_KINDS * nth_kind(board, i) + nth_kind(board, i + 1));
    *code = '\0';
}

bool board_decode(Board *board, const char *code)
{
    if (strlen(code) < 4)
        return false;
    Board copy = {.columns = code[0] - '0', .rows = code[2] - '0'};
    const char *digits = code + 4;
    if (copy.columns < 1 || copy.columns > SIDE || copy.rows < 1 || copy.rows > SIDE ||
        (int)strspn(digits, "012345678") != (copy.columns * copy.rows + 1) / 2)
        return false;
    for (int i = 0; i < copy.columns * copy.rows; i++) {
        const int pair = digits[i / 2] - '0';
        put_cell(&copy, nth_cell(&copy, i), i % 2 ? pair % CELL_KINDS : pair / CELL_KINDS);
    }
    if (!has_a_hop(&copy))
        return false;
    trim(&copy);
    char again[BOARD_CODE_SIZE];
    board_encode(&copy, again);
    if (strcmp(again, code) != 0)
        return false;
    *board = copy;
    return true;
}
