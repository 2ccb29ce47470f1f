/* Between the map's pp_fixed pixels and the screen's. */
#ifndef PICK_CAMERA_H
#define PICK_CAMERA_H

#include <protoplay.h>

/* Places for painting are finer than the screen's pixels. */
enum { FINE_BITS = 8, FINE = 1 << FINE_BITS };

typedef struct camera {
    pp_rect area;  /* the view, in pixels of the screen */
    pp_vec center; /* the place on the map that shows at its middle */
    pp_fixed zoom; /* pixels of the screen to one of the map */
} camera;

/* Where a place on the map shows, in 1/FINE pixels. */
static inline pp_vec camera_fine(const camera *c, pp_vec place)
{
    const int64_t x = ((int64_t)place.x - c->center.x) * c->zoom >> (32 - FINE_BITS);
    const int64_t y = ((int64_t)place.y - c->center.y) * c->zoom >> (32 - FINE_BITS);
    return (pp_vec){(c->area.x + c->area.width / 2) * FINE + FINE / 2 + (int32_t)x,
                    (c->area.y + c->area.height / 2) * FINE + FINE / 2 + (int32_t)y};
}

/* The pixel that holds it. */
static inline pp_vec camera_pixel(const camera *c, pp_vec place)
{
    const pp_vec fine = camera_fine(c, place);
    return (pp_vec){fine.x >> FINE_BITS, fine.y >> FINE_BITS};
}

/* The place at a pixel's middle, held within the map's reach. */
pp_vec camera_place(const camera *c, pp_vec pixel);

/* A length on the screen as one on the map. */
pp_fixed camera_length(const camera *c, int pixels);

/* The part of the map that shows, with `margin` pixels of the screen all round. */
pp_rect camera_sight(const camera *c, int margin);

void camera_pan(camera *c, pp_vec pixels);

/* The place under `pixel` stays there. */
void camera_zoom(camera *c, int notches, pp_vec pixel);

/* Shows all of `bounds`, magnified `most` times at most. */
void camera_fit(camera *c, pp_rect bounds, int margin, pp_fixed most);

#endif
