/* Plays a score, one block at a time. */
#ifndef SOUND_SYNTH_H
#define SOUND_SYNTH_H

#include "score.h"

typedef struct synth_voice {
    const score_note *note, *next;      /* `next` is NULL after the last one */
    const score_instrument *instrument; /* NULL while no note sounds */
    int32_t age, wait;                  /* microseconds since the note began, and until the next */
    int32_t length;                     /* when the note is let go */
    bus_gain loudness;                  /* from the note's and the instrument's volume and pan */
    uint32_t vibrato_phase;
    int32_t arpeggio_age;
    int arpeggio_index;
    pp_fixed pitch;
    oscillator source;
} synth_voice;

typedef struct synth {
    const score *music;
    bool loop;
    pp_fixed concert_pitch;
    uint64_t block_time, time_owed; /* microseconds of the score, with 32 bits of fraction */
    synth_voice voices[SCORE_MAX_VOICES];
} synth;

/* Starts `played` microseconds in, which must be 0 unless it loops. Follow it with
 * synth_set_pitch. */
void synth_start(synth *player, const score *music, bool loop, uint64_t played);

/* Sets pitch and speed together, for blocks of `block_frames` at `rate` frames a second. */
void synth_set_pitch(synth *player, int percent, int rate, int block_frames);

/* Adds the next block, gliding to `gain`. Returns false once there is nothing more to come. */
bool synth_add(synth *player, bus_gain gain, bus *out);

#endif
