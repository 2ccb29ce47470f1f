/* The shipped levels and effects, for playing the rules without a launcher. */
#ifndef TEST_FIRE_KIT_H
#define TEST_FIRE_KIT_H

#include "plugins/fire/rules.h"

/* Loaded once. A mistake or a warning in any file fails the test. */
const Kit *shipped_kit(void);

/* Reads `text` as the file "test.cfg". */
bool read_level_text(Level *level, const char *text, pp_error *error);

#endif
