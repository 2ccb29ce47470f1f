/* An original laid out as frames with a course (sound/recording.h), for a player that can only
 * copy and jump. It is read from front to back, so that a long one takes no memory. */
#ifndef RECORDINGS_RENDERING_H
#define RECORDINGS_RENDERING_H

#include "playback.h"

enum { RENDERING_MAX_GUARD = 2048, RENDERING_BLEND = 128 };

typedef struct rendering {
    const original *file;
    playback_form form;
    course course;
    uint32_t position;
    uint32_t looped;  /* so many frames come from a play that loops */
    uint32_t dropped; /* and the rest from one that does not, but for its first so many */
    sound_stream *stream;
    bool is_damaged;
    int16_t around_loop_start[(RENDERING_BLEND + RENDERING_MAX_GUARD) * 2];
} rendering;

/* Whether its frames are just the file's, with nothing added for the loop. */
bool rendering_is_plain(const original *file, int rate);

/* A lossy codec smears what lies beside a jump, so the sound goes on for `guard` frames there. */
void rendering_start(rendering *r, const original *file, playback_form form, uint32_t guard);

/* Gives `count` frames, or as many as are left. */
uint32_t rendering_read(rendering *r, int16_t *samples, uint32_t count);

/* Returns false, with the message, if the file turned out to be damaged. */
bool rendering_finish(rendering *r, pp_error *error);

/* to_vorbis.c: appends all of it as an Ogg Vorbis file. `quality` runs from 0 to 1. */
bool rendering_write_vorbis(rendering *r, float quality, buffer *out, pp_error *error);

#endif
