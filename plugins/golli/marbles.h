/* The balls as they are seen. Each flies to wherever the game says that it is now, so a hop, an
 * undo and a restart are all one animation, and play never has to wait for it. */
#ifndef GOLLI_MARBLES_H
#define GOLLI_MARBLES_H

#include "layout.h"
#include "rules.h"

enum { MARBLE_COLORS = 6, MARBLE_TURNS = 8, IN_TRAY = CELL_LIMIT };

typedef struct {
    int16_t place;       /* a cell, or IN_TRAY plus the number of the hop that took it */
    int16_t age, length; /* of its flight, in ticks; it waits while the age is below 0 */
    int16_t height, from_x, from_y;
    uint8_t from_size, color, turn;
    uint8_t heard; /* whether it makes a sound as it lands */
} Marble;

typedef struct {
    Marble all[MAX_BALLS];
    int32_t count;
} Marbles;

/* Where a marble is drawn: `height` pixels above a point on the table. */
typedef struct {
    pp_vec ground;
    int height, size, turn;
} Pose;

/* The colour of the ball that starts in a cell. */
static inline int marble_color(int cell)
{
    return (cell_column(cell) + cell_row(cell)) % MARBLE_COLORS;
}

static inline bool marble_moving(const Marble *marble) { return marble->age < marble->length; }
Pose marble_pose(const Marble *marble, const Layout *layout);

/* Puts them where the game has them, with a ripple across the board. */
void marbles_set_out(Marbles *marbles, const Game *game, const Layout *layout);

/* Call after each change to the game. */
void marbles_follow(Marbles *marbles, const Game *game, const Layout *layout);

/* The marble that belongs in a cell, which must have one, goes there from where it was let go. */
void marbles_drop(Marbles *marbles, int cell, pp_vec from);

/* The colour of the marble in a place, which must have one. */
int marbles_color_in(const Marbles *marbles, int place);

/* A wave through the tray. */
void marbles_cheer(Marbles *marbles, const Layout *layout);

void marbles_tick(Marbles *marbles, const Layout *layout);

#endif
