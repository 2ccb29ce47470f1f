/* Plays a recording at any speed, one block at a time, with linear interpolation. */
#ifndef SOUND_SAMPLER_H
#define SOUND_SAMPLER_H

#include "bus.h"

/* adpcm.c: IMA ADPCM, a sample in four bits, as a step from the one before. The first is in the low
 * half of a byte. */
#define ADPCM_STEP_COUNT 89

typedef struct adpcm_state {
    int32_t sample, step_index;
} adpcm_state;

/* Decodes `count` samples, starting with number `first`, which `state` must have reached. */
void adpcm_decode(adpcm_state *state, const uint8_t *codes, uint32_t first, uint32_t count,
                  int16_t *samples);

/* Writes (count + 1) / 2 bytes, and returns the state that decoding them starts from. */
adpcm_state adpcm_encode(const int16_t *samples, uint32_t count, uint8_t *codes);

typedef enum recording_format {
    RECORDING_MONO,
    RECORDING_STEREO,
    RECORDING_ADPCM
} recording_format;

typedef struct recording {
    recording_format format;
    uint32_t frames;
    int rate;
    const void *data; /* 16-bit samples, or ADPCM codes */
    adpcm_state start;
} recording;

typedef struct sampler {
    recording sound;
    bool loop, started;
    uint32_t position;       /* of the next frame to fetch */
    uint32_t fraction, step; /* the place between the frames of `pair`, and its speed */
    int16_t pair[4];         /* the two frames fetched last */
    adpcm_state decoder;
    bus_gain gain; /* where the last block ended */
} sampler;

/* Follow it with sampler_set_pitch. */
void sampler_start(sampler *player, const recording *sound, bool loop);

/* Sets pitch and speed together, for an output of `rate` frames a second. */
void sampler_set_pitch(sampler *player, int percent, int rate);

/* Adds the next block, gliding to `gain`. Returns false once there is nothing more to come. */
bool sampler_add(sampler *player, bus_gain gain, bus *out);

#endif
