/* The synthesiser's waves, and its inner loops. */
#ifndef SOUND_OSCILLATOR_H
#define SOUND_OSCILLATOR_H

#include "bus.h"

typedef enum wave_kind { WAVE_SQUARE, WAVE_TRIANGLE, WAVE_SAW, WAVE_NOISE } wave_kind;

typedef struct wave {
    wave_kind kind;
    int32_t high, low; /* a square's two levels, which average to zero */
    uint32_t duty;     /* the phase at which it falls */
} wave;

typedef struct oscillator {
    uint32_t phase;   /* 2^32 is one cycle */
    uint32_t step;    /* phase a frame; 0 if the note is too high for the rate */
    uint32_t inverse; /* 2^42 / step */
    uint32_t noise;
    bus_gain gain; /* where the last block ended */
} oscillator;

/* `duty_percent` matters only to a square. */
wave wave_make(wave_kind kind, int duty_percent);

/* The pitch of A 440 Hz, sped up to `percent`, for an output of `rate` frames a second. A pitch is
 * the base 2 logarithm of a step, so that adding PP_ONE to it goes up an octave. */
pp_fixed oscillator_concert_pitch(int rate, int percent);

void oscillator_tune(oscillator *source, const wave *shape, pp_fixed pitch);

/* Adds a block in which the gain glides to `gain`. At PP_ONE the peaks are at full scale. */
void oscillator_add(oscillator *source, const wave *shape, bus_gain gain, bus *out);

#endif
