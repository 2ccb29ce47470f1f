/* Headless Chromium, driven through its DevTools pipe. Use these inside a SCRATCH_TEST; its
 * teardown ends the browser. */
#ifndef TEST_BROWSER_H
#define TEST_BROWSER_H

#include "process.h"

/* Opens a file, given by its full path, in a window of 960 x 720. The browser is $CHROMIUM, or
 * `chromium`, and it can look up no host. */
void browser_open(const char *path);

/* Sends a DevTools command to the page. Returns the reply, which lasts until the next call here. */
const char *browser_command(const char *method, const char *parameters);

/* The value of a JavaScript expression, awaited, as text. One that throws fails the test. */
const char *browser_evaluate(const char *expression);
bool browser_is_true(const char *expression);

/* A key's event as from a keyboard, by the web's name for its position: "ArrowLeft", "KeyZ". */
void browser_key(const char *code, bool down);

/* The console's errors and the uncaught exceptions so far, or "". */
const char *browser_errors(void);

/* Closes it in good order, so that what the page stored is there for the next browser_open. */
void browser_close(void);

#endif
