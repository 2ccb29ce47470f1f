/* A map as it is being drawn. Not public. */
#ifndef PPI_SCENE_H
#define PPI_SCENE_H

#include "../draw/blit.h"
#include "lattice.h"

typedef struct ppi_scene {
    pp_canvas canvas; /* with its camera moved for the layer */
    ppi_box clip;     /* under a zoom, the pixels that are magnified to fill the clip */
    ppi_box view;     /* the canvas's clip, before it was cut to the map */
    const ppi_map *map;
    const pp_tilemap *changes;
    uint64_t misfit_layers; /* and their reach: see ppi_measure_changes */
    ppi_reach misfit_reach;
} ppi_scene;

/* The columns from `left` up to `right`, all in view, of the plain layers from `first` up to `end`.
 */
void ppi_draw_plain_row(ppi_scene *s, int first, int end, int row, int left, int right);

#endif
