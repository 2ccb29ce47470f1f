/* Animated GIFs, with cgif. */
#include "codecs.h"
#include "host/host.h"

#include <protoplay/format.h>

#include <cgif.h>
#include <stdlib.h>

struct pp_gif {
    CGIF *encoder; /* NULL once it is finished */
    int width, height, rate;
    bool transparent;
    int64_t frames;
    pp_color *colors;
    uint8_t *indices;
    buffer file;
};

static int add_to_file(void *file, const uint8_t *bytes, const size_t count)
{
    if (!buffer_reserve(file, ((buffer *)file)->length + count))
        return -1;
    buffer_add(file, bytes, count);
    return 0;
}

pp_gif *codecs_gif_start(int32_t width, int32_t height, int32_t frames_per_second, uint32_t flags,
                         pp_error *error)
{
    if (!codecs_check_size(width, height, error))
        return NULL;
    if (frames_per_second < 1 || frames_per_second > PP_MAX_GIF_RATE) {
        pp_fail(error, "a GIF has 1 to %d frames a second, not %d", PP_MAX_GIF_RATE,
                frames_per_second);
        return NULL;
    }
    pp_gif *gif = must_alloc(sizeof *gif);
    *gif = (pp_gif){.width = width,
                    .height = height,
                    .rate = frames_per_second,
                    .transparent = flags & PP_GIF_TRANSPARENT,
                    .colors = calloc((size_t)width * (size_t)height, sizeof(pp_color)),
                    .indices = calloc((size_t)width, (size_t)height)};
    gif->encoder = cgif_newgif(&(CGIF_Config){
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE |
                     (gif->transparent ? CGIF_ATTR_HAS_TRANSPARENCY : 0) |
                     (flags & PP_GIF_ONCE ? CGIF_ATTR_NO_LOOP : 0),
        .width = (uint16_t)width,
        .height = (uint16_t)height,
        .pWriteFn = add_to_file,
        .pContext = &gif->file,
    });
    if (gif->encoder && gif->colors && gif->indices)
        return gif;
    codecs_gif_free(gif);
    pp_fail(error, "there is not enough memory for the GIF");
    return NULL;
}

/* A GIF's pixel is there or not. An ordered pattern stands in for the rest, since it holds still
 * from frame to frame. */
static bool shows(pp_color color, int x, int y)
{
    static const uint8_t pattern[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return color >> 24 >= pattern[y % 4][x % 4] * 16u + 8;
}

static pp_color over_black(pp_color color)
{
    return pp_mix_colors(PP_RGB(0, 0, 0), pp_with_alpha(color, 255),
                         (pp_fixed)(color >> 24) * PP_ONE / 255) |
           PP_RGB(0, 0, 0);
}

/* Leaves each pixel opaque or 0. */
static void flatten(pp_gif *gif, const pp_pixels *frame)
{
    for (int y = 0; y < gif->height; y++) {
        pp_color *row = gif->colors + y * gif->width;
        codecs_read_row(frame, y, row);
        for (int x = 0; x < gif->width; x++) {
            if (gif->transparent)
                row[x] = shows(row[x], x, y) ? pp_with_alpha(row[x], 255) : 0;
            else if (row[x] >> 24 != 255)
                row[x] = over_black(row[x]);
        }
    }
}

/* Delays are in hundredths of a second. They alternate so that no error builds up. */
static uint16_t next_delay(pp_gif *gif)
{
    const int64_t start = gif->frames++ * 100 + gif->rate / 2;
    return (uint16_t)((start + 100) / gif->rate - start / gif->rate);
}

int32_t codecs_gif_add(pp_gif *gif, const pp_pixels *frame, pp_error *error)
{
    if (!gif->encoder)
        return pp_fail(error, "the GIF is finished already");
    if (!codecs_check_pixels(frame, error))
        return false;
    if (frame->width != gif->width || frame->height != gif->height)
        return pp_fail(error, "the frame is %d x %d, but the GIF is %d x %d", frame->width,
                       frame->height, gif->width, gif->height);
    host_mark_work(true);
    flatten(gif, frame);

    /* cgif takes entry 0 for the transparent one. In an opaque GIF it needs a spare entry, to
     * leave out the pixels that have not changed. */
    uint8_t palette[CODECS_PALETTE_SIZE + 1][3] = {{0}};
    const size_t count = (size_t)gif->width * (size_t)gif->height;
    const int first = gif->transparent;
    int colors = first + codecs_quantize(gif->colors, count, palette + first, gif->indices);
    for (size_t i = 0; gif->transparent && i < count; i++)
        gif->indices[i] = gif->colors[i] ? gif->indices[i] + 1 : 0;
    /* A table that is a power of two is full, and cgif would put that entry outside it. */
    while (!gif->transparent && (colors & (colors - 1)) == 0)
        colors++;

    CGIF_FrameConfig config = {
        .pLocalPalette = (uint8_t *)palette,
        .pImageData = gif->indices,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
        .genFlags =
            gif->transparent ? 0 : CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = next_delay(gif),
        .numLocalPaletteEntries = (uint16_t)colors,
    };
    const bool added = cgif_addframe(gif->encoder, &config) == CGIF_OK;
    host_mark_work(false);
    return added || pp_fail(error, "there is not enough memory for the GIF");
}

int32_t codecs_gif_finish(pp_gif *gif, pp_allocator *allocate, pp_bytes *file, pp_error *error)
{
    if (!gif->encoder)
        return pp_fail(error, "the GIF is finished already");
    if (gif->frames == 0)
        return pp_fail(error, "a GIF needs at least one frame");
    const int result = cgif_close(gif->encoder);
    gif->encoder = NULL;
    if (result != CGIF_OK)
        return pp_fail(error, "there is not enough memory for the GIF");
    return codecs_hand_over(&gif->file, allocate, file, error);
}

void codecs_gif_free(pp_gif *gif)
{
    if (gif->encoder)
        cgif_close(gif->encoder);
    buffer_free(&gif->file);
    free(gif->colors);
    free(gif->indices);
    free(gif);
}
