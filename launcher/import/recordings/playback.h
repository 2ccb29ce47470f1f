/* One play of an original, at the rate and in the channels that a machine wants. The loop is made
 * before the resampler, which therefore never sees a seam. */
#ifndef RECORDINGS_PLAYBACK_H
#define RECORDINGS_PLAYBACK_H

#include "original.h"
#include "sound/recording.h"

typedef struct playback_form {
    int rate, channels; /* 1 or 2 */
} playback_form;

/* The rate is bent by at most a cent, so that some rounds of the loop, which together last at least
 * a sixteenth of a second, come to a whole number of frames. */
typedef struct playback_scale {
    uint32_t period; /* that number */
    double ratio;    /* frames out for each frame in */
} playback_scale;

playback_scale playback_scale_of(const sound_facts *facts, int rate);

/* Starts `played` frames in. Returns NULL if the file can no longer be read. */
sound_stream *playback_open(const original *file, playback_form form, bool loop, uint64_t played);

/* Whether it has had to fill a gap with silence. */
bool playback_met_damage(const sound_stream *stream);

#endif
