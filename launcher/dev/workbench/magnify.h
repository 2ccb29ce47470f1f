/* Whole-number magnification that is quick enough for a screenful in every frame. */
#ifndef WORKBENCH_MAGNIFY_H
#define WORKBENCH_MAGNIFY_H

#include <protoplay/canvas.h>

/* Draws one PP_PREMULTIPLIED canvas over another, at a place inside that. Source pixels that would
 * not fit whole are left out. */
void magnify(pp_canvas *canvas, const pp_canvas *source, pp_vec at, int scale);

#endif
