/* IMA ADPCM: a sample in four bits, as a step from the one before. The first is in the low half
 * of a byte. */
#ifndef SOUND_ADPCM_H
#define SOUND_ADPCM_H

#include <protoplay/fixed.h>

#define ADPCM_STEP_COUNT 89

typedef struct adpcm_state {
    int32_t sample, step_index;
} adpcm_state;

extern const uint16_t adpcm_steps[ADPCM_STEP_COUNT];

/* Applies the code in the low four bits of `code`, and returns the new sample. */
static inline int32_t adpcm_decode(adpcm_state *state, unsigned code)
{
    const int32_t step = adpcm_steps[state->step_index];
    const int32_t change = (step >> 3) + (code & 4 ? step : 0) + (code & 2 ? step >> 1 : 0) +
                           (code & 1 ? step >> 2 : 0);
    state->sample += code & 8 ? -change : change;
    if (state->sample != (int16_t)state->sample)
        state->sample = state->sample < 0 ? INT16_MIN : INT16_MAX;
    if (code & 4)
        state->step_index =
            pp_min(state->step_index + 2 * (int32_t)(code & 3) + 2, ADPCM_STEP_COUNT - 1);
    else if (state->step_index > 0)
        state->step_index--;
    return state->sample;
}

/* Writes (count + 1) / 2 bytes, and returns the state that decoding them starts from. */
adpcm_state adpcm_encode(const int16_t *samples, uint32_t count, uint8_t *codes);

#endif
