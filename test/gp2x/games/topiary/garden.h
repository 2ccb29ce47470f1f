/* The picture that the game shows, and that its test draws on the desktop. */
#ifndef TEST_GARDEN_H
#define TEST_GARDEN_H

#include <protoplay.h>

typedef const pp_sprite *sprite_source(const char *name, const pp_lsystem_baking *baking);

static inline void draw_garden(pp_canvas *canvas, sprite_source *sprite)
{
    pp_clear(canvas, PP_RGB(0, 0, 0));
    pp_draw_frame(canvas, sprite("curve.lsys", &(pp_lsystem_baking){.height = 110}), 0, 160, 60,
                  NULL);
    for (int i = 0; i < 4; i++) {
        const pp_lsystem_baking baking = {.seed = 1 + (uint32_t)i / 2};
        pp_draw_frame(canvas, sprite("plant.lsys", &baking), i % 2, 40 + 80 * i, 235, NULL);
    }
}

#endif
