/* Turns scenes as they were read into a level that the rules can trust. */
#ifndef ZOMBIE_LAYOUT_H
#define ZOMBIE_LAYOUT_H

#include "content.h"

/* Sets the level's scenes side by side, and lifts whatever would start inside a solid on to it. */
bool layout_level(Content *content, Level *level, pp_error *error);

/* The first of the scene's solids that overlaps `box`, or NULL. */
const Solid *solid_in(const Scene *scene, Box box);

#endif
