/* A site that frames its games from another origin, as a jam's does: its own pages are on
 * localhost, and all its games on 127.0.0.1. Use these inside a SCRATCH_TEST. */
#ifndef TEST_JAM_SITE_H
#define TEST_JAM_SITE_H

#include "browser.h"

/* Starts the server and the browser. */
void site_start(browser_kind kind);

/* Puts a game's page at an address of its own, with a script added that answers site_ask. */
void site_upload(const char *name, const char *page);

/* Shows that upload at the top left of a long page, in a frame of 640 x 480 with these attributes.
 * A text field follows it, at (700, 20). */
void site_visit(const char *name, const char *attributes);

/* The value of an expression in the game's frame, as browser_evaluate gives it. */
const char *site_ask(const char *expression);
bool site_is_true(const char *expression);

#endif
