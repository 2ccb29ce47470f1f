/* A sprite's named rectangles. */
#include "sheet.h"

#include <string.h>

const ppi_frame_box *ppi_find_box(const pp_sprite *sprite, int frame, const char *name)
{
    for (int i = 0; i < sprite->box_count; i++) {
        const ppi_frame_box *box = &sprite->boxes[i];
        if (frame >= box->first && frame <= box->last && strcmp(box->name, name) == 0)
            return box;
    }
    return NULL;
}

/* Where an edge lands, to the nearest pixel. `from_origin` is in 16.16. */
static int32_t edge_at(int at, int64_t from_origin, pp_fixed scale, bool is_flipped)
{
    enum { FAR = 1 << 29 }; /* so that a width fits too */
    const int64_t scaled = (int64_t)pp_saturate(from_origin) * scale >> 16;
    const int64_t edge = at + (((is_flipped ? -scaled : scaled) + PP_HALF) >> 16);
    return pp_clamp(pp_saturate(edge), -FAR, FAR);
}

pp_rect pp_frame_box(const pp_sprite *sprite, int frame, const char *name, int x, int y,
                     const pp_draw_options *options)
{
    static const pp_draw_options plain;
    const ppi_frame_box *box = ppi_find_box(sprite, frame, name);
    if (!box)
        return (pp_rect){x, y, 0, 0};
    if (!options)
        options = &plain;
    const pp_vec origin = sprite->pieces ? sprite->pieces[frame].origin : sprite->origin;
    const pp_fixed scale_x = options->scale.x_bits ^ PP_ONE;
    const pp_fixed scale_y = options->scale.y_bits ^ PP_ONE;
    const pp_rect bounds = box->bounds;
    const int64_t left =
        ((int64_t)bounds.x - options->origin.x) * PP_ONE - origin.x - options->origin_fraction.x;
    const int64_t top =
        ((int64_t)bounds.y - options->origin.y) * PP_ONE - origin.y - options->origin_fraction.y;
    const pp_vec a = {edge_at(x, left, scale_x, options->flip_x),
                      edge_at(y, top, scale_y, options->flip_y)};
    const pp_vec b = {edge_at(x, left + PP_FIX(bounds.width), scale_x, options->flip_x),
                      edge_at(y, top + PP_FIX(bounds.height), scale_y, options->flip_y)};
    return (pp_rect){pp_min(a.x, b.x), pp_min(a.y, b.y), pp_abs(b.x - a.x), pp_abs(b.y - a.y)};
}
