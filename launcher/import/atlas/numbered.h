/* Most atlases list no animations, and have them only in their frames' names. */
#ifndef ATLAS_NUMBERED_H
#define ATLAS_NUMBERED_H

#include "import/sprites/draft.h"

/* Makes "walk" of walk_1.png, walk_2.png and walk_10.png, in the order of their numbers. */
void atlas_add_numbered_animations(sprite_draft *draft);

#endif
