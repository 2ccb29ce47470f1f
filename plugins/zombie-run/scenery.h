/* Draws what nobody moves by wishing: the background, the ground, platforms, props and things. */
#ifndef ZOMBIE_SCENERY_H
#define ZOMBIE_SCENERY_H

#include "state.h"

void scenery_load(const Content *content);

/* As seen from `scroll_x` in the level, whatever the canvas's camera. */
void scenery_draw_background(pp_canvas *canvas, const Content *content,
                             const Background *background, int scroll_x, int32_t ticks);

/* The next two draw in the scene's own coordinates. */
void scenery_draw_ground(pp_canvas *canvas, const Content *content, const Scene *scene, Box box);
void scenery_draw_scene(pp_canvas *canvas, const State *state, const Scene *scene);

#endif
