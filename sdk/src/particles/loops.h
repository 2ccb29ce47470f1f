/* The particles' loops that work on vectors, as a table for each width. Not public. */
#ifndef PPI_PARTICLE_LOOPS_H
#define PPI_PARTICLE_LOOPS_H

#include "look.h"
#include "motion.h"

/* A block is the particles in one vector. */
typedef struct ppi_particle_loops {
    /* Ages and moves whole blocks of a run whose emitter glides, from `first` for as long as it
     * can, and stores those that live on from `*kept`, which it advances. Returns the first that it
     * left. */
    int (*glide)(const ppi_stage *stage, ppi_arrays arrays, int first, int end, int *kept);
    /* As ppi_find_looks for whole blocks, of an emitter that is not shaded. Returns how many
     * particles that was. */
    int (*find_looks)(const ppi_run *run, int first, int count, ppi_look *looks);
    /* The last particle before `end` that is known to have the tag of `first`, as all between do.
     */
    int (*skip_tag)(const ppi_tag *tags, int first, int end);
    /* A white stamp with its padding, times a premultiplied colour, onto 32-bit pixels. */
    void (*stamp)(bool adds, uint8_t *corner, int pitch, const ppi_stamp *stamp, uint32_t light);
} ppi_particle_loops;

extern const ppi_particle_loops ppi_particle_loops_16, ppi_particle_loops_32, ppi_particle_loops_64;

/* The widest loops whose vector so many particles or pixels fill. NULL for the plain loops. */
PPI_INLINE const ppi_particle_loops *ppi_particle_loops_for(int count)
{
#if PPI_HAS_VECTORS
    int bytes = ppi_vector_bytes();
    while (bytes > count * 4)
        bytes = bytes > 16 ? bytes / 2 : 0;
    return bytes ? PPI_BY_WIDTH(ppi_particle_loops, bytes) : NULL;
#else
    (void)count;
    return NULL;
#endif
}

/* Where the run of particles that share the tag of `first` ends, at `alive` at the latest. */
PPI_INLINE int ppi_end_of_run(const ppi_tag *tags, int first, int alive)
{
    const unsigned tag = tags[first];
    int end = first + 1;
    const ppi_particle_loops *loops = ppi_particle_loops_for(alive - end);
    if (loops && tags[end] == tag)
        end = loops->skip_tag(tags, end, alive);
    while (end < alive && tags[end] == tag)
        end++;
    return end;
}

#endif
