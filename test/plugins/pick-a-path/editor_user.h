/* Works the editor as a person does, with the pointer and keys. Use it inside a USER_TEST. */
#ifndef TEST_PICK_USER_H
#define TEST_PICK_USER_H

#include "plugins/pick-a-path/editor.h"
#include "support/check.h"
#include "support/harness.h"
#include "support/process.h"

int user_teardown(void **unused);
#define USER_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_setup, user_teardown)

/* Starts the editor at 960 x 720, and opens test.paths with this text unless it is NULL. */
void user_start(const char *map_text);

/* The editor's state, until the next call here. */
const editor *now(void);

/* The pixel that shows a place, given in whole pixels of the map; and one that shows a node. */
pp_vec at(int x, int y);
pp_vec on(pp_node_id node);

void user_send(pp_event event);
void user_point(pp_vec pixel);
void user_press(pp_button button, pp_vec pixel);
void user_drag(pp_button button, pp_vec from, pp_vec to);
void user_key(pp_key key, uint32_t modifiers);
void user_type(const char *text);
void user_drop(const char *path);
#define user_click(pixel) user_press(PP_MOUSE1, pixel)

/* Whether the controls show a text that has this in it. */
bool user_sees(const char *part);

/* Clicks on the topmost control with this very text, or on the field beside it. */
void user_click_text(const char *text);
void user_click_beside(const char *label);

/* Answers the file chooser. */
void user_choose(const char *path);

/* Saves with Ctrl+S, and returns the file's text. */
const char *user_saves(void);

#endif
