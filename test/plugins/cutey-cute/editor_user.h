/* What the tests of Cutey Cute add to support/user.h. */
#ifndef TEST_EDITOR_USER_H
#define TEST_EDITOR_USER_H

#include "plugins/cutey-cute/editor.h"
#include "support/user.h"

/* Starts the editor, and opens a file of this text unless it is NULL. */
#define user_start(text) user_start_editor(offsetof(editor, doc), "test.particles", text)

/* The editor's state, until the next call here. */
static inline const editor *now(void) { return harness_state(); }

/* Pauses on a frame of the preview. */
void user_seek(int frame);

#endif
