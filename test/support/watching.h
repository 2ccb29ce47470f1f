/* For tests that drive a session of their own. */
#ifndef TEST_WATCHING_H
#define TEST_WATCHING_H

#include "session/session.h"

/* The present value of something that the plugin watches. The test fails if there is none. */
int32_t watched_in(session *s, const char *name);

#endif
