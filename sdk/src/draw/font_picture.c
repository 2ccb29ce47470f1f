/* Glyphs that are pictures already: a BMFont's, and those borrowed from the built-in font. */
#include "font_face.h"

#include <string.h>

static int divided_down(int number, int by) { return number / by - (number % by < 0); }

void ppi_picture_place(const ppi_picture *picture, int ascent, ppi_sized_glyph *glyph)
{
    const ppi_font_picture *box = &picture->box;
    const int times = picture->times, over = picture->over;
    if (box->width == 0 || box->height == 0)
        return;
    const int left = divided_down(box->left * times, over);
    const int top = divided_down(-box->top * times, over);
    glyph->left = left;
    glyph->top = ascent + top;
    glyph->width = divided_down((box->left + box->width) * times + over - 1, over) - left;
    glyph->height = divided_down((box->height - box->top) * times + over - 1, over) - top;
}

/* Along either axis a pixel of the picture is `times` long, and one of the glyph `over`. This is
 * how much the picture's pixel `at` shares with the glyph's that starts at `start`. */
static uint32_t shared_length(const ppi_picture *picture, int at, int start)
{
    return (uint32_t)(pp_min((at + 1) * picture->times, start + picture->over) -
                      pp_max(at * picture->times, start));
}

/* The mean of what lies under the pixel whose corner is at `start`. */
static void average(const ppi_picture *picture, int depth, pp_vec start, uint8_t *to)
{
    const int times = picture->times, over = picture->over, width = picture->box.width;
    uint64_t sums[4] = {0};
    for (int y = pp_max(start.y, 0) / times; y < picture->box.height && y * times < start.y + over;
         y++) {
        for (int x = pp_max(start.x, 0) / times; x < width && x * times < start.x + over; x++) {
            const uint64_t area =
                shared_length(picture, x, start.x) * shared_length(picture, y, start.y);
            for (int i = 0; i < depth; i++)
                sums[i] += area * picture->pixels[((size_t)y * width + x) * depth + i];
        }
    }
    const uint32_t whole = (uint32_t)(over * over);
    for (int i = 0; i < depth; i++)
        to[i] = (uint8_t)((sums[i] + whole / 2) / whole);
}

/* At a whole multiple of its size each pixel lies in one of the picture's, so it stays crisp. */
void ppi_picture_paint(const ppi_picture *picture, int ascent, const ppi_sized_glyph *glyph,
                       int pitch)
{
    const size_t depth = glyph->depth, row_bytes = glyph->width * depth;
    const pp_vec corner = {glyph->left * picture->over - picture->box.left * picture->times,
                           (glyph->top - ascent) * picture->over +
                               picture->box.top * picture->times};
    for (int y = 0; y < glyph->height; y++) {
        uint8_t *to = glyph->pixels + (size_t)y * pitch * depth;
        if (picture->times == picture->over) {
            memcpy(to, picture->pixels + y * row_bytes, row_bytes);
            continue;
        }
        for (int x = 0; x < glyph->width; x++)
            average(picture, glyph->depth,
                    (pp_vec){corner.x + x * picture->over, corner.y + y * picture->over},
                    to + x * depth);
    }
}

void ppi_embolden(const ppi_sized_glyph *glyph)
{
    const int depth = glyph->depth, row_bytes = glyph->width * depth;
    for (int y = 0; y < glyph->height; y++) {
        uint8_t *row = glyph->pixels + (size_t)y * row_bytes;
        for (int i = row_bytes - 1; i >= depth; i--)
            row[i] = (uint8_t)(depth == 1 ? pp_min(row[i] + row[i - 1], 255)
                                          : pp_max(row[i], row[i - depth]));
    }
}
