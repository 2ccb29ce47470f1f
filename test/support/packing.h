/* For tests of `protoplay pack`, inside a COMPILING_TEST. */
#ifndef TEST_PACKING_H
#define TEST_PACKING_H

#include "compiling.h"

/* Copies a game's folder to scratch(PACKED_GAME), and returns that. */
#define PACKED_GAME "a game é"
const char *copy_game(const char *folder);

/* Packs that game for "linux", "web" or "gp2x", and returns the scratch folder that the zip was
 * unpacked in. The launcher's objects are kept in build/cache from test to test. */
const char *pack_game(const char *target);

/* Runs a replay with --report in the page that browser.h has open. `id` is NULL for a page of one
 * game. */
const char *report_in_browser(const char *id, const char *replay);

#endif
