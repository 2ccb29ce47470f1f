/* Baking, for the asset cache. Not public. */
#ifndef PPI_LSYSTEM_BAKE_H
#define PPI_LSYSTEM_BAKE_H

#include <protoplay/lsystem.h>

/* A sprite with a frame for each palette, for ppi_sprite_free, or NULL. */
pp_sprite *ppi_lsys_bake_sprite(const pp_lsystem *system, const pp_lsystem_baking *baking,
                                pp_lsystem_note *mistake);

#endif
