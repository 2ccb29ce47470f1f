/* The turtle: turns symbols into segments and polygons. It knows nothing of rules. Not public. */
#ifndef PPI_LSYSTEM_TURTLE_H
#define PPI_LSYSTEM_TURTLE_H

#include "real.h"
#include "system.h"

enum {
    PPI_LSYS_MAX_DEPTH = 50000, /* of branches, and of polygons */
    PPI_LSYS_MAX_CORNERS = 1000000,
    PPI_LSYS_DIRECTION_BITS = 7,
};

/* What a branch saves. */
typedef struct ppi_lsys_pose {
    pp_lsystem_point at;
    ppi_lsys_turn heading, second_heading;
    double step;
    float width;
    uint16_t color;
    bool is_mirrored;
} ppi_lsys_pose;

typedef struct ppi_lsys_turtle {
    const pp_lsystem *system;
    ppi_lsys_turn angle;
    ppi_lsys_pose pose, *saved;
    int depth;
    pp_lsystem_segment *next_segment; /* the caller sees to it that there is room */

    pp_lsystem_point *corners; /* of all open polygons */
    int *first_corners;
    int corner_count, open_polygons;
    int closed_corners; /* of the polygon that was just closed; they follow the open ones */

    pp_lsystem_note *mistake;
    struct {
        ppi_lsys_turn heading;
        pp_lsystem_point direction;
    } known[1 << PPI_LSYS_DIRECTION_BITS];
} ppi_lsys_turtle;

/* Puts a turtle, which is all zero or has been used before, at its start. */
void ppi_lsys_turtle_start(ppi_lsys_turtle *turtle, const pp_lsystem *system,
                           const pp_lsystem_settings *settings, pp_lsystem_note *mistake);
void ppi_lsys_turtle_free(ppi_lsys_turtle *turtle);

/* Acts on one symbol, which draws one segment at most. Returns false after a mistake. */
bool ppi_lsys_turtle_act(ppi_lsys_turtle *turtle, const ppi_lsys_item *item, const double *values);

/* One step along a heading. */
pp_lsystem_point ppi_lsys_turtle_stride(ppi_lsys_turtle *turtle, ppi_lsys_turn heading);

/* Multiplies the step, on behalf of `item`. */
bool ppi_lsys_turtle_scale(ppi_lsys_turtle *turtle, const ppi_lsys_item *item, double factor);

#endif
