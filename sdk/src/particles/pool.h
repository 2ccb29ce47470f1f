/* What the bytes of a pool hold: a header, the playing effects, then an array for each field of a
 * particle. Live particles are the first of each array, in order of birth. Not public. */
#ifndef PPI_POOL_H
#define PPI_POOL_H

#include "../draw/pixel.h"
#include "prepared.h"
#include "quick_maths.h"

#include <protoplay/particles.h>

/* Callers declare these bytes as pp_particles. */
#define PPI_IN_POOL __attribute__((may_alias))
typedef int32_t PPI_IN_POOL ppi_word;
typedef uint16_t PPI_IN_POOL ppi_tag; /* a particle's slot * PP_MAX_EMITTERS + its emitter */

/* One playing effect. When it is over it keeps its handle until the slot is needed. */
typedef struct PPI_IN_POOL ppi_slot {
    ppi_time time;
    uint32_t remainder, denominator; /* the clock's fraction of its last bit */
    pp_playing handle;
    uint32_t effect, seed;
    pp_vec place, target, home;
    pp_angle angle;
    pp_color tint;
    bool active, stopped, frozen, unused;
    int32_t alive[PP_MAX_EMITTERS];
} ppi_slot;

typedef struct PPI_IN_POOL ppi_pool {
    int32_t capacity, slot_count, alive;
    uint32_t born, dropped;
    uint32_t seed, starts;
    uint32_t unused;
    ppi_slot slots[];
} ppi_pool;

typedef struct ppi_particle {
    pp_vec place, velocity, centre;
    uint32_t age, life; /* seconds with 24 bits of fraction */
    uint32_t pace;      /* 1 / life, as a pp_fixed */
    uint32_t seed;      /* its lowest PPI_ANGLE_BITS are the effect's angle at its birth */
} ppi_particle;

enum { PPI_ANGLE_BITS = 12 };

/* Particles in one turn of work that is done in several passes. */
enum { PPI_BATCH = 128 };

typedef enum ppi_array {
    PPI_X,
    PPI_Y,
    PPI_VX,
    PPI_VY,
    PPI_CENTRE_X,
    PPI_CENTRE_Y,
    PPI_AGE,
    PPI_LIFE,
    PPI_PACE,
    PPI_SEED,
    PPI_ARRAYS
} ppi_array;

/* Field `f` of particle `i` is words[f * stride + i]. */
typedef struct ppi_arrays {
    ppi_word *words;
    ppi_tag *tags;
    ptrdiff_t stride;
} ppi_arrays;

PPI_INLINE ppi_arrays ppi_arrays_of(const ppi_pool *pool)
{
    ppi_word *words = (ppi_word *)(pool->slots + pool->slot_count);
    return (ppi_arrays){words, (ppi_tag *)(words + PPI_ARRAYS * (ptrdiff_t)pool->capacity),
                        pool->capacity};
}

PPI_INLINE ppi_particle ppi_load(ppi_arrays arrays, int index)
{
    const ppi_word *w = arrays.words + index;
    const ptrdiff_t n = arrays.stride;
    return (ppi_particle){{w[PPI_X * n], w[PPI_Y * n]},
                          {w[PPI_VX * n], w[PPI_VY * n]},
                          {w[PPI_CENTRE_X * n], w[PPI_CENTRE_Y * n]},
                          (uint32_t)w[PPI_AGE * n],
                          (uint32_t)w[PPI_LIFE * n],
                          (uint32_t)w[PPI_PACE * n],
                          (uint32_t)w[PPI_SEED * n]};
}

PPI_INLINE void ppi_store(ppi_arrays arrays, int index, const ppi_particle *p, unsigned tag)
{
    ppi_word *w = arrays.words + index;
    const ptrdiff_t n = arrays.stride;
    w[PPI_X * n] = p->place.x;
    w[PPI_Y * n] = p->place.y;
    w[PPI_VX * n] = p->velocity.x;
    w[PPI_VY * n] = p->velocity.y;
    w[PPI_CENTRE_X * n] = p->centre.x;
    w[PPI_CENTRE_Y * n] = p->centre.y;
    w[PPI_AGE * n] = (int32_t)p->age;
    w[PPI_LIFE * n] = (int32_t)p->life;
    w[PPI_PACE * n] = (int32_t)p->pace;
    w[PPI_SEED * n] = (int32_t)p->seed;
    arrays.tags[index] = (ppi_tag)tag;
}

/* The share of its life that has passed, below PP_ONE. */
PPI_INLINE pp_fixed ppi_share_lived(const ppi_particle *p)
{
    return pp_min((pp_fixed)((uint64_t)p->age * p->pace >> 24), PP_ONE - 1);
}

PPI_INLINE pp_angle ppi_birth_angle(const ppi_particle *p)
{
    return (pp_angle)(p->seed << (16 - PPI_ANGLE_BITS) & (PP_ONE - 1));
}

/* What varies between particles is not stored: it is drawn again from the seed when needed. Every
 * picture depends on these numbers, so new ones go at the end. */
typedef enum ppi_draw {
    PPI_DRAW_LIFE = 1,
    PPI_DRAW_PLACE_X,
    PPI_DRAW_PLACE_Y,
    PPI_DRAW_PLACE_ANGLE,
    PPI_DRAW_SPEED,
    PPI_DRAW_DIRECTION,
    PPI_DRAW_ORBIT = 9,
    PPI_DRAW_START_RADIUS,
    PPI_DRAW_END_RADIUS,
    PPI_DRAW_SIZE,
    PPI_DRAW_END_SIZE,
    PPI_DRAW_ROTATION,
    PPI_DRAW_END_ROTATION,
    PPI_DRAW_SPIN,
    PPI_DRAW_FLUTTER,
    PPI_DRAW_FLUTTER_PHASE,
    PPI_DRAW_GRADIENT,
    PPI_DRAW_START_COLOR,
    PPI_DRAW_END_COLOR,
    PPI_DRAW_FORMULA
} ppi_draw;

PPI_INLINE uint32_t ppi_drawn(uint32_t seed, ppi_draw draw)
{
    return ppi_scramble(seed + (uint32_t)draw * 0x9e3779b9u);
}

PPI_INLINE pp_fixed ppi_vary_by(pp_varied varied, uint32_t bits)
{
    return ppi_sum(varied.value, (int32_t)((int64_t)varied.variance * (int32_t)bits >> 32) * 2);
}

PPI_INLINE pp_fixed ppi_vary(pp_varied varied, uint32_t seed, ppi_draw draw)
{
    return varied.variance ? ppi_vary_by(varied, ppi_drawn(seed, draw)) : varied.value;
}

/* The radial and tangential forces are wanted in every step, so they are not drawn: the seed is
 * random itself, and each takes half of its bits above the angle. */
enum { PPI_FORCE_BITS = (32 - PPI_ANGLE_BITS) / 2 };

/* The values of pp_particle_variables. */
enum { PPI_VARIABLES = 9 };
void ppi_fill_variables(pp_fixed values[PPI_VARIABLES], const ppi_particle *p,
                        const ppi_slot *slot);

/* Asks a source for effects, and remembers a few answers for the length of one call. */
enum { PPI_REMEMBERED = 16 };
typedef struct ppi_finder {
    const pp_effect_source *source;
    int count;
    uint32_t numbers[PPI_REMEMBERED];
    const pp_prepared_effect *effects[PPI_REMEMBERED];
} ppi_finder;

const pp_prepared_effect *ppi_find_effect(ppi_finder *finder, uint32_t number);

/* NULL if the effect has gone, or has lost that emitter in an edit. */
static inline const ppi_emitter *ppi_emitter_of(const pp_prepared_effect *effect, unsigned tag)
{
    const int index = (int)(tag % PP_MAX_EMITTERS);
    return effect && index < effect->emitter_count ? &effect->emitters[index] : NULL;
}

int ppi_alive_in(const ppi_slot *slot);

#endif
