/* Decoding a recording without playing it, for the asset converter and for `check`. */
#ifndef SDL_SAMPLES_H
#define SDL_SAMPLES_H

#include "base/buffer.h"
#include "sound/clip.h"

/* Adds a WAV or OGG file's sound to `samples`, as int16_t in one channel, `rate` to a second. It is
 * for a program that plays no sound. The message does not name the file. */
bool samples_decode(const void *bytes, size_t length, int rate, buffer *samples, pp_error *error);

#endif
