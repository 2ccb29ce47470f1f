/* For tests that compile a user's game with `protoplay build` or `dev`. */
#ifndef TEST_COMPILING_H
#define TEST_COMPILING_H

#include "process.h"

/* A SCRATCH_TEST in which games get the default flags, and can link with this build's SDK. */
int compiling_setup(void **unused);
#define COMPILING_TEST(name) TEST_WITH(name, compiling_setup, scratch_teardown)

/* The scratch folder of the game that the next two work on. Its id is "trial". */
#define TRIAL "a trial é"

/* Writes its game.c: the SDK's header, then `code` from line 2, which defines State and tick. */
void write_trial(const char *code);
const char *trial_source(const char *code);

/* Builds it, which must succeed, and returns the path of the .so. */
const char *build_trial(void);

#endif
