/* Where things are on the screen, for drawing them and for pointing at them. */
#ifndef GOLLI_LAYOUT_H
#define GOLLI_LAYOUT_H

#include "board.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 240, MIDDLE = SCREEN_WIDTH / 2 };

/* The sizes that marbles are drawn in. The first three are for boards. */
enum { SIZE_LARGE, SIZE_MEDIUM, SIZE_SMALL, SIZE_PASSING, SIZE_TRAY, SIZE_CARD, SIZES };
enum { BOARD_SIZES = SIZE_PASSING };

typedef enum {
    BUTTON_UNDO,
    BUTTON_REDO,
    BUTTON_HINT,
    BUTTON_SHOW,
    BUTTON_RESTART,
    BUTTON_BOARDS,
    BUTTONS,
    NO_BUTTON = -1
} Button;

typedef struct {
    pp_vec first;  /* the middle of the top left cell */
    int32_t pitch; /* pixels from one hole to the next */
    int32_t size;
    int32_t round;      /* whether the holes fit on the round plate */
    int32_t tray_pitch; /* pixels between the rows of taken balls */
} Layout;

Layout layout_of(const Board *board);

static inline pp_vec layout_cell(const Layout *layout, int cell)
{
    return (pp_vec){layout->first.x + cell_column(cell) * layout->pitch,
                    layout->first.y + cell_row(cell) * layout->pitch};
}

/* Where the ball lies that the hop of this number, from 0, took. */
pp_vec layout_tray(const Layout *layout, int hop);

pp_rect layout_button(Button button);

/* What is at a point: NO_CELL or NO_BUTTON if nothing is. */
int layout_hole_at(const Layout *layout, const Board *board, pp_vec point);
Button layout_button_at(pp_vec point);

#endif
