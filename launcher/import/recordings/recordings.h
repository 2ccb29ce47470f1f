/* WAV and OGG files, in a program that plays no sound. The messages do not name the file. */
#ifndef RECORDINGS_RECORDINGS_H
#define RECORDINGS_RECORDINGS_H

#include "base/buffer.h"

/* Whether a desktop could play it. */
bool recording_check(const void *bytes, size_t length, pp_error *error);

/* Appends it in the form of clip_pack, for a machine without decoders. */
bool recording_pack(const buffer *file, buffer *out, pp_error *error);

#endif
