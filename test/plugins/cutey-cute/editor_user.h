/* Works the editor as a person does, with the pointer and keys, in a window of 960 x 720. Use it
 * inside a SCRATCH_TEST whose teardown is user_teardown. */
#ifndef TEST_EDITOR_USER_H
#define TEST_EDITOR_USER_H

#include "plugins/cutey-cute/editor.h"
#include "support/check.h"
#include "support/harness.h"
#include "support/process.h"

int user_teardown(void **unused);
#define USER_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_setup, user_teardown)

/* Starts the editor, and opens a file of this text unless it is NULL. */
void user_start(const char *effect_text);

/* The editor's state, until the next call here. */
const editor *now(void);

/* The middle of the topmost line of text that starts so. */
bool user_finds(const char *text, pp_vec *middle);
#define user_sees(text) user_finds(text, NULL)

/* The same after scrolling the panel to it; the test fails if it is nowhere. */
pp_vec user_scrolls_to(const char *text);

void user_point(pp_vec pixel);
void user_click_at(pp_vec pixel);
void user_click(const char *text);

/* The first such icon in the side panel, or failing that anywhere. */
void user_click_icon(pp_ui_icon icon);

/* In ten steps. */
void user_drag(pp_vec from, pp_vec to);

void user_wheel(int notches);
void user_key(pp_key key, uint32_t modifiers);
void user_type(const char *text);
void user_drop(const char *path);

/* Types a slider's value. */
void user_set(const char *label, const char *value);

/* Answers the file chooser. */
void user_choose(const char *path);

/* Pauses on a frame of the preview. */
void user_seek(int frame);

#endif
