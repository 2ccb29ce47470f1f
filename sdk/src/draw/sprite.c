#include "prepared.h"
#include "sheet.h"

#include <string.h>

enum { PLACEHOLDER_SIDE = 16 };

const pp_image *ppi_placeholder_image(void)
{
#define FOUR_ROWS(a, b)                                                                            \
    a, a, b, b, a, a, b, b, a, a, b, b, a, a, b, b, a, a, b, b, a, a, b, b, a, a, b, b, a, a, b, b
    static const uint8_t squares[] = {FOUR_ROWS(0x00, 0x11), FOUR_ROWS(0x11, 0x00),
                                      FOUR_ROWS(0x00, 0x11), FOUR_ROWS(0x11, 0x00)};
#undef FOUR_ROWS
    static const uint32_t palette[] = {0xffff00ff, 0xff000000}, palette565[] = {0xf81f, 0x0000};
    static const pp_image image = {.width = PLACEHOLDER_SIDE,
                                   .height = PLACEHOLDER_SIDE,
                                   .nibbles = true,
                                   .indices = {squares, PLACEHOLDER_SIDE / 2},
                                   .color_count = PP_COUNT(palette),
                                   .palette = palette,
                                   .palette565 = palette565};
    return &image;
}

const pp_sprite *ppi_placeholder_sprite(void)
{
    static const pp_sprite sprite = {.size = {PLACEHOLDER_SIDE, PLACEHOLDER_SIDE},
                                     .frame_count = 1};
    return &sprite;
}

pp_vec pp_sprite_size(const pp_sprite *sprite) { return sprite->size; }

int pp_sprite_frame_count(const pp_sprite *sprite) { return sprite->frame_count; }

static const ppi_animation *find_animation(const pp_sprite *sprite, const char *name)
{
    static const ppi_animation still = {.fps = PP_FIX(PP_TICKS_PER_SECOND), .ticks = 1, .count = 1};
    if (!sprite->frames)
        return &still;
    for (int i = 0; name && i < sprite->animation_count; i++) {
        const ppi_animation *animation = &sprite->animations[i];
        if (animation->name[0] == name[0] && strcmp(animation->name, name) == 0)
            return animation;
    }
    return NULL;
}

int32_t pp_animation_ticks(const pp_sprite *sprite, const char *animation)
{
    const ppi_animation *found = find_animation(sprite, animation);
    return found ? found->ticks : 0;
}

int pp_animation_frame(const pp_sprite *sprite, const char *animation, int32_t ticks)
{
    const ppi_animation *found = find_animation(sprite, animation);
    if (!found || !found->frames)
        return found ? 0 : -1;
    /* Whole frames in 60 times as many ticks; dividing 32 bits by a constant is a multiplication.
     */
    const uint64_t passed = (uint64_t)pp_max(ticks, 0) * (uint32_t)found->fps >> 16;
    const uint32_t count = (uint32_t)found->count;
    uint64_t step = passed <= UINT32_MAX ? (uint32_t)passed / PP_TICKS_PER_SECOND
                                         : passed / PP_TICKS_PER_SECOND;
    if (step >= count)
        step = found->once ? count - 1 : (uint32_t)step % count;
    return found->frames[step];
}

void pp_draw_frame(pp_canvas *canvas, const pp_sprite *sprite, int frame, int x, int y,
                   const pp_draw_options *options)
{
    pp_vec origin = sprite->origin;
    const pp_image *image = ppi_placeholder_image();
    if (sprite->frames && frame >= 0 && frame < sprite->frame_count)
        image = sprite->frames[frame];
    if (options && (options->origin.x || options->origin.y))
        origin = pp_vec_add(origin, options->origin);
    ppi_draw_image_about(canvas, image, x, y, origin, options);
}

void pp_draw_sprite(pp_canvas *canvas, const pp_sprite *sprite, const char *animation,
                    int32_t ticks, int x, int y, const pp_draw_options *options)
{
    pp_draw_frame(canvas, sprite, pp_animation_frame(sprite, animation, ticks), x, y, options);
}
