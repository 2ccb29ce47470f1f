/* What a camera with lag does to the pixels of the sprite that it follows, and of the world. */
#include "tilemap_stage.h"

typedef struct {
    pp_camera camera;
    pp_vec hero;
    pp_rect bounds;
    pp_vec corner, on_screen;        /* whole pixels */
    pp_vec corner_step, screen_step; /* their change in the last tick */
} chase;

static void advance(chase *c, pp_vec velocity)
{
    c->hero = pp_vec_add(c->hero, velocity);
    pp_camera_follow(&c->camera, c->hero, c->bounds);
    const pp_rect sight = pp_camera_sight(&c->camera);
    const pp_vec corner = {pp_floor(sight.x), pp_floor(sight.y)};
    const pp_vec on_screen = {pp_round(c->hero.x) - corner.x, pp_round(c->hero.y) - corner.y};
    c->corner_step = pp_vec_sub(corner, c->corner);
    c->screen_step = pp_vec_sub(on_screen, c->on_screen);
    c->corner = corner;
    c->on_screen = on_screen;
}

static pp_vec any_vec(pp_rng *rng, pp_fixed most)
{
    /* Halves and quarters put the lead exactly between two pixels. */
    const pp_fixed grain = pp_rng_range(rng, 0, 1) ? PP_ONE / 4 : 1;
    const pp_fixed x = pp_rng_range(rng, -most, most), y = pp_rng_range(rng, -most, most);
    return (pp_vec){x / grain * grain, y / grain * grain};
}

static chase any_chase(pp_rng *rng, pp_rect bounds)
{
    chase c = {.camera = {.view = {0, 0, 100, 100}, .lag_ticks = pp_rng_range(rng, 0, 20)},
               .bounds = bounds};
    c.hero = any_vec(rng, PP_FIX(50));
    if (pp_rng_range(rng, 0, 2) == 0)
        c.camera.dead_zone = (pp_vec){7, 3};
    advance(&c, (pp_vec){0, 0});
    return c;
}

TEST(at_a_steady_speed_the_sprite_drifts_one_way_and_then_stands_still)
{
    pp_rng rng = pp_rng_seeded(12);
    for (int round = 0; round < 500; round++) {
        chase c = any_chase(&rng, (pp_rect){0});
        const pp_vec velocity = any_vec(&rng, PP_FIX(6));
        const int slowest = pp_min(pp_abs(velocity.x), pp_abs(velocity.y));
        for (int tick = 0; tick < 600; tick++) {
            advance(&c, velocity);
            assert_true(c.screen_step.x * velocity.x >= 0 && c.screen_step.y * velocity.y >= 0);
            assert_true(c.corner_step.x * velocity.x >= 0 && c.corner_step.y * velocity.y >= 0);
            if (tick >= 400 && slowest > PP_ONE / 8)
                assert_vec(c.screen_step, ((pp_vec){0, 0}));
        }
    }
}

TEST(a_speed_that_wavers_in_its_last_bits_does_not_shake_the_sprite)
{
    pp_rng rng = pp_rng_seeded(13);
    chase c = {.camera = {.view = {0, 0, 100, 100}, .lag_ticks = 5}};
    for (int tick = 0; tick < 600; tick++) {
        advance(&c, (pp_vec){PP_FIX(1.5) + pp_rng_range(&rng, -8, 8), PP_FIX(-0.7)});
        if (tick >= 200)
            assert_vec(c.screen_step, ((pp_vec){0, 0}));
    }
}

TEST(on_any_walk_the_view_keeps_to_its_position_and_bounds_and_comes_to_rest_on_the_target)
{
    pp_rng rng = pp_rng_seeded(14);
    for (int round = 0; round < 300; round++) {
        chase c = any_chase(&rng, (pp_rect){PP_FIX(-120), PP_FIX(-120), PP_FIX(240), PP_FIX(240)});
        pp_vec velocity = {0, 0};
        for (int tick = 0; tick < 900; tick++) {
            if (pp_rng_range(&rng, 0, 20) == 0)
                velocity = any_vec(&rng, PP_FIX(2));
            const pp_vec before = c.camera.position;
            advance(&c, tick < 600 ? velocity : (pp_vec){0, 0});
            const pp_vec at = c.camera.position, moved = pp_vec_sub(at, before);
            assert_true(c.corner_step.x * moved.x >= 0 && c.corner_step.y * moved.y >= 0);
            assert_between(PP_FIX(c.corner.x + 50) - at.x, PP_FIX(-1.5), PP_FIX(1.5));
            assert_between(PP_FIX(c.corner.y + 50) - at.y, PP_FIX(-1.5), PP_FIX(1.5));
            assert_between(c.corner.x, -120, 20);
            assert_between(c.corner.y, -120, 20);
            if (moved.x == 0 && pp_abs(at.x) < PP_FIX(70))
                assert_int_equal(c.corner_step.x, 0);
        }
        if (c.camera.dead_zone.x == 0)
            assert_between(c.corner.x + 50 - pp_clamp(pp_round(c.hero.x), -70, 70), -1, 1);
    }
}

TEST(a_position_that_the_game_sets_is_what_shows)
{
    chase c = {.camera = {.view = {0, 0, 100, 100}, .lag_ticks = 5}};
    for (int tick = 0; tick < 50; tick++)
        advance(&c, AT(1.5, 0));
    c.camera.position = AT(500, 300);
    assert_vec(pp_camera_sight(&c.camera), AT(450, 250));
}
