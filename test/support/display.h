/* A real X display of the test's own (Xvfb), real keys and clicks (xdotool), and what is on it.
 * Use these inside a SCRATCH_TEST; its teardown ends the display. */
#ifndef TEST_DISPLAY_H
#define TEST_DISPLAY_H

#include "process.h"

#include <protoplay/canvas.h>

/* Starts a display of 1280 x 960 for the programs that the test starts from now on, unless it has
 * one. */
void display_start(void);

/* Waits for the program's window, moves it to the top left and gives it the keyboard. */
void display_adopt_window(void);

/* Both of those, round starting Protoplay with these arguments. */
process display_open(const char *const *arguments);
#define OPEN_WINDOW(...) display_open((const char *const[]){PROGRAM, __VA_ARGS__, NULL})

/* That window's id, for xdotool. */
const char *display_window(void);

#define XDOTOOL(...) assert_status(RUN("xdotool", __VA_ARGS__), 0)

/* Presses and releases keys, named as xdotool does: PRESS("Down", "ctrl+s"). */
#define PRESS(...) XDOTOOL("key", "--delay", "40", __VA_ARGS__)

void display_type(const char *text);
void display_click(pp_vec point);

/* Takes the keyboard away from the window. */
void display_take_focus(void);

/* Does as a window manager does when the user closes the window. */
void display_close_window(void);

/* The whole screen now. It lasts until the next call here. */
const pp_canvas *display_capture(void);

/* Looks for one line of text in the SDK's font, plain or bold, in one colour, magnified up to nine
 * times. `middle` may be NULL. */
bool display_find_text(const char *text, pp_vec *middle);
#define display_shows(text) display_find_text(text, NULL)

/* Both wait for a text. The first returns its middle, and the second clicks there. */
pp_vec display_await_text(const char *text);
void display_click_text(const char *text);

#endif
