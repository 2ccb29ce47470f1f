/* Magnification that is quick enough for a screenful in every frame. */
#ifndef BASE_STRETCH_H
#define BASE_STRETCH_H

#include <protoplay/canvas.h>

/* Copies one 32-bit canvas over `place` in another, by the nearest pixel. The place starts inside
 * the canvas, and what lies beyond it is left out. */
void stretch_copy(pp_canvas *canvas, const pp_canvas *source, pp_rect place);

#endif
