/* Births, motion and the pool. */
#include "particles_stage.h"

#define DEGREE (3.14159265358979323846 / 180)

static uint32_t born(void) { return pp_particles_count(pool).born; }
static pp_particle first(void) { return pp_particles_get(pool, 0); }

TEST(every_frame_rate_gives_the_same_births_in_the_same_places)
{
    static const int rates[] = {15, 24, 30, 60, 7, 144};
    play("emitter\nrate 50\nlife 5\ndirection 0");
    for (int i = 0; i < PP_COUNT(rates); i++) {
        restart();
        for (int frame = 0; frame < 2 * rates[i]; frame++)
            pp_particles_step(pool, &source, 1, rates[i], NULL);
        assert_int_equal(born(), 100);
        for (int k = 0; k < 100; k++)
            assert_near(pp_particles_get(pool, k).x, 40 * (2 - (k + 0.5) / 50), 0.01);
    }
}

TEST(rate_delay_duration_bursts_and_cap_set_the_count)
{
    static const struct {
        const char *text;
        int ticks, born;
    } cases[] = {{"rate 1000\nduration 0.01", 60, 10},
                 {"rate 1000\nduration 0", 60, 0},
                 {"rate 0.25", 1200, 5},
                 {"rate 10\ndelay 1.5", 120, 5},
                 {"rate 0\nburst 0 7 every 0.2\nduration 1", 200, 35},
                 {"rate 0\nburst 0.5 9", 30, 0},
                 {"rate 0\nburst 0.5 9", 31, 9},
                 {"life 9\nmax_count 12", 120, 12},
                 {"muted yes", 60, 0},
                 {"life 0 1", 60, 30}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        play(pp_format("emitter\n%s", cases[i].text));
        run(cases[i].ticks);
        assert_int_equal(born(), cases[i].born);
    }
}

TEST(a_moved_emitter_spreads_its_births_along_the_way)
{
    play("emitter\nrate 600\nspeed 0");
    pp_particles_move(pool, playing, PP_FIX(100), 0);
    run(1);
    assert_int_equal(born(), 10);
    for (int i = 0; i < 10; i++)
        assert_near(pp_particles_get(pool, i).x, 5 + 10 * i, 0.02);
}

TEST(forces_agree_with_a_floating_point_reference)
{
    play_one("speed 50\ndirection 30\ngravity 5 20\nwind -8 3\ndrag 0.7\nradial -30\n"
             "tangential 25\norbit 40\nformula force_x -x / 2");
    const double dt = 1.0 / 60, c = cos(40 * DEGREE * dt), s = sin(40 * DEGREE * dt);
    double x = 0, y = 0, vx = 50 * cos(30 * DEGREE) - 8, vy = 25 + 3;
    for (int tick = 0; tick < 180; tick++) {
        const double r = hypot(x, y), ux = r > 0 ? x / r : 0, uy = r > 0 ? y / r : 0;
        const double wx = -8 + (vx + (5 - 30 * ux - 25 * uy - x / 2) * dt + 8) * exp(-0.7 * dt);
        const double wy = 3 + (vy + (20 - 30 * uy + 25 * ux) * dt - 3) * exp(-0.7 * dt);
        const double px = x + wx * dt, py = y + wy * dt;
        x = px * c - py * s, y = px * s + py * c, vx = wx * c - wy * s, vy = wx * s + wy * c;
        run(1);
        assert_near(first().x, x, 0.1);
        assert_near(first().y, y, 0.1);
    }
}

TEST(varied_forces_are_even_and_independent_of_each_other)
{
    /* Far out on the x axis, the radial force is all in x and the tangential in y. */
    play("emitter\nrate 0\nburst 0 800\nlife 9\nspeed 6000\ndirection 0\n"
         "radial 0 60\ntangential 0 60");
    run(30);
    int counts[4][4] = {{0}};
    for (int i = 0; i < 800; i++) {
        const pp_particle p = pp_particles_get(pool, i);
        const int column = (p.vx - PP_FIX(6000 - 30)) / PP_FIX(15);
        const int row = (p.vy + PP_FIX(30)) / PP_FIX(15);
        counts[pp_clamp(column, 0, 3)][pp_clamp(row, 0, 3)]++;
    }
    /* Fifty each, within three and a half standard deviations. */
    for (int i = 0; i < 16; i++)
        assert_between(counts[i / 4][i % 4], 26, 74);
}

TEST(radial_mode_follows_its_spiral)
{
    play_one(
        "radial_mode yes\nstart_radius 100\nend_radius 20\ndirection 10\norbit 50\ngravity 9 9");
    run(60);
    assert_near(first().x, 80 * cos(60 * DEGREE), 0.05);
    assert_near(first().y, 80 * sin(60 * DEGREE), 0.05);
}

TEST(shapes_are_filled_evenly)
{
    static const struct {
        const char *name;
        double mean_square;
    } shapes[] = {{"point", 0}, {"line", 2.0 / 3}, {"box", 2.0 / 3}, {"disc", 0.5}, {"ring", 1}};
    for (int i = 0; i < PP_COUNT(shapes); i++) {
        play_one(pp_format("burst 0 1999\nshape %s 40 10", shapes[i].name));
        run(1);
        double sum = 0;
        for (int k = 0; k < 2000; k++) {
            const pp_particle p = pp_particles_get(pool, k);
            sum += pow(p.x / 40.0 / PP_ONE, 2) + pow(p.y / 10.0 / PP_ONE, 2);
        }
        assert_near((pp_fixed)(sum / 2000 * PP_ONE), shapes[i].mean_square, 0.035);
    }
}

TEST(angle_offset_outward_inherit_and_follow_place_a_birth)
{
    play_one("offset 10 0\nformula birth_y 5\noutward yes\nspeed 60\ndirection 0");
    pp_particles_turn(pool, playing, PP_DEGREES(90));
    run(60);
    assert_near(first().x, -65, 0.05);
    assert_near(first().y, 10, 0.05);
    play_one("inherit 0.5");
    pp_particles_move(pool, playing, PP_FIX(2), 0);
    run(1);
    assert_near(first().vx, 60, 0.01);
    play_one("follow 1");
    pp_particles_move(pool, playing, PP_FIX(30), 0);
    run(5);
    assert_near(first().x, 30, 0.01);
}

TEST(floors_and_thin_boxes_turn_particles_back_or_kill_them)
{
    play_one("speed 100\ndirection 45\ncollide bounce\nfriction 0.25\nfloor 20");
    run(30);
    assert_near(first().vy, -50 * sqrt(0.5), 0.02);
    assert_near(first().vx, 75 * sqrt(0.5), 0.02);
    play_one("speed 600\ndirection 0\ncollide bounce\nbounce 1");
    const pp_rect wall = {PP_FIX(33), PP_FIX(-5), PP_ONE, PP_FIX(10)};
    pp_particles_step(pool, &source, 1, 6, &(pp_particle_world){.boxes = &wall, .box_count = 1});
    assert_near(first().x, 33 - 60, 0.02);
    play_one("speed 60\ncollide die\nbox -5 -20 10 10");
    run(9);
    assert_false(first().dead);
    run(2);
    assert_false(pp_particles_playing(pool, playing));
}

static void cull(void *calls, pp_particle *particle)
{
    particle->dead = ++*(int *)calls % 2;
    particle->x = PP_FIX(7);
}

TEST(a_callback_changes_and_kills)
{
    int calls = 0;
    play_one("burst 0 9");
    pp_particles_step(pool, &source, 1, 15, &(pp_particle_world){.behave = cull, .user = &calls});
    assert_int_equal(calls, 10);
    assert_int_equal(pp_particles_alive(pool, playing), 5);
    assert_int_equal(first().x, PP_FIX(7));
}

TEST(a_full_pool_drops_births_and_refuses_effects)
{
    play_one("burst 0 2499");
    run(1);
    assert_int_equal(pp_particles_count(pool).alive, 2000);
    assert_int_equal(pp_particles_count(pool).dropped, 500);
    for (int i = 1; i <= 4; i++)
        assert_int_equal(pp_particles_start(pool, 0, 0, 0, NULL) != 0, i < 4);
    pp_particles_remove(pool, playing);
    assert_int_equal(pp_particles_count(pool).alive, 0);
    assert_int_not_equal(pp_particles_start(pool, 0, 0, 0, NULL), 0);
    assert_false(pp_particles_playing(pool, playing));
}

TEST(freezing_holds_and_stopping_lets_die)
{
    play("emitter");
    run(30);
    const pp_fixed y = first().y;
    pp_particles_freeze(pool, playing, true);
    run(100);
    assert_int_equal(first().y, y);
    pp_particles_freeze(pool, playing, false);
    pp_particles_stop(pool, playing);
    run(58);
    assert_true(pp_particles_playing(pool, playing));
    run(2);
    assert_false(pp_particles_playing(pool, playing));
    assert_int_equal(born(), 15);
}

TEST(an_edit_may_remove_an_emitter_that_has_particles)
{
    play("emitter\nemitter");
    run(30);
    effect.emitter_count = 1;
    prepare();
    run(2);
    assert_int_equal(pp_particles_alive(pool, playing), 16);
}
