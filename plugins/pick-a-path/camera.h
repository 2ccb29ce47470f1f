/* Between the map's pp_fixed pixels and the screen's. */
#ifndef PICK_CAMERA_H
#define PICK_CAMERA_H

#include <protoplay.h>

/* Places for painting are finer than the screen's pixels. */
enum { FINE_BITS = 8, FINE = 1 << FINE_BITS };

/* Where a place on the map shows, in 1/FINE pixels. */
static inline pp_vec camera_fine(const pp_view *c, pp_vec place)
{
    const int64_t x = ((int64_t)place.x - c->center.x) * c->zoom >> (32 - FINE_BITS);
    const int64_t y = ((int64_t)place.y - c->center.y) * c->zoom >> (32 - FINE_BITS);
    return (pp_vec){(c->area.x + c->area.width / 2) * FINE + FINE / 2 + (int32_t)x,
                    (c->area.y + c->area.height / 2) * FINE + FINE / 2 + (int32_t)y};
}

/* The pixel that holds it. */
static inline pp_vec camera_pixel(const pp_view *c, pp_vec place)
{
    const pp_vec fine = camera_fine(c, place);
    return (pp_vec){fine.x >> FINE_BITS, fine.y >> FINE_BITS};
}

/* A length on the screen as one on the map. */
static inline pp_fixed camera_length(const pp_view *c, int pixels)
{
    return pp_saturate((int64_t)pixels * PP_ONE * PP_ONE / c->zoom);
}

#endif
