/* Blackman and Vigna's xoshiro128**, seeded by SplitMix64. Replays depend on every bit of it. */
#include <protoplay/random.h>

static uint64_t split_mix(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

pp_rng pp_rng_seeded(uint32_t seed)
{
    uint64_t state = seed;
    const uint64_t first = split_mix(&state);
    const uint64_t second = split_mix(&state);
    return (pp_rng){
        {(uint32_t)first, (uint32_t)(first >> 32), (uint32_t)second, (uint32_t)(second >> 32)}};
}

static uint32_t rotate_left(uint32_t bits, int count)
{
    return bits << count | bits >> (32 - count);
}

uint32_t pp_rng_next(pp_rng *rng)
{
    uint32_t *const words = rng->words;
    if (!(words[0] | words[1] | words[2] | words[3]))
        *rng = pp_rng_seeded(0);
    const uint32_t result = rotate_left(words[1] * 5, 7) * 9, shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_left(words[3], 11);
    return result;
}

/* From 0 to count - 1 without bias, by Lemire's method, which all but never has to divide. */
static uint32_t below(pp_rng *rng, uint32_t count)
{
    uint64_t scaled;
    do
        scaled = (uint64_t)pp_rng_next(rng) * count;
    while ((uint32_t)scaled < count && (uint32_t)scaled < -count % count);
    return (uint32_t)(scaled >> 32);
}

int32_t pp_rng_range(pp_rng *rng, int32_t low, int32_t high)
{
    const int32_t least = pp_min(low, high);
    const uint32_t count = (uint32_t)pp_max(low, high) - (uint32_t)least + 1;
    return (int32_t)((int64_t)least + (count ? below(rng, count) : pp_rng_next(rng)));
}

bool pp_rng_chance(pp_rng *rng, int percent) { return (int)below(rng, 100) < percent; }
