/* IMA ADPCM: a sample in four bits, as a step from the one before. The codes come in blocks, each
 * led by the decoder's state, so that playing can start anywhere. */
#ifndef SOUND_ADPCM_H
#define SOUND_ADPCM_H

#include <protoplay/fixed.h>

#define ADPCM_BLOCK_FRAMES 2048

/* A block is a 16-bit sample, a 16-bit step index, and codes, the first in a byte's low half. */
#define ADPCM_HEAD_SIZE 4

typedef struct adpcm_state {
    int32_t sample, step_index;
} adpcm_state;

/* How many bytes so many frames take. */
size_t adpcm_length(uint32_t frames);

/* Writes one block. Only the last may have fewer than ADPCM_BLOCK_FRAMES. */
void adpcm_encode_block(const int16_t *samples, uint32_t count, uint8_t *block);

/* The state from which frame number `frame` is decoded. */
adpcm_state adpcm_state_at(const uint8_t *blocks, uint32_t frame);

/* Decodes `count` frames, starting with number `first`, which `state` must have reached. */
void adpcm_decode(adpcm_state *state, const uint8_t *blocks, uint32_t first, uint32_t count,
                  int16_t *samples);

#endif
