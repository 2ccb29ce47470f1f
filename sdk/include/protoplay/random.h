/* Seeded random numbers (xoshiro128**), the same on every platform and in every release.
 * A game has a generator already: see pp_random in run.h.
 *
 * Draw one number in an expression: compilers differ on the order of f(random, random). */
#ifndef PROTOPLAY_RANDOM_H
#define PROTOPLAY_RANDOM_H

#include "fixed.h"

PPI_BEGIN_C

/* Plain data, so it may live in a game's state. All zero behaves as seed 0. */
typedef struct pp_rng {
    uint32_t words[4];
} pp_rng;

/* A generator at the start of the sequence for `seed`. */
pp_rng pp_rng_seeded(uint32_t seed);

/* The next 32 random bits. */
uint32_t pp_rng_next(pp_rng *rng);

/* A number from `low` to `high`, both included and in either order; whole or pp_fixed. */
int32_t pp_rng_range(pp_rng *rng, int32_t low, int32_t high);

/* True `percent` times in a hundred. */
bool pp_rng_chance(pp_rng *rng, int percent);

PPI_END_C

#endif
