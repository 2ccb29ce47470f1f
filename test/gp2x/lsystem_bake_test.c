/* Baking without an FPU, and with another C library. */
#include "games/topiary/garden.h"
#include "handheld.h"
#include "support/process.h"

#include "sdk/src/draw/sprite_file.h"
#include "sdk/src/lsystem/bake.h"

static pp_sprite *latest;

static const pp_sprite *bake_here(const char *name, const pp_lsystem_baking *baking)
{
    size_t length;
    const char *text = read_file(pp_format("test/gp2x/games/topiary/data/%s", name), &length);
    pp_lsystem *system = pp_lsystem_parse(text, length, NULL);
    assert_non_null(system);
    ppi_sprite_free(latest);
    latest = ppi_lsys_bake_sprite(system, baking, NULL);
    pp_lsystem_free(system);
    assert_non_null(latest);
    return latest;
}

SCRATCH_TEST(the_handheld_bakes_the_desktops_pixels)
{
    static model_picture expected, shown;
    pp_canvas canvas = pp_canvas_over(expected.pixels, PP_RGB565, MODEL_WIDTH, MODEL_HEIGHT);
    draw_garden(&canvas, bake_here);
    int drawn = 0;
    for (int i = 0; i < MODEL_WIDTH * MODEL_HEIGHT; i++)
        drawn += expected.pixels[i / MODEL_WIDTH][i % MODEL_WIDTH] != 0;
    assert_true(drawn > 4000);

    switch_on((model_setup){TEST_GAMES, .million_ips = 200,
                            ARGUMENTS("run", "topiary", "--ticks", "30")});
    assert_back_at_the_system_menu();
    model_screen(handheld, &shown);
    assert_memory_equal(&shown, &expected, sizeof shown);
}
