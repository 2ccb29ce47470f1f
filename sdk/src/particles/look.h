/* The size and colour that particles have at this moment of their lives. Not public. */
#ifndef PPI_LOOK_H
#define PPI_LOOK_H

#include "paint.h"
#include "pool.h"

/* Keeps the rarer work from taking the registers of the loop over particles. */
#define PPI_OUT_OF_LINE __attribute__((noinline))

/* Particles of one emitter of one playing effect. */
typedef struct ppi_run {
    ppi_arrays arrays;
    const ppi_slot *slot;
    const ppi_emitter *emitter;
} ppi_run;

typedef struct ppi_look {
    pp_fixed width;
    pp_color color;
} ppi_look;

PPI_INLINE pp_color ppi_with_alpha_times(pp_color color, uint32_t alpha)
{
    return (color & 0xffffff) | ppi_times(color >> 24, alpha) << 24;
}

/* Fills in one look for each of `count` particles from `first`, at most PPI_BATCH. */
void ppi_find_looks(const ppi_run *run, int first, int count, ppi_look *looks);

/* The same for whole blocks, of an emitter that is not shaded. Returns how many that was. */
int ppi_find_looks_avx2(const ppi_run *run, int first, int count, ppi_look *looks);

#endif
