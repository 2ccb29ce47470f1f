/* What the tests of Pick-a-Path add to support/user.h. */
#ifndef TEST_PICK_USER_H
#define TEST_PICK_USER_H

#include "plugins/pick-a-path/editor.h"
#include "support/user.h"

/* Starts the editor, and opens test.paths with this text unless it is NULL. */
#define user_start(text) user_start_editor(offsetof(editor, doc), "test.paths", text)

/* The editor's state, until the next call here. */
static inline const editor *now(void) { return harness_state(); }

/* The pixel that shows a place, given in whole pixels of the map; and one that shows a node. */
pp_vec at(int x, int y);
pp_vec on(pp_node_id node);

#endif
