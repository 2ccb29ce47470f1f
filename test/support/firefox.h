/* Headless Firefox, driven by its Marionette protocol. browser.h is the way to use it. */
#ifndef TEST_FIREFOX_H
#define TEST_FIREFOX_H

/* The browser is $FIREFOX, or `firefox-esr`, and it can look up no host. */
void firefox_start(void);

/* Returns the reply, which lasts until the next call. An error fails the test. */
const char *firefox_command(const char *name, const char *parameters);

void firefox_close(void);

#endif
