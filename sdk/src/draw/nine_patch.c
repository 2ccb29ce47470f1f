#include "zoom_pictures.h"

#include <protoplay/image.h>

/* The four edges of the three strips along one axis: in the image, and in the world. */
typedef struct {
    int from[4];
    int64_t to[4];
} strips;

/* Borders that do not fit share the room in proportion. */
static strips cut(int start, int length, int middle, int middle_length, int at, int room)
{
    const int first = pp_clamp(middle, 0, length);
    const int second = pp_clamp(pp_saturate((int64_t)middle + middle_length), first, length);
    int before = first, after = length - second;
    if (before + after > room) {
        before = before * room / (before + after);
        after = room - before;
    }
    const int64_t end = (int64_t)at + room;
    return (strips){{start, start + first, start + second, start + length},
                    {at, (int64_t)at + before, end - after, end}};
}

void pp_draw_nine_patch(pp_canvas *canvas, const pp_image *image, pp_rect middle, pp_rect box,
                        const pp_draw_options *options)
{
    if (!image || box.width <= 0 || box.height <= 0)
        return;
    pp_draw_options look = {0};
    if (options)
        look = *options;
    const pp_vec size = pp_image_size(image);
    pp_rect whole = {0, 0, size.x, size.y};
    if (ppi_has_part(&look))
        whole = pp_rect_intersection(whole, look.part);
    const strips across = cut(whole.x, whole.width, middle.x, middle.width, box.x, box.width);
    const strips down = cut(whole.y, whole.height, middle.y, middle.height, box.y, box.height);
    look.flip_x = look.flip_y = false;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            look.part = (pp_rect){across.from[x], down.from[y], across.from[x + 1] - across.from[x],
                                  down.from[y + 1] - down.from[y]};
            ppi_draw_fitted(canvas, image,
                            (ppi_area){across.to[x], down.to[y], across.to[x + 1], down.to[y + 1]},
                            &look);
        }
    }
}
