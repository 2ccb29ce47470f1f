/* A sound that is ready to play: recorded samples, or a score for the synthesiser. */
#ifndef SOUND_CLIP_H
#define SOUND_CLIP_H

#include "base/buffer.h"

typedef struct clip clip;

/* Parses a .sound file (docs/sound.md). `warn` may be NULL, and is called with a NULL `user`.
 * This and the other clip_from functions return NULL with `error` filled in if they fail. */
clip *clip_from_text(const char *name, const void *bytes, size_t length,
                     void (*warn)(void *user, const char *message), pp_error *error);

/* Copies `frames` frames of 16-bit samples, with 1 or 2 channels interleaved. */
clip *clip_from_samples(const int16_t *samples, uint32_t frames, int channels, int rate,
                        pp_error *error);

/* Packs mono samples to four bits each, for a platform with no decoders and little memory.
 * They replace what `out` holds. Returns false if there is no memory. */
bool clip_pack(const int16_t *samples, uint32_t frames, int rate, buffer *out);

/* Whether bytes start as those from clip_pack do. */
bool clip_is_packed(const void *bytes, size_t length);

/* A clip that decodes packed bytes as it plays. They are not copied and must outlast it. */
clip *clip_from_packed(const void *bytes, size_t length, pp_error *error);

/* No mixer may still be playing it. NULL is allowed. */
void clip_free(clip *sound);

#endif
