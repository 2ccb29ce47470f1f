/* Small values that last from one run to the next, such as a best score or a saved game.
 *
 * A key has 1 to 63 letters, digits, "-", "_" or "."; a value has up to 1,024 bytes; a plugin has
 * 32 KB in all. A write beyond that is refused with a message in the log. A headless run starts
 * with nothing stored, and neither it nor a replay saves what it writes.
 *
 * A value may change between ticks, when another window stores it. No window, rewind or loaded
 * state replaces a value on the disk with an older one (docs/formats.md). */
#ifndef PROTOPLAY_STORE_H
#define PROTOPLAY_STORE_H

#include "base.h"

PPI_BEGIN_C

/* The value stored under `key`, or `fallback`. Text lasts until the next write. */
const char *pp_stored_text(const char *key, const char *fallback);
int32_t pp_stored_int(const char *key, int32_t fallback);

/* Stores a value; NULL text removes the key. It reaches the disk within a second. */
void pp_store_text(const char *key, const char *value);
void pp_store_int(const char *key, int32_t value);

/* The best score so far, which the menu shows too; 0 if there is none. Its key is "best", and
 * on disk it only rises, unless it is removed or set to 0. */
int32_t pp_best_score(void);

/* Keeps `score` if it beats the best, and says whether it did. */
bool pp_submit_score(int32_t score);

PPI_END_C

#endif
