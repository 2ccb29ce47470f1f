/* Clips an image and chooses the quickest loop that can draw it. */
#include "blit_avx2.h"

static const pp_draw_options plain;

/* Returns false if the image would be invisible. */
PPI_INLINE bool choose_look(ppi_blending *look, const pp_canvas *canvas,
                            const pp_draw_options *options)
{
    look->narrow = canvas->format == PP_RGB565;
    look->adds = options->blend == PP_BLEND_ADD;
    const pp_color tint = options->tint ? options->tint : 0xffffffff;
    const uint32_t flash_alpha = options->flash >> 24;
    look->shaded = tint != 0xffffffff || flash_alpha || options->fade > 0;
    if (!look->shaded)
        return true;
    uint32_t alpha = tint >> 24;
    if (options->fade > 0)
        alpha = ppi_times(alpha, 255 - (uint32_t)pp_min(options->fade, 255));
    /* Gains count 256ths, so one is added to each: to the flash if there is one, which makes a
     * full flash exact, and otherwise to the tint, which makes it exact on white. */
    uint32_t gains = ppi_premultiply((tint & 0xffffff) | alpha << 24);
    look->shade.flash_red_blue = look->shade.flash_green = 0;
    if (flash_alpha) {
        const uint32_t flash = ppi_times_all(ppi_premultiply(options->flash), alpha);
        gains = ppi_times_all(gains, 255 - flash_alpha);
        look->shade.flash_red_blue = (flash & 0xff00ff) + 0x010001;
        look->shade.flash_green = (flash & 0xff00) + 0x0100;
    }
    look->shade.alpha = alpha + 1;
    look->shade.red = (gains >> 16 & 255) + !flash_alpha;
    look->shade.green = (gains >> 8 & 255) + !flash_alpha;
    look->shade.blue = (gains & 255) + !flash_alpha;
    return alpha > 0;
}

static bool is_warped(const pp_draw_options *options)
{
    return (options->scale.x_bits | options->scale.y_bits) || options->angle & (PP_ONE - 1);
}

/* Clips along one axis an image whose origin is at `at`. Gives the pixels of the image that show
 * and returns the place on the canvas of the first, or -1 if there are none. */
PPI_INLINE int clip_axis(int64_t at, int origin, int size, bool flipped, int low, int high,
                         int *first, int *end)
{
    const int64_t wide_edge = flipped ? at + origin - size : at - origin;
    const int edge = (int)wide_edge;
    if (edge != wide_edge || edge >= high || edge + size <= low)
        return -1;
    const int from = pp_max(edge, low), to = pp_min(edge + size, high);
    *first = flipped ? edge + size - to : from - edge;
    *end = *first + to - from;
    return flipped ? to - 1 : from;
}

void ppi_draw_image_about(const pp_canvas *canvas, const pp_image *image, int x, int y,
                          pp_vec origin, const pp_draw_options *options)
{
    if (!options)
        options = &plain;
    ppi_blit blit;
    const int64_t at_x = (int64_t)x - canvas->camera.x, at_y = (int64_t)y - canvas->camera.y;
    if (is_warped(options)) {
        if (choose_look(&blit.look, canvas, options))
            ppi_blit_warped(canvas, image, at_x, at_y, origin, options, &blit.look);
        return;
    }
    const ppi_box clip = ppi_clip_of(canvas);
    if (ppi_box_is_empty(&clip))
        return;
    x = clip_axis(at_x, origin.x, image->width, options->flip_x, clip.left, clip.right,
                  &blit.part.left, &blit.part.right);
    y = clip_axis(at_y, origin.y, image->height, options->flip_y, clip.top, clip.bottom,
                  &blit.part.top, &blit.part.bottom);
    if (x < 0 || y < 0 || !choose_look(&blit.look, canvas, options))
        return;
    blit.image = image;
    blit.to = ppi_pixel_address(canvas, x, y);
    blit.pitch = options->flip_y ? -canvas->pitch : canvas->pitch;
    blit.step = options->flip_x ? -1 : 1;
    if (PPI_TRY_AVX2(ppi_blit_avx2(&blit)))
        return;
    if (blit.look.narrow && image->rgb565.data && !blit.look.shaded && !blit.look.adds)
        ppi_blit_copy_565(&blit);
    else if (blit.look.narrow && image->indices.data)
        ppi_blit_indexed_565(&blit);
    else
        ppi_blit_any(&blit);
}

void pp_draw_image(pp_canvas *canvas, const pp_image *image, int x, int y)
{
    pp_draw_image_with(canvas, image, x, y, NULL);
}

void pp_draw_image_with(pp_canvas *canvas, const pp_image *image, int x, int y,
                        const pp_draw_options *options)
{
    if (image)
        ppi_draw_image_about(canvas, image, x, y, (options ? options : &plain)->origin, options);
}

void pp_draw_canvas(pp_canvas *canvas, const pp_canvas *source, int x, int y,
                    const pp_draw_options *options)
{
    if (!source->pixels)
        return;
    const bool narrow = source->format == PP_RGB565;
    pp_image image = {.width = source->width, .height = source->height, .soft = !narrow};
    *(narrow ? &image.rgb565 : &image.colors) = (ppi_plane){source->pixels, source->pitch};
    pp_draw_image_with(canvas, &image, x, y, options);
}
