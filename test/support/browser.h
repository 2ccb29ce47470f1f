/* A headless browser: Chromium, driven through its DevTools pipe, or Firefox. Use these inside a
 * SCRATCH_TEST; its teardown ends the browser. */
#ifndef TEST_BROWSER_H
#define TEST_BROWSER_H

#include "process.h"

typedef enum browser_kind { CHROMIUM, FIREFOX } browser_kind;

/* Chromium is $CHROMIUM, or `chromium`, in a window of 960 x 720. Neither can look up any host but
 * localhost. */
void browser_start(browser_kind kind);

/* Goes to an address, and waits until it has loaded. */
void browser_visit(const char *url);

/* Both of those, for Chromium and a file that is given by its full path. */
void browser_open(const char *path);

/* Sends a DevTools command to Chromium's page. Returns the reply, which lasts until the next call
 * here. */
const char *browser_command(const char *method, const char *parameters);

/* The value of a JavaScript expression, awaited, as text. One that throws fails the test. */
const char *browser_evaluate(const char *expression);
bool browser_is_true(const char *expression);

/* A key's event as from a keyboard, by the web's name for its position: "ArrowLeft", "KeyZ". */
void browser_key(const char *code, bool down);

/* The mouse, at a point of the window. */
void browser_click(int x, int y);
void browser_turn_wheel(int x, int y, int pixels_down);

/* Chromium's console's errors and the uncaught exceptions so far, or "". */
const char *browser_errors(void);

/* Closes it in good order, so that what the page stored is there for the next browser_open. */
void browser_close(void);

#endif
