/* Slopes, ladders, platforms, and bodies against each other. */
#include "tilemap_stage.h"

#include <math.h>

#define LEGEND                                                                                     \
    "tileset tiles.png\ntile 1 as \"#\" solid\ntile 2 as / slope 0 16\ntile 2h as L\n"             \
    "tile 3 as H climbable\ntile 4 as _ box 0 8 16 8\ntile 5 as = one-way\n"                       \
    "tile 6 as s one-way slope 0 16\ntile 7 as | polygon 12 16 14 0 16 0 16 16\nlayer ground\n"

static pp_fixed feet_of(const pp_body *body) { return body->position.y + body->size.y / 2; }

static void walk(pp_body *body, pp_fixed speed)
{
    body->velocity.x = speed;
    body->velocity.y += PP_FIX(0.25);
    pp_move_body(&map, body);
}

/* ---- Hills ---- */

enum { HILL = 15, DEPTH = 32 };

static double heights[HILL + 1]; /* of the ground's y at each column's left side */

/* Each column has a tile of its own, whose shape may reach far above and below its cell. */
static void load_hill(pp_rng *rng, double error)
{
    const char *text = "tileset tiles.png\n";
    heights[0] = DEPTH * 16;
    for (int i = 0; i < HILL; i++) {
        const int most = pp_rng_chance(rng, 30) ? 0 : 1 << pp_rng_range(rng, 4, 10);
        heights[i + 1] = heights[i] + pp_rng_range(rng, -most, most) / 16.0;
        const double left = heights[i] - DEPTH * 16 + error * pp_rng_range(rng, -1, 1);
        text = pp_format("%stile %d polygon 0 %.4f 16 %.4f 16 999 0 999\n", text, i + 1, left,
                         heights[i + 1] - DEPTH * 16);
    }
    map = (pp_tilemap){0};
    load(pp_format("size %d %d\n%slayer a numbers\n0*%d 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\nend\n",
                   HILL, DEPTH + 1, text, HILL * DEPTH));
}

static double ground_at(double x)
{
    const int column = (int)(x / 16);
    return heights[column] + (heights[column + 1] - heights[column]) * (x / 16 - column);
}

static double highest_under(pp_rect box)
{
    const double left = box.x / 65536.0, right = (box.x + box.width) / 65536.0;
    double highest = fmin(ground_at(left), ground_at(right));
    for (int i = (int)(left / 16) + 1; i * 16 < right; i++)
        highest = fmin(highest, heights[i]);
    return highest;
}

STAGE_TEST(a_walker_follows_any_hill_at_full_speed_without_leaving_the_ground)
{
    pp_rng rng = pp_rng_seeded(1);
    for (int round = 0; round < 120; round++) {
        const double error = round % 3 == 2 ? 0.4 : 0;
        load_hill(&rng, error);
        pp_body body = pp_body_at(AT(20, -999), pp_rng_range(&rng, 2, 20), 14);
        while (!body.on_ground)
            walk(&body, 0);
        pp_fixed speed = pp_rng_range(&rng, PP_FIX(0.3), PP_FIX(round % 2 ? 3 : 14));
        for (int tick = 0; tick < 400; tick++) {
            const pp_fixed wanted = body.position.x + speed;
            if (wanted < PP_FIX(12) || wanted > PP_FIX(HILL * 16 - 12)) {
                speed = -speed;
                continue;
            }
            walk(&body, speed);
            assert_int_equal(body.position.x, wanted);
            assert_true(body.on_ground && !body.hit_left && !body.hit_right);
            assert_true(fabs(feet_of(&body) / 65536.0 - highest_under(pp_body_box(&body))) <
                        0.001 + error);
        }
    }
}

STAGE_TEST(slopes_join_whole_tiles_and_a_body_stands_still_on_them)
{
    load(LEGEND ".\n.../##L\n../####L..._\n############\nend\n");
    pp_body body = pp_body_at(AT(8, 41), 10, 14);
    for (int x = 10; x <= 170; x += 2) {
        walk(&body, PP_FIX(2));
        const int rise = pp_clamp(pp_min(x + 5 - 32, 128 - (x - 5)), 0, 32);
        assert_vec(body.position, AT(x, 41 - rise));
        assert_true(body.on_ground);
        if (x == 40 || x == 120)
            assert_int_equal(body.ground_angle, PP_DEGREES(x == 40 ? -45 : 45));
        walk(&body, 0);
        assert_vec(body.position, AT(x, 41 - rise));
    }
    walk(&body, PP_FIX(2));
    assert_true(body.hit_right);
}

STAGE_TEST(a_slope_over_a_range_of_tiles_is_shared_between_them)
{
    load("tileset tiles.png\ntile 1-4 slope 0 16\nsize 4 1\nlayer a numbers\n1 2 3 4\nend\n");
    for (int x = 4; x < 64; x += 8)
        assert_int_equal(pp_round(pp_cast_ray(&map, AT(x, -9), AT(x, 99)).position.y), 16 - x / 4);
}

STAGE_TEST(a_steep_slope_is_a_wall_that_is_slid_down)
{
    load(LEGEND ".\n.|\n##\nend\n");
    pp_body body = pp_body_at(AT(25, 0), 8, 8);
    for (int tick = 0; tick < 60; tick++) {
        walk(&body, tick > 30 ? PP_ONE : 0);
        assert_int_equal(body.on_ground, feet_of(&body) == PP_FIX(32));
    }
    assert_true(body.hit_right && body.on_ground);
    body.steepest = PP_DEGREES(85);
    walk(&body, PP_FIX(3));
    assert_int_equal(feet_of(&body), PP_FIX(16));
}

STAGE_TEST(a_top_down_body_glides_along_a_slanting_wall)
{
    load(LEGEND "../\n./#\n/##\nend\n");
    pp_body body = pp_body_at(AT(32, 8), 8, 8);
    body.top_down = true;
    for (int tick = 0; tick < 20; tick++) {
        body.velocity = AT(0, 2);
        assert_true(pp_move_body(&map, &body));
    }
    assert_true(pp_distance(body.position, AT(12, 28)) < 100);
}

STAGE_TEST(a_one_way_slope_is_walked_up_jumped_through_and_dropped_through)
{
    load(LEGEND "..s=\n.s\n####\nend\n");
    pp_body body = pp_body_at(AT(4, 28), 8, 8);
    for (int tick = 0; tick < 36; tick++)
        walk(&body, PP_ONE);
    assert_vec(body.position, AT(40, 0));
    for (int tick = 0; tick < 60; tick++) {
        body.drops_through = tick < 30;
        walk(&body, 0);
    }
    assert_vec(body.position, AT(40, 28));
    body.velocity.y = PP_FIX(-5);
    for (int tick = 0; tick < 60; tick++)
        walk(&body, 0);
    assert_vec(body.position, AT(40, 0));
}

STAGE_TEST(a_body_placed_in_a_slope_is_put_on_top_of_it)
{
    load(LEGEND "./#\n###\nend\n");
    pp_body body = pp_body_at(AT(24, 8), 8, 8);
    walk(&body, 0);
    assert_vec(body.position, AT(24, 0));
}

/* ---- A cave of random shapes ---- */

enum { SIDE = 12 };

static pp_vec triangles[SIDE * SIDE][3];
static int triangle_count;

static pp_vec flipped(pp_vec point, int flips)
{
    if (flips & 4)
        point = (pp_vec){point.y, point.x};
    return (pp_vec){flips & 1 ? 16 - point.x : point.x, flips & 2 ? 16 - point.y : point.y};
}

/* Its walls are one pixel thick. */
static void load_cave(pp_rng *rng)
{
    pp_vec corners[8][3];
    const char *text = "tileset tiles.png\ntile 9 box 15 0 1 16\n";
    for (int i = 0; i < 8; i++) {
        text = pp_format("%s\ntile %d polygon", text, i + 1);
        for (int k = 0; k < 3; k++) {
            corners[i][k].x = pp_clamp(pp_rng_range(rng, -6, 22), 0, 16);
            corners[i][k].y = pp_clamp(pp_rng_range(rng, -6, 22), 0, 16);
            text = pp_format("%s %d %d", text, corners[i][k].x, corners[i][k].y);
        }
    }
    load(pp_format("size %d %d\n%s\nlayer a\nend\nlayer b\nend\n", SIDE + 2, SIDE + 2, text));
    for (int i = 1; i <= SIDE; i++) {
        pp_set_tile(&map, 1, (pp_vec){0, i}, 9);
        pp_set_tile(&map, 1, (pp_vec){SIDE + 1, i}, 9 | PP_TILE_FLIP_X);
        pp_set_tile(&map, 1, (pp_vec){i, 0}, 9 | PP_TILE_FLIP_DIAGONAL);
        pp_set_tile(&map, 1, (pp_vec){i, SIDE + 1}, 9 | PP_TILE_FLIP_DIAGONAL | PP_TILE_FLIP_Y);
    }
    triangle_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const pp_vec cell = {1 + i % SIDE, 1 + i / SIDE};
        const int tile = pp_rng_range(rng, 0, 23), flips = pp_rng_range(rng, 0, 7);
        if (tile >= 8)
            continue;
        pp_set_tile(&map, 0, cell, (tile + 1) | flips * PP_TILE_FLIP_X);
        for (int k = 0; k < 3; k++) {
            const pp_vec corner = flipped(corners[tile][k], flips);
            triangles[triangle_count][k] = AT(cell.x * 16 + corner.x, cell.y * 16 + corner.y);
        }
        const pp_vec *t = triangles[triangle_count];
        triangle_count += pp_distance(t[0], t[1]) + pp_distance(t[1], t[2]) > 0;
    }
}

/* By separating axes. */
static bool overlaps_triangle(pp_rect box, const pp_vec *t)
{
    for (int i = 0; i < 5; i++) {
        pp_vec axis = {i == 3, i == 4};
        if (i < 3)
            axis = (pp_vec){t[i].y - t[(i + 1) % 3].y, t[(i + 1) % 3].x - t[i].x};
        double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
        for (int k = 0; k < 7; k++) {
            const pp_vec corner = {box.x + k % 2 * box.width, box.y + (k > 4) * box.height};
            const pp_vec point = k < 3 ? t[k] : corner;
            const double along = (double)axis.x * point.x + (double)axis.y * point.y;
            low[k < 3] = fmin(low[k < 3], along);
            high[k < 3] = fmax(high[k < 3], along);
        }
        if ((axis.x || axis.y) && (high[0] <= low[1] || high[1] <= low[0]))
            return false;
    }
    return true;
}

static bool is_in_rock(pp_rect box)
{
    for (int i = 0; i < triangle_count; i++)
        if (overlaps_triangle(box, triangles[i]))
            return true;
    return box.x < PP_FIX(16) || box.y < PP_FIX(16) ||
           box.x + box.width > PP_FIX(16 * (SIDE + 1)) ||
           box.y + box.height > PP_FIX(16 * (SIDE + 1));
}

static pp_vec random_vec(pp_rng *rng, int low, int high)
{
    const int mask = pp_rng_chance(rng, 50) ? -PP_ONE : -1;
    const pp_fixed x = pp_rng_range(rng, PP_FIX(low), PP_FIX(high)) & mask;
    return (pp_vec){x, pp_rng_range(rng, PP_FIX(low), PP_FIX(high)) & mask};
}

static pp_body free_body(pp_rng *rng)
{
    for (;;) {
        pp_body body = {.position = random_vec(rng, 26, 16 * SIDE)};
        body.size = random_vec(rng, 1, 18);
        const bool is_stuck = is_in_rock(pp_body_box(&body));
        assert_int_equal(pp_touches_solid(&map, pp_body_box(&body)), is_stuck);
        if (!is_stuck)
            return body;
    }
}

STAGE_TEST(at_any_speed_no_body_ends_in_a_shape_or_leaves_the_cave)
{
    pp_rng rng = pp_rng_seeded(2);
    int crushes = 0;
    for (int round = 0; round < 800; round++) {
        if (round % 20 == 0)
            load_cave(&rng);
        pp_body body = free_body(&rng);
        body.top_down = round % 3 == 0;
        body.steepest = PP_DEGREES(pp_rng_range(&rng, 0, 90));
        pp_platform platforms[2] = {{.box = {0, 0, PP_FIX(60), PP_FIX(9)}},
                                    {.box = {0, 0, PP_FIX(9), PP_FIX(60)}}};
        for (int tick = 0; tick < 40; tick++) {
            const int most = 1 << pp_rng_range(&rng, 0, 10);
            body.velocity = random_vec(&rng, -most, most);
            for (int i = 0; i < 2; i++)
                pp_move_platform(&platforms[i], random_vec(&rng, 0, 16 * SIDE));
            pp_move_body_among(&map, &body, platforms, round % 2 * 2);
            assert_false(is_in_rock(pp_body_box(&body)));
            for (int i = 0; i < round % 2 * 2; i++)
                assert_true(body.crushed ||
                            !pp_rects_overlap(pp_body_box(&body), platforms[i].box));
            crushes += body.crushed;
        }
    }
    assert_between(crushes, 100, 8000);
}

STAGE_TEST(a_straight_move_that_meets_nothing_has_passed_through_nothing)
{
    pp_rng rng = pp_rng_seeded(3);
    int free_moves = 0;
    for (int round = 0; round < 8000; round++) {
        if (round % 200 == 0)
            load_cave(&rng);
        pp_body body = free_body(&rng);
        body.top_down = true;
        body.velocity = random_vec(&rng, -60, 60);
        *(round % 2 ? &body.velocity.x : &body.velocity.y) = 0;
        const pp_rect box = pp_body_box(&body);
        const pp_vec v = body.velocity;
        const pp_rect swept = {box.x + pp_min(v.x, 0), box.y + pp_min(v.y, 0),
                               box.width + pp_abs(v.x), box.height + pp_abs(v.y)};
        const bool was_met = pp_move_body(&map, &body);
        assert_int_equal(was_met, is_in_rock(swept));
        free_moves += !was_met;
    }
    assert_between(free_moves, 2000, 6000);
}

STAGE_TEST(a_ray_goes_as_far_as_a_shape_and_no_further)
{
    pp_rng rng = pp_rng_seeded(4);
    for (int round = 0; round < 3000; round++) {
        if (round % 100 == 0)
            load_cave(&rng);
        const pp_vec from = free_body(&rng).position;
        const pp_vec to =
            pp_vec_add(from, pp_vec_from_angle(pp_rng_range(&rng, 0, PP_ONE), PP_FIX(400)));
        const pp_ray_hit hit = pp_cast_ray(&map, from, to);
        assert_true(hit.hit && hit.tile.solid);
        assert_true(is_in_rock((pp_rect){hit.position.x - 99, hit.position.y - 99, 198, 198}));
        for (int i = 0; i < 3 * triangle_count; i++)
            assert_false(pp_segments_meet(from, hit.position, triangles[i / 3][i % 3],
                                          triangles[i / 3][(i + 1) % 3]));
    }
}

/* ---- Ladders ---- */

static void climb(pp_body *body, int ticks, pp_fixed speed)
{
    body->climb = speed;
    while (ticks-- > 0)
        walk(body, 0);
}

STAGE_TEST(a_ladder_is_climbed_through_a_shaft_stood_on_and_come_down)
{
    load(LEGEND ".\n#H#\n.H\n.H\n===\nend\n");
    pp_body body = pp_body_at(AT(19, 57), 14, 14);
    climb(&body, 10, PP_FIX(-1.5));
    climb(&body, 30, 0);
    assert_true(body.on_ladder && !body.on_ground);
    assert_vec(body.position, AT(24, 42));
    climb(&body, 60, PP_FIX(-1.5));
    assert_true(!body.on_ladder && body.on_ground);
    assert_vec(body.position, AT(24, 9));
    climb(&body, 60, PP_FIX(1.5));
    assert_true(!body.on_ladder && body.on_ground);
    assert_vec(body.position, AT(24, 57));
}

STAGE_TEST(a_jump_lets_go_of_a_ladder_although_up_is_held)
{
    load(LEGEND "H\nH\nH\nH\n#\nend\n");
    pp_body body = pp_body_at(AT(8, 57), 10, 14);
    climb(&body, 2, -PP_ONE);
    body.on_ladder = false;
    body.velocity.y = PP_FIX(-4);
    climb(&body, 5, -PP_ONE);
    assert_false(body.on_ladder);
    climb(&body, 10, -PP_ONE);
    assert_true(body.on_ladder);
}

/* ---- Platforms ---- */

STAGE_TEST(a_platform_carries_its_rider_exactly_whichever_way_it_goes)
{
    pp_rng rng = pp_rng_seeded(5);
    map = (pp_tilemap){0};
    for (int is_one_way = 0; is_one_way < 2; is_one_way++) {
        pp_platform lifts[2] = {
            [1] = {{PP_FIX(-16), PP_FIX(-4), PP_FIX(32), PP_FIX(8)}, .one_way = is_one_way}};
        pp_body body = pp_body_at(AT(5, -11), 10, 14);
        pp_vec place = {0, 0};
        for (int tick = 0; tick < 2000; tick++) {
            const int most = 1 << pp_rng_range(&rng, 0, 7);
            place = pp_vec_add(place, random_vec(&rng, -most, most));
            pp_move_platform(&lifts[1], place);
            body.velocity.y += PP_FIX(0.25);
            pp_move_body_among(&map, &body, lifts, 2);
            assert_vec(body.position, pp_vec_add(place, AT(5, -11)));
            assert_true(body.on_ground && body.platform == 2 && !body.crushed);
        }
    }
}

STAGE_TEST(a_platform_pushes_a_body_up_a_slope_and_crushes_it_against_the_wall)
{
    load(LEGEND "....#\n../##\n#####\nend\n");
    pp_platform piston = {.box = {PP_FIX(-8), 0, PP_FIX(8), PP_FIX(32)}};
    pp_body body = pp_body_at(AT(12, 28), 8, 8);
    for (int front = 2; front <= 62; front += 2) {
        pp_move_platform(&piston, AT(front - 4, 16));
        body.velocity.y += PP_FIX(0.25);
        pp_move_body_among(&map, &body, &piston, 1);
        assert_int_equal(body.position.x, PP_FIX(pp_clamp(front + 4, 12, 60)));
        assert_int_equal(body.crushed, front > 56);
    }
}

STAGE_TEST(a_lift_crushes_its_rider_against_a_ceiling_unless_it_is_one_way)
{
    load(LEGEND "#\nend\n");
    for (int is_one_way = 0; is_one_way < 2; is_one_way++) {
        pp_platform lift = {{0, PP_FIX(40), PP_FIX(16), PP_FIX(4)}, .one_way = is_one_way};
        pp_body body = pp_body_at(AT(8, 36), 8, 8);
        for (int top = 39; top > 22; top--) {
            pp_move_platform(&lift, AT(8, top + 2));
            pp_move_body_among(&map, &body, &lift, 1);
            assert_int_equal(feet_of(&body), PP_FIX(pp_max(top, 24)));
            assert_int_equal(body.crushed, top < 24 && !is_one_way);
        }
    }
}

STAGE_TEST(a_body_between_two_platforms_that_move_together_is_not_crushed)
{
    map = (pp_tilemap){0};
    pp_platform jaws[2] = {{.box = {0, 0, PP_FIX(8), PP_FIX(8)}},
                           {.box = {PP_FIX(16), 0, PP_FIX(8), PP_FIX(8)}}};
    pp_body body = pp_body_at(AT(12, 4), 8, 8);
    for (int tick = 0; tick < 20; tick++) {
        const int x = tick * tick % 37;
        pp_move_platform(&jaws[0], AT(x + 4, 4));
        pp_move_platform(&jaws[1], AT(x + 20, 4));
        pp_move_body_among(&map, &body, jaws, 2);
        assert_vec(body.position, AT(x + 12, 4));
        assert_false(body.crushed);
    }
}

/* ---- Against each other ---- */

TEST(the_overlaps_found_are_those_that_trying_every_pair_finds)
{
    enum { MOST = 120 };
    static struct {
        char padding[12];
        pp_body body;
    } things[MOST];
    static pp_body others[MOST];
    static pp_overlap found[MOST * MOST];
    pp_rng rng = pp_rng_seeded(6);
    for (int round = 0; round < 200; round++) {
        const int count = pp_rng_range(&rng, 1, MOST), spread = 1 << pp_rng_range(&rng, 3, 14);
        for (int i = 0; i < 2 * count; i++) {
            pp_body *body = i % 2 ? &things[i / 2].body : &others[i / 2];
            body->position = random_vec(&rng, -spread, spread);
            body->size = random_vec(&rng, 0, pp_rng_chance(&rng, 5) ? 1500 : 20);
            if (pp_rng_chance(&rng, 10))
                body->size = (pp_vec){0, 0};
        }
        const bool is_self = round % 2;
        const pp_bodies a = PP_BODIES(things, body, count);
        const pp_bodies b = is_self ? a : (pp_bodies){.first = others, .count = count};
        const int listed = pp_find_overlaps(a, b, found, PP_COUNT(found));
        uint8_t times[MOST][MOST] = {{0}};
        for (int i = 0; i < listed; i++) {
            assert_true(i == 0 || found[i - 1].a <= found[i].a);
            times[found[i].a][found[i].b]++;
        }
        for (int i = 0; i < count * count; i++) {
            const int x = i / count, y = i % count;
            const pp_body *one = &things[x].body, *other = is_self ? &things[y].body : &others[y];
            assert_int_equal(times[x][y],
                             (!is_self || x < y) && (one->size.x || one->size.y) &&
                                 (other->size.x || other->size.y) &&
                                 pp_rects_overlap(pp_body_box(one), pp_body_box(other)));
        }
        assert_int_equal(pp_find_overlaps(a, b, found, listed / 2), listed / 2);
    }
}

STAGE_TEST(two_bodies_part_evenly_unless_a_wall_holds_one)
{
    load(LEGEND "#\nend\n");
    pp_body a = pp_body_at(AT(40, 8), 8, 8), b = pp_body_at(AT(44, 9), 8, 8);
    assert_int_equal(pp_separate_bodies(&map, &a, &b).x, -1);
    assert_vec(a.position, AT(38, 8));
    assert_vec(b.position, AT(46, 9));
    a.position.x = PP_FIX(24);
    b.position.x = PP_FIX(21);
    assert_int_equal(pp_separate_bodies(&map, &a, &b).x, 1);
    assert_vec(a.position, AT(28, 8));
    assert_vec(b.position, AT(20, 9));
    assert_int_equal(pp_separate_bodies(&map, &a, &b).x, 0);
}
