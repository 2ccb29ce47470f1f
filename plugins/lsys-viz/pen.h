/* Anti-aliased strokes and polygons on a 32-bit canvas that started out transparent. Places are in
 * pixels, and may lie far outside it. Each call returns about how many pixels it had to look at. */
#ifndef LSYS_PEN_H
#define LSYS_PEN_H

#include <protoplay.h>
#include <protoplay/lsystem.h>

typedef pp_lsystem_point point;

/* With round ends. Where strokes overlap their edges do not add up, so joints leave no beads. */
int pen_stroke(pp_canvas *canvas, point from, point to, double width, pp_color color);

/* By the even-odd rule. */
int pen_fill(pp_canvas *canvas, const point *corners, int count, pp_color color);

/* Lays `layer` over a background and puts the result in `canvas`, which may be the same. */
void pen_compose(pp_canvas *canvas, const pp_canvas *layer, pp_color background);

#endif
