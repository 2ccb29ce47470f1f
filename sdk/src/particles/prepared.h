/* An effect made ready to play. Not public. */
#ifndef PPI_PREPARED_EFFECT_H
#define PPI_PREPARED_EFFECT_H

#include "../draw/pixel.h"
#include "../vector/widths.h"
#include "texture.h"

#include <protoplay/effect.h>

enum { PPI_LIFE_STEPS = 256 };

/* Seconds with 32 bits of fraction. */
typedef int64_t ppi_time;
#define PPI_NEVER INT64_MAX

typedef struct ppi_timed_burst {
    ppi_time time, every;
} ppi_timed_burst;

typedef struct ppi_look {
    pp_fixed width;
    pp_color color;
} ppi_look;

PPI_INLINE pp_color ppi_with_alpha_times(pp_color color, uint32_t alpha)
{
    return (color & 0xffffff) | ppi_times(color >> 24, alpha) << 24;
}

typedef struct ppi_emitter {
    /* Which of the slower steps its particles need. */
    bool pushed;          /* radial, tangential or formula forces */
    bool drifts;          /* gravity is all that acts on them */
    bool glides;          /* only gentle forces and drag do, and no formula */
    bool animated;        /* their rotation or proportions change */
    bool shaded;          /* colour variance or a formula changes their colour or size */
    bool alike;           /* those of one age have one size and colour, which `looks` holds */
    uint32_t has_formula; /* a bit for each */
    ppi_texture *texture;
    bool owns_texture;

    ppi_time delay, duration, interval;
    ppi_time last_birth; /* from the effect's start */
    ppi_timed_burst bursts[PP_MAX_BURSTS];

    pp_emitter given;
    pp_formula formulas[PP_EMITTER_FORMULA_COUNT];

    /* Over the life: the gradient, and the two curves. */
    pp_color colors[PPI_LIFE_STEPS];
    pp_fixed sizes[PPI_LIFE_STEPS];
    uint8_t alphas[PPI_LIFE_STEPS];
    ppi_look looks[PPI_LIFE_STEPS]; /* all three together, for vector_look.h alone */
} ppi_emitter;

struct pp_prepared_effect {
    bool has_floor;
    pp_fixed floor;
    int box_count;
    pp_rect boxes[PP_MAX_EFFECT_BOXES];
    ppi_time last_birth;
    int emitter_count;
    ppi_emitter emitters[];
};

#endif
