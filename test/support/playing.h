/* What the tests of every game need around harness.h: writing a bot's play as a replay, hearing the
 * log, and checking its files. */
#ifndef TEST_PLAYING_H
#define TEST_PLAYING_H

#include "harness.h"
#include "overhearing.h"

/* Starts the plugin afresh, and a replay of what follows. `arguments` end with NULL, or are NULL.
 */
void recorder_start(uint32_t seed, const char *const *arguments);

/* Holds these buttons, a bit for each pp_button, and no others for so many ticks. */
void recorder_hold(uint32_t buttons, int ticks);

/* Marks where the GP2X's budget starts to count. */
void recorder_measure_from_here(void);

void recorder_save(const char *path);

/* Starts a reader on one of the plugin's embedded files. A warning from it fails the test. */
void read_embedded(pp_reader *reader, const char *name, int version);

/* Fails on a mistake or a warning in any of the plugin's .sound files, or if it has none. */
void assert_sounds_well_formed(void);

/* A group's teardown. */
int stop_harness(void **unused);

#endif
