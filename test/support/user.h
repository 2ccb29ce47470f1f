/* Works the editor that a test program is linked with as a person does, with the pointer and keys,
 * in a window of 960 x 720. Use it inside a USER_TEST. */
#ifndef TEST_USER_H
#define TEST_USER_H

#include "check.h"
#include "harness.h"
#include "process.h"

int user_teardown(void **unused);
#define USER_TEST(name) TEST_WITH(name, scratch_setup, user_teardown)

/* Starts an editor whose state has its pp_document at that offset. Unless `text` is NULL, it is
 * written to the scratch file `name`, which is then opened. */
void user_start_editor(size_t document_offset, const char *name, const char *text);

void user_send(pp_event event);
void user_point(pp_vec pixel);
void user_press(pp_button button, pp_vec pixel);
void user_drag(pp_button button, pp_vec from, pp_vec to);
void user_wheel(int notches);
void user_key(pp_key key, uint32_t modifiers);
void user_type(const char *text);
void user_drop(const char *path);
#define user_click(pixel) user_press(PP_MOUSE1, pixel)

/* Edits at random for so many ticks, below the tool bar, and then closes what that has opened.
 * `aim` is as a monkey's, and may be NULL. Returns how many edits it made. */
int user_meddles(uint32_t seed, uint32_t ticks, pp_vec (*aim)(pp_rng *rng, pp_vec blind));

/* Whether the controls show a text that has this in it. */
bool user_sees(const char *part);

/* The middle of the topmost text that is this one, or failing that starts so. The side panel is
 * scrolled to it if need be, and the test fails if it is nowhere. */
pp_vec user_scrolls_to(const char *text);

/* Clicks on such a text, or on the field beside it. */
void user_click_text(const char *text);
void user_click_beside(const char *label);

/* The first such icon below the tool bar, or failing that in it. */
void user_click_icon(pp_ui_icon icon);

/* Types a slider's value. */
void user_set(const char *label, const char *value);

/* Answers the file chooser. */
void user_choose(const char *path);

/* Saves with Ctrl+S, and returns the file's text. */
const char *user_saves(void);

#endif
