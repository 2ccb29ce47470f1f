/* Trying a sound without playing it, for `check` and `pack`. */
#ifndef BUILD_SOUND_CHECK_H
#define BUILD_SOUND_CHECK_H

#include <protoplay/base.h>

/* Whether pp_play could play a file of this name with these bytes. The message names the file. */
bool sound_check(const char *name, const void *bytes, size_t length, pp_error *error);

#endif
