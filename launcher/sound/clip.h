/* A sound that is ready to play: a recording, or a score for the synthesiser. The functions that
 * make one return NULL with `error` filled in if they fail. */
#ifndef SOUND_CLIP_H
#define SOUND_CLIP_H

#include "base/buffer.h"
#include "recording.h"

typedef struct clip clip;

/* Any sound that this program can play, known by its contents. The message names the file. `warn`
 * may be NULL, and is called with a NULL `user`. */
clip *clip_load(const char *name, const void *bytes, size_t length,
                void (*warn)(void *user, const char *message), pp_error *error);

/* Parses a .sound file (docs/sound.md). */
clip *clip_from_text(const char *name, const void *bytes, size_t length,
                     void (*warn)(void *user, const char *message), pp_error *error);

/* What the recording points to must outlast the clip. */
clip *clip_from_recording(const recording *recorded);

/* The same for the form of packed.h, unless it is a stream. */
clip *clip_from_packed(const void *bytes, size_t length, pp_error *error);

/* Has clip_free call release(memory). If `sound` is NULL, or needs no memory but what it has been
 * given already, that happens at once. Returns `sound`. */
clip *clip_give(clip *sound, void *memory, void (*release)(void *));

/* No mixer may still be playing it. NULL is allowed. */
void clip_free(clip *sound);

#endif
