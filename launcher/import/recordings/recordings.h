/* Sounds, in a program that plays none. */
#ifndef RECORDINGS_RECORDINGS_H
#define RECORDINGS_RECORDINGS_H

#include "base/buffer.h"

/* Whether pp_play could play a file of this name with these bytes. The message names the file. */
bool sound_check(const char *name, const void *bytes, size_t length, pp_error *error);

/* Appends a WAV or OGG file in the form of clip_pack, for a machine without decoders. */
bool recording_pack(const buffer *file, buffer *out, pp_error *error);

#endif
