/* IMA ADPCM: a sample in four bits, as a step from the one before. The first is in the low half
 * of a byte. */
#ifndef SOUND_ADPCM_H
#define SOUND_ADPCM_H

#include <protoplay/fixed.h>

#define ADPCM_STEP_COUNT 89

typedef struct adpcm_state {
    int32_t sample, step_index;
} adpcm_state;

/* Decodes `count` samples, starting with number `first`, which `state` must have reached. */
void adpcm_decode(adpcm_state *state, const uint8_t *codes, uint32_t first, uint32_t count,
                  int16_t *samples);

/* Writes (count + 1) / 2 bytes, and returns the state that decoding them starts from. */
adpcm_state adpcm_encode(const int16_t *samples, uint32_t count, uint8_t *codes);

#endif
