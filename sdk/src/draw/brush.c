#include "brush.h"

#include "loops.h"

/* Up to this width, storing pixel by pixel costs less than a call for each row. */
enum { NARROW = 12 };

/* Returns false if the plain loops are to do it. */
PPI_INLINE bool paint_with_vectors(const ppi_brush *brush, uint8_t *to, int width, int height)
{
    const pp_canvas *canvas = brush->canvas;
    const bool narrow = canvas->format == PP_RGB565;
    const int row_bytes = width * (narrow ? 2 : 4);
    const ppi_loops *loops = ppi_loops_for(row_bytes);
    if (!loops)
        return false;
    if (brush->stroke == PPI_SET_565)
        loops->fill_box(to, canvas->pitch, row_bytes, height, brush->pixel * 0x10001);
    else if (brush->stroke == PPI_SET_32)
        loops->fill_box(to, canvas->pitch, row_bytes, height, brush->pixel);
    else if (brush->stroke == PPI_WASH_565)
        loops->wash_box_565(to, canvas->pitch, row_bytes, height, brush->ink);
    else if (brush->stroke == PPI_WASH_32)
        loops->wash_box_32(to, canvas->pitch, row_bytes, height, brush->pixel);
    else
        return false;
    return true;
}

PPI_INLINE void paint_span(const ppi_brush *brush, void *to, int count)
{
    if (brush->stroke == PPI_SET_565)
        ppi_fill_span_565(to, count, brush->pixel);
    else if (brush->stroke == PPI_WASH_565)
        ppi_wash_span_565(to, count, brush->ink);
    else if (brush->stroke == PPI_SET_32)
        ppi_fill_span_32(to, count, brush->pixel);
    else if (brush->stroke == PPI_WASH_32)
        ppi_wash_span_32(to, count, brush->pixel);
    else
        ppi_blend_color(brush->canvas, to, brush->pixel, count, 1);
}

PPI_INLINE void set_strip(uint8_t *to, ptrdiff_t pitch, int width, int height, uint16_t pixel)
{
    for (int y = 0; y < height; y++) {
#pragma GCC unroll 4
        for (int x = 0; x < width; x++)
            ((uint16_t *)(to + y * pitch))[x] = pixel;
    }
}

static void set_narrow_box(uint8_t *to, ptrdiff_t pitch, int width, int height, uint16_t pixel)
{
    for (; width >= 4; width -= 4, to += 8)
        set_strip(to, pitch, 4, height, pixel);
    if (width == 3)
        set_strip(to, pitch, 3, height, pixel);
    else if (width == 2)
        set_strip(to, pitch, 2, height, pixel);
    else if (width == 1)
        set_strip(to, pitch, 1, height, pixel);
}

void ppi_paint_box(const ppi_brush *brush, const ppi_box *box)
{
    const pp_canvas *canvas = brush->canvas;
    uint8_t *to = ppi_pixel_address(canvas, box->left, box->top);
    const int width = box->right - box->left, height = box->bottom - box->top;
    const ptrdiff_t pitch = canvas->pitch;
    if (paint_with_vectors(brush, to, width, height))
        return;
    if (brush->stroke == PPI_SET_565 && width <= NARROW)
        set_narrow_box(to, pitch, width, height, (uint16_t)brush->pixel);
    else if (brush->stroke == PPI_BLEND)
        ppi_blend_color(canvas, to, brush->pixel, width, height);
    else if (pitch == width * (canvas->format == PP_RGB565 ? 2 : 4))
        paint_span(brush, to, width * height);
    else
        for (int y = 0; y < height; y++)
            paint_span(brush, to + y * pitch, width);
}

void ppi_paint_row(const ppi_brush *brush, int y, int left, int right)
{
    left = pp_max(left, brush->clip.left);
    right = pp_min(right, brush->clip.right);
    if (left >= right)
        return;
    uint8_t *to = ppi_pixel_address(brush->canvas, left, y);
    if (!paint_with_vectors(brush, to, right - left, 1))
        paint_span(brush, to, right - left);
}
