#include "raw_image.h"

#include "base/dither.h"
#include "base/viewport.h"
#include "platform.h"
#include "screens/theme.h"

#include <protoplay/format.h>
#include <protoplay/image.h>

#include <malloc.h>
#include <stdlib.h>

static void add_raw_image(buffer *out, const pp_pixels *pixels)
{
    const raw_image head = {RAW_IMAGE_MAGIC, pixels->format, pixels->width,
                            pixels->height,  pixels->pitch,  pixels->palette_size};
    buffer_add(out, &head, sizeof head);
    buffer_add(out, pixels->palette, (size_t)pixels->palette_size * sizeof *pixels->palette);
    buffer_add(out, pixels->data, (size_t)pixels->pitch * (size_t)pixels->height);
}

/* Returns false, having added nothing, unless it is full colour with at most 256 in use. */
static bool add_packed_image(buffer *out, const pp_pixels *pixels)
{
    uint32_t palette[256];
    pp_pixels packed = {.format = RAW_IMAGE_PACKED_ARGB,
                        .width = pixels->width,
                        .height = pixels->height,
                        .pitch = pixels->width,
                        .palette = palette};
    uint8_t *index = packed.data = must_alloc((size_t)pixels->width * (size_t)pixels->height);
    bool fits = pixels->format == PP_ARGB;
    for (int y = 0; fits && y < pixels->height; y++) {
        const pp_color *row =
            (const void *)((const char *)pixels->data + (ptrdiff_t)y * pixels->pitch);
        for (int x = 0; fits && x < pixels->width; x++) {
            int found = 0;
            while (found < packed.palette_size && palette[found] != row[x])
                found++;
            fits = found < PP_COUNT(palette);
            if (fits && found == packed.palette_size)
                palette[packed.palette_size++] = row[x];
            *index++ = (uint8_t)found;
        }
    }
    if (fits)
        add_raw_image(out, &packed);
    free(packed.data);
    return fits;
}

static bool add_still(buffer *out, const pp_image *image, pp_vec room, pp_error *error)
{
    const pp_vec size = pp_image_size(image);
    const pp_rect fitted = viewport_fit(size, (pp_rect){0, 0, room.x, room.y});
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, size.x, size.y);
    pp_canvas small = pp_canvas_create(PP_PREMULTIPLIED, fitted.width, fitted.height);
    pp_canvas still = pp_canvas_create(PP_RGB565, fitted.width, fitted.height);
    const bool has_memory = canvas.pixels && small.pixels && still.pixels;
    if (has_memory) {
        pp_draw_image(&canvas, image, 0, 0);
        theme_stretch(&small, &canvas, (pp_rect){0, 0, small.width, small.height});
        const uint32_t *from = small.pixels;
        uint16_t *to = still.pixels;
        for (int y = 0; y < still.height; y++)
            for (int x = 0; x < still.width; x++)
                *to++ = dither_pixel(*from++, dither_bias(x, y));
        const pp_pixels narrow = pp_canvas_pixels(&still);
        add_raw_image(out, &narrow);
    }
    pp_canvas_free(&still);
    pp_canvas_free(&small);
    pp_canvas_free(&canvas);
    return has_memory || pp_fail(error, "out of memory");
}

/* Uses the desktop's own decoder, so that both machines draw the same pixels. */
bool raw_image_make(const buffer *file, const pp_vec *still, buffer *out, size_t *heap,
                    pp_error *error)
{
    pp_pixels pixels = {.size = sizeof pixels};
    buffer storage = {0};
    pp_image *image = NULL;
    if (platform_decode_image(file->bytes, file->length, &pixels, &storage, error))
        image = pp_image_create(&pixels, NULL, error);
    const bool made = image && (!still || add_still(out, image, *still, error));
    if (made && !still && !add_packed_image(out, &pixels))
        add_raw_image(out, &pixels);
    *heap = still ? 0 : malloc_usable_size(image);
    pp_image_free(image);
    buffer_free(&storage);
    return made;
}
