/* Sprites: the frames of one sheet, with named animations, described by a .cfg file
 * (docs/drawing.md). A plugin gets them from pp_get_sprite.
 *
 * An animation has no state of its own: keep the ticks since it began, and pass them in. */
#ifndef PROTOPLAY_SPRITE_H
#define PROTOPLAY_SPRITE_H

#include "image.h"

PPI_BEGIN_C

#define PP_SPRITE_VERSION 1 /* of the .cfg format */

typedef struct pp_sprite pp_sprite;

/* The size of one frame in pixels. */
pp_vec pp_sprite_size(const pp_sprite *sprite);

/* How many frames the sheet has. They are numbered from 0, row by row. */
int pp_sprite_frame_count(const pp_sprite *sprite);

/* The ticks that one pass through an animation takes; 0 if there is none of that name. */
int32_t pp_animation_ticks(const pp_sprite *sprite, const char *animation);

/* The frame that an animation shows `ticks` after it began; -1 if there is none of that name.
 * An animation loops unless its file says `once`, in which case it stays on its last frame.
 * Negative ticks count as 0. */
int pp_animation_frame(const pp_sprite *sprite, const char *animation, int32_t ticks);

/* Draws a frame with the sprite's origin at (x, y). `options` may be NULL; its origin is added to
 * the sprite's. A frame that does not exist is drawn as a placeholder. */
void pp_draw_frame(pp_canvas *canvas, const pp_sprite *sprite, int frame, int x, int y,
                   const pp_draw_options *options);

/* Draws the frame that pp_animation_frame names. */
void pp_draw_sprite(pp_canvas *canvas, const pp_sprite *sprite, const char *animation,
                    int32_t ticks, int x, int y, const pp_draw_options *options);

PPI_END_C

#endif
