/* A game's own rows in the pause menu, as they are at one moment. */
#ifndef FORMATS_PAUSE_ROWS_H
#define FORMATS_PAUSE_ROWS_H

#include "store_changes.h"

/* An event of the launcher's own, which reaches a game through its pause_menu. text: the row's
 * label; x: the index that a choice is set to; or code: 1, for an action. */
enum { EVENT_ROW = EVENT_STORED + 1 };

enum { MAX_PAUSE_ROWS = 6, PAUSE_TEXT_SIZE = 48 };

typedef struct pause_row {
    char label[PAUSE_TEXT_SIZE];
    char value[PAUSE_TEXT_SIZE]; /* the name of what is chosen */
    int32_t chosen, choices;     /* an action has no choices, and a switch has two */
} pause_row;

/* All zero is none. */
typedef struct pause_rows {
    int32_t count;
    pause_row items[MAX_PAUSE_ROWS];
} pause_rows;

#endif
