/* Polygons to go with the SDK's smooth strokes, on a 32-bit canvas that started out transparent.
 * Places are in pixels, and may lie far outside it. */
#ifndef LSYS_PEN_H
#define LSYS_PEN_H

#include <protoplay.h>
#include <protoplay/lsystem.h>

typedef pp_lsystem_point point;

/* By the even-odd rule. Returns about how many pixels it had to look at. */
int pen_fill(pp_canvas *canvas, const point *corners, int count, pp_color color);

/* Lays `layer` over a background and puts the result in `canvas`, which may be the same. */
void pen_compose(pp_canvas *canvas, const pp_canvas *layer, pp_color background);

#endif
