/* The way that serves every image: fetch its colours, shade them, blend them. */
#include "blit.h"

enum { CHUNK = 256 };

typedef struct {
    const ppi_shade *shade; /* NULL if there is nothing left to do */
    ppi_blend_span *blend;
    int pixel_bytes;
    bool copies;             /* opaque colours can be stored as they are */
    const uint32_t *palette; /* NULL if the rows are not indices */
    bool nibbles, from_565;
} recipe;

static const uint32_t *fetch(const recipe *how, uint32_t *buffer, const void *row, int x, int count)
{
    const uint32_t *colors = buffer;
    if (how->palette) {
        for (int i = 0; i < count; i++)
            buffer[i] = how->palette[ppi_index_at(row, x + i, how->nibbles)];
    } else if (how->from_565) {
        for (int i = 0; i < count; i++)
            buffer[i] = ppi_from_565(((const uint16_t *)row)[x + i]);
    } else {
        colors = (const uint32_t *)row + x;
    }
    if (!how->shade)
        return colors;
    ppi_shade_span(buffer, colors, count, how->shade);
    return buffer;
}

static void paint_run(const void *tables, void *to, int step, const void *row, int x, int count,
                      bool soft)
{
    const recipe *how = tables;
    uint32_t buffer[CHUNK];
    for (int done = 0; done < count; done += CHUNK) {
        const int size = pp_min(count - done, CHUNK);
        const uint32_t *colors = fetch(how, buffer, row, x + done, size);
        void *start = (uint8_t *)to + done * step * how->pixel_bytes;
        if (how->copies && !soft)
            ppi_copy_span_32(start, colors, size);
        else
            how->blend(start, step, colors, size);
    }
}

void ppi_blit_any(const ppi_blit *blit)
{
    const pp_image *image = blit->image;
    const ppi_blending *look = &blit->look;
    recipe how = {look->shaded ? &look->shade : NULL,
                  ppi_blend_span_for(look->narrow, look->blend),
                  look->narrow ? 2 : 4,
                  !look->narrow && ppi_covers(look) && blit->step == 1,
                  NULL,
                  image->nibbles,
                  false};
    ppi_plane plane = image->colors;
    uint32_t shaded[256];
    if (image->indices.data && (!plane.data || look->shaded)) {
        plane = image->indices;
        how.palette = image->palette;
        if (how.shade) {
            ppi_shade_span(shaded, image->palette, image->color_count, how.shade);
            how.palette = shaded;
            how.shade = NULL;
        }
    } else if (!plane.data) {
        plane = image->rgb565;
        how.from_565 = true;
    }
    ppi_walk_runs(blit, plane, how.pixel_bytes, blit->step, paint_run, &how);
}
