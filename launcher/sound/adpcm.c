#include "adpcm.h"

#define TRIAL_SAMPLES 32
#define STEP_COUNT 89
#define BLOCK_SIZE (ADPCM_HEAD_SIZE + ADPCM_BLOCK_FRAMES / 2)

static const uint16_t steps[STEP_COUNT] = {
    7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
    25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
    88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
    307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
    1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
    3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
    12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};

/* Applies the code in the low four bits of `code`, and returns the new sample. */
static inline int32_t apply(adpcm_state *state, unsigned code)
{
    const int32_t step = steps[state->step_index];
    const int32_t change = (step >> 3) + (code & 4 ? step : 0) + (code & 2 ? step >> 1 : 0) +
                           (code & 1 ? step >> 2 : 0);
    state->sample += code & 8 ? -change : change;
    if (state->sample != (int16_t)state->sample)
        state->sample = state->sample < 0 ? INT16_MIN : INT16_MAX;
    if (code & 4)
        state->step_index = pp_min(state->step_index + 2 * (int32_t)(code & 3) + 2, STEP_COUNT - 1);
    else if (state->step_index > 0)
        state->step_index--;
    return state->sample;
}

size_t adpcm_length(uint32_t frames)
{
    const size_t blocks = (frames + ADPCM_BLOCK_FRAMES - 1) / ADPCM_BLOCK_FRAMES;
    return blocks * ADPCM_HEAD_SIZE + (frames + 1) / 2;
}

static const uint8_t *block_of(const uint8_t *blocks, uint32_t frame)
{
    return blocks + (size_t)(frame / ADPCM_BLOCK_FRAMES) * BLOCK_SIZE;
}

static adpcm_state state_in(const uint8_t *block)
{
    return (adpcm_state){(int16_t)(block[0] | block[1] << 8), pp_min(block[2], STEP_COUNT - 1)};
}

adpcm_state adpcm_state_at(const uint8_t *blocks, uint32_t frame)
{
    const uint8_t *block = block_of(blocks, frame);
    adpcm_state state = state_in(block);
    for (uint32_t at = 0; at < frame % ADPCM_BLOCK_FRAMES; at++)
        apply(&state, block[ADPCM_HEAD_SIZE + at / 2] >> (at % 2 * 4));
    return state;
}

void adpcm_decode(adpcm_state *state, const uint8_t *blocks, uint32_t first, uint32_t count,
                  int16_t *samples)
{
    adpcm_state now = *state;
    for (const uint8_t *block = block_of(blocks, first); count > 0; block += BLOCK_SIZE) {
        const uint32_t start = first % ADPCM_BLOCK_FRAMES, left = ADPCM_BLOCK_FRAMES - start;
        const uint32_t run = count < left ? count : left;
        const uint8_t *codes = block + ADPCM_HEAD_SIZE;
        if (start == 0)
            now = state_in(block);
        for (uint32_t at = start; at < start + run; at++)
            *samples++ = (int16_t)apply(&now, codes[at / 2] >> (at % 2 * 4));
        first += run;
        count -= run;
    }
    *state = now;
}

static unsigned encode_one(adpcm_state *state, int32_t sample)
{
    unsigned code = sample < state->sample ? 8 : 0;
    int32_t gap = pp_abs(sample - state->sample), step = steps[state->step_index];
    for (unsigned bit = 4; bit; bit >>= 1, step >>= 1) {
        if (gap >= step) {
            code |= bit;
            gap -= step;
        }
    }
    apply(state, code);
    return code;
}

/* Starting from the smallest step would blunt a sharp attack, and click at each turn of a loop. */
static adpcm_state best_start(const int16_t *samples, uint32_t count)
{
    adpcm_state best = {count ? samples[0] : 0, 0};
    int32_t least_error = INT32_MAX;
    for (int32_t index = 0; index < STEP_COUNT; index++) {
        adpcm_state state = {best.sample, index};
        int32_t error = 0;
        for (uint32_t i = 0; i < count && i < TRIAL_SAMPLES; i++) {
            encode_one(&state, samples[i]);
            error += pp_abs(state.sample - samples[i]);
        }
        if (error < least_error) {
            least_error = error;
            best.step_index = index;
        }
    }
    return best;
}

void adpcm_encode_block(const int16_t *samples, uint32_t count, uint8_t *block)
{
    adpcm_state state = best_start(samples, count);
    block[0] = (uint8_t)state.sample;
    block[1] = (uint8_t)(state.sample >> 8);
    block[2] = (uint8_t)state.step_index;
    block[3] = 0;
    uint8_t *codes = block + ADPCM_HEAD_SIZE;
    for (uint32_t i = 0; i < count; i++) {
        const unsigned code = encode_one(&state, samples[i]);
        codes[i / 2] = (uint8_t)(i % 2 ? codes[i / 2] | code << 4 : code);
    }
}
