/* A camera that follows, stays inside a map, and shakes. It is plain data for a game's state, and
 * all zero is ready to use. A split screen has one for each player:
 *
 *     init:    s->camera[i].view = pp_split_screen(i, 2);
 *     tick:    pp_camera_follow(&s->camera[i], s->hero[i].position, pp_tilemap_bounds(&s->map));
 *     render:  pp_use_camera(canvas, &s->camera[i]);    then draw the world
 *              pp_use_camera(canvas, NULL);             then draw the score
 *
 * Positions in the world are pp_fixed pixels. Draw a sprite at pp_round of its position, and one
 * that the camera follows at a steady speed stands still on the screen, with or without lag. To
 * look ahead of it, add a whole number of pixels to the target. */
#ifndef PROTOPLAY_CAMERA_H
#define PROTOPLAY_CAMERA_H

#include "canvas.h"

PPI_BEGIN_C

typedef struct pp_camera {
    pp_rect view;      /* its part of the screen, in whole pixels; all zero is all of it */
    pp_vec dead_zone;  /* whole pixels that the target may stray from the middle, each way */
    int32_t lag_ticks; /* each tick it goes 1 / (lag_ticks + 1) of the way to its target */

    pp_vec position; /* what shows at the view's middle, shake aside */
    bool has_target; /* clear it, and the next pp_camera_follow jumps there without lag */

    pp_fixed extra_zoom; /* added to PP_ONE: PP_ONE shows things twice as large, -PP_HALF half */

    /* Private from here on. */
    pp_vec jolt;
    pp_vec target, followed; /* the last target, and the position that it led to */
    pp_vec shown;            /* that position in whole pixels */
    int32_t shake_pixels, shake_ticks, shake_left;
} pp_camera;

/* Part `index`, from 0, of a screen shared by `count`: two are side by side, and three or four have
 * a quarter each. A gap of two pixels lies between parts. */
pp_rect pp_split_screen(int index, int count);

/* Moves the view after `target`. Call once a tick. The view stays inside `bounds`, or is centred on
 * them along an axis where they are too small. Empty bounds are no limit. */
void pp_camera_follow(pp_camera *camera, pp_vec target, pp_rect bounds);

/* Starts a shake of up to `pixels` that dies away, unless a stronger one is under way. It takes
 * nothing from the game's random numbers. */
void pp_camera_shake(pp_camera *camera, int pixels, int ticks);

/* Sets the canvas's camera, zoom and clip to draw the world in the view. NULL gives back the whole
 * screen and its own coordinates. */
void pp_use_camera(pp_canvas *canvas, const pp_camera *camera);

/* The part of the world that shows. */
pp_rect pp_camera_sight(const pp_camera *camera);

/* The place in the world under a pixel of the screen, as to aim with the pointer. */
pp_vec pp_camera_to_world(const pp_camera *camera, pp_vec pixel);

PPI_END_C

#endif
