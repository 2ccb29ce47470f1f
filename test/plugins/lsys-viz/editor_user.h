/* What the tests of L-Sys Viz add to support/user.h. */
#ifndef TEST_LSYS_USER_H
#define TEST_LSYS_USER_H

#include "plugins/lsys-viz/editor.h"
#include "support/user.h"

/* The editor's state, until the next call here. */
static inline const editor *now(void) { return harness_state(); }

/* Starts the editor, opens test.lsys with this text unless it is NULL, and waits for the drawing.
 */
void user_start(const char *text);

/* Waits until the drawing is whole, and returns the number of its segments. */
int user_counts(void);

/* Replaces all that is in the field of rules, and goes on typing there. */
void user_types_rules(const char *rules);

/* How many of the view's pixels are not the background. */
int user_sees_ink(void);

#endif
