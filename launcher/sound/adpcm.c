#include "adpcm.h"

#define TRIAL_SAMPLES 32

const uint16_t adpcm_steps[ADPCM_STEP_COUNT] = {
    7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
    25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
    88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
    307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
    1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
    3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
    12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};

static unsigned encode_one(adpcm_state *state, int32_t sample)
{
    unsigned code = sample < state->sample ? 8 : 0;
    int32_t gap = pp_abs(sample - state->sample), step = adpcm_steps[state->step_index];
    for (unsigned bit = 4; bit; bit >>= 1, step >>= 1) {
        if (gap >= step) {
            code |= bit;
            gap -= step;
        }
    }
    adpcm_decode(state, code);
    return code;
}

/* Starting from the smallest step would blunt a sharp attack, and click at each turn of a loop. */
static adpcm_state best_start(const int16_t *samples, uint32_t count)
{
    adpcm_state best = {count ? samples[0] : 0, 0};
    int32_t least_error = INT32_MAX;
    for (int32_t index = 0; index < ADPCM_STEP_COUNT; index++) {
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

adpcm_state adpcm_encode(const int16_t *samples, uint32_t count, uint8_t *codes)
{
    const adpcm_state start = best_start(samples, count);
    adpcm_state state = start;
    for (uint32_t i = 0; i < count; i++) {
        const unsigned code = encode_one(&state, samples[i]);
        codes[i / 2] = (uint8_t)(i % 2 ? codes[i / 2] | code << 4 : code);
    }
    return start;
}
