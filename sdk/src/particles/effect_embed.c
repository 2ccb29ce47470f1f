/* Keeping a texture's pixels in an effect. */
#include "fields.h"
#include "texture.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

static bool same_name(const char *a, const char *b)
{
    return strncmp(a, b, PP_TEXTURE_NAME_SIZE) == 0;
}

static bool stays(const pp_effect *effect, const pp_effect_picture *picture, const char *replaced)
{
    for (int i = 0; i < pp_min(effect->emitter_count, PP_MAX_EMITTERS); i++)
        if (same_name(effect->emitters[i].texture, picture->name))
            return !same_name(picture->name, replaced);
    return false;
}

static void drop_others(pp_effect *effect, const char *replaced)
{
    const int count = ppi_sound_pictures(effect);
    int from = 0, to = 0;
    effect->picture_count = 0;
    for (int i = 0; i < count; i++) {
        const pp_effect_picture picture = effect->pictures[i];
        const int area = picture.width * picture.height;
        if (stays(effect, &picture, replaced)) {
            memmove(effect->pixels + to, effect->pixels + from, (size_t)area * sizeof(pp_color));
            effect->pictures[effect->picture_count++] = picture;
            to += area;
        }
        from += area;
    }
    memset(effect->pixels + to, 0, (size_t)(PP_MAX_EFFECT_PIXELS - to) * sizeof(pp_color));
    memset(effect->pictures + effect->picture_count, 0,
           (size_t)(PP_MAX_EFFECT_PICTURES - effect->picture_count) * sizeof(pp_effect_picture));
}

/* In pixels; 0 if no further picture is allowed. */
static int room_beside(const pp_effect *effect, const char *replaced)
{
    int room = PP_MAX_EFFECT_PIXELS, count = 0;
    for (int i = 0; i < ppi_sound_pictures(effect); i++) {
        if (stays(effect, &effect->pictures[i], replaced)) {
            room -= effect->pictures[i].width * effect->pictures[i].height;
            count++;
        }
    }
    return count < PP_MAX_EFFECT_PICTURES ? room : 0;
}

static pp_vec size_that_fits(ppi_raster raster, int room)
{
    const int longer = pp_max(raster.width, raster.height);
    for (int side = pp_min(longer, PPI_MAX_PICTURE_SIDE);; side--) {
        const pp_vec size = {pp_max((raster.width * side + longer / 2) / longer, 1),
                             pp_max((raster.height * side + longer / 2) / longer, 1)};
        if (size.x * size.y <= room)
            return size;
    }
}

/* Straight pixels that fit are kept to the bit, but for the colour of invisible ones. */
static void copy_pixels(pp_color *to, ppi_raster scaled, const pp_pixels *original)
{
    const bool exact = original->format == PP_ARGB && scaled.width == original->width &&
                       scaled.height == original->height;
    const pp_canvas canvas =
        pp_canvas_over(scaled.pixels, PP_PREMULTIPLIED, scaled.width, scaled.height);
    for (int y = 0; y < scaled.height; y++) {
        for (int x = 0; x < scaled.width; x++) {
            const pp_color color =
                exact ? ((const pp_color *)original->data)[(ptrdiff_t)y * (original->pitch / 4) + x]
                      : pp_get_pixel(&canvas, x, y);
            *to++ = color >> 24 ? color : 0x00ffffff;
        }
    }
}

bool pp_effect_embed(pp_effect *effect, const char *name, const pp_pixels *pixels, pp_error *error)
{
    pp_effect_picture picture = {0};
    if (!*name || !pp_copy_text(picture.name, sizeof picture.name, name))
        return pp_fail(error, "a picture's name must have 1 to %d bytes", PP_TEXTURE_NAME_SIZE - 1);
    const int room = room_beside(effect, name);
    if (room == 0)
        return pp_fail(error, "%s: the effect's other pictures leave no room for it", name);
    const ppi_raster whole = ppi_raster_of(pixels, error);
    if (!whole.pixels)
        return false;
    const pp_vec size = size_that_fits(whole, room);
    const ppi_raster scaled = ppi_raster_scaled(whole, size.x, size.y);
    free(whole.pixels);
    if (!scaled.pixels)
        return pp_fail(error, "%s: there is not enough memory", name);

    drop_others(effect, picture.name);
    copy_pixels(effect->pixels + ppi_picture_start(effect, effect->picture_count), scaled, pixels);
    free(scaled.pixels);
    picture.width = size.x;
    picture.height = size.y;
    effect->pictures[effect->picture_count++] = picture;
    return true;
}
