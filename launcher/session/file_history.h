/* What a game has read from its files and written to them, tick by tick.
 *
 * A game that has been rewound, or whose file another window has saved, believes that the file
 * holds something older than it does. What it writes then would take progress away. */
#ifndef SESSION_FILE_HISTORY_H
#define SESSION_FILE_HISTORY_H

#include "base/buffer.h"

/* All zero is empty. A time is 0 for init, and otherwise the number of ticks that have ended. */
typedef struct file_history {
    buffer entries;
    buffer paths; /* all that it has ever had an entry for */
} file_history;

void file_history_add(file_history *h, const char *path, uint32_t time, uint64_t hash);

/* Call it as a time is played again: it may go another way now. */
void file_history_forget(file_history *h, uint32_t time);

/* Whether the file holds something else than the game had last seen in it by that time. A file that
 * it never sees at all is simply an output. */
bool file_history_is_behind(const file_history *h, const char *path, uint32_t time);

void file_history_free(file_history *h);

#endif
