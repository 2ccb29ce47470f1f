/* A board: where the holes are, and which of them have a ball at the start. */
#ifndef GOLLI_BOARD_H
#define GOLLI_BOARD_H

#include <protoplay.h>

enum {
    BOARD_VERSION = 1,
    SIDE = 9,
    MAX_BALLS = SIDE * SIDE - 1,
    MAX_HOPS = MAX_BALLS - 1,
    ROW_STEP = 16, /* a power of two, since the GP2X cannot divide */
    CELL_LIMIT = SIDE * ROW_STEP,
    NO_CELL = -1,
    BOARD_CODE_SIZE = 48
};

/* A cell is one number. Columns and rows count from 0 at the top left. */
static inline int cell_at(int column, int row) { return row * ROW_STEP + column; }
static inline int cell_column(int cell) { return cell & (ROW_STEP - 1); }
static inline int cell_row(int cell) { return cell >> 4; }

/* A set of cells, with a bit for each column. */
typedef struct {
    uint16_t rows[SIDE];
} Cells;

/* Any number may be asked about. */
static inline bool cells_have(const Cells *cells, int cell)
{
    return cell >= 0 && cell < CELL_LIMIT && cells->rows[cell_row(cell)] >> cell_column(cell) & 1;
}

static inline void cells_flip(Cells *cells, int cell)
{
    cells->rows[cell_row(cell)] ^= 1u << cell_column(cell);
}

int cells_count(const Cells *cells);
bool cells_equal(const Cells *a, const Cells *b);

typedef struct {
    uint8_t from, to;
} Hop;

static inline int hop_over(Hop hop) { return (hop.from + hop.to) / 2; }

/* Makes a hop, or takes it back: the same three cells change either way. */
static inline void cells_hop(Cells *balls, Hop hop)
{
    cells_flip(balls, hop.from);
    cells_flip(balls, hop_over(hop));
    cells_flip(balls, hop.to);
}

/* From a cell to its neighbour, in the order of PP_UP, PP_DOWN, PP_LEFT and PP_RIGHT. */
enum { DIRECTIONS = 4 };
extern const int direction_steps[DIRECTIONS];

typedef struct {
    char name[24], about[112];
    int32_t columns, rows; /* the first and last of each have a hole */
    Cells holes, balls;
} Board;

/* Reads a board's file. `name` stands in where the file gives none. */
bool board_read(Board *board, pp_reader *reader, const char *name, pp_error *error);

/* Whether two boards are the same puzzle, whatever they are called. */
bool board_same(const Board *a, const Board *b);

/* The whole puzzle as one word. Stored games and results go by it, so it must never change. */
void board_encode(const Board *board, char code[BOARD_CODE_SIZE]);
bool board_decode(Board *board, const char *code);

#endif
