/* Bodies and rays, on typed rooms and against references that look at every cell of a random map.
 */
#include "tilemap_stage.h"

#include <math.h>

#define LEGEND "tileset tiles.png\ntile 1 as \"#\" solid\ntile 2 as = one-way\nlayer ground\n"

enum { SIDE = 14 };

static char grid[SIDE][SIDE + 1];
static pp_vec cell;

static void load_random_map(pp_rng *rng)
{
    static const pp_vec sizes[] = {{16, 16}, {8, 8}, {12, 7}, {3, 16}};
    cell = sizes[pp_rng_range(rng, 0, PP_COUNT(sizes) - 1)];
    const char *text = pp_format("tile-size %d %d\n" LEGEND, cell.x, cell.y);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++)
            grid[y][x] = "#=........"[pp_rng_range(rng, 0, 9)];
        text = pp_format("%s%s\n", text, grid[y]);
    }
    load(pp_format("%send\n", text));
}

static pp_rect cell_box(int x, int y)
{
    return (pp_rect){PP_FIX(x * cell.x), PP_FIX(y * cell.y), PP_FIX(cell.x), PP_FIX(cell.y)};
}

/* Half of them are whole multiples of `step`, to meet edges and corners exactly. */
static pp_vec random_vec(pp_rng *rng, int low, int high, int step)
{
    const bool is_round = pp_rng_chance(rng, 50);
    const pp_fixed x = pp_rng_range(rng, PP_FIX(low), PP_FIX(high));
    const pp_fixed y = pp_rng_range(rng, PP_FIX(low), PP_FIX(high));
    return is_round ? (pp_vec){x - x % PP_FIX(step), y - y % PP_FIX(step)} : (pp_vec){x, y};
}

/* How far a box can go along one axis: the least gap to any cell that is in its way. */
static pp_fixed room_for(pp_rect box, bool is_down, pp_fixed distance)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        const char tile = grid[i / SIDE][i % SIDE];
        const pp_rect c = cell_box(i % SIDE, i / SIDE);
        const bool is_in_line = is_down ? c.x < box.x + box.width && box.x < c.x + c.width
                                        : c.y < box.y + box.height && box.y < c.y + c.height;
        const pp_fixed ahead = is_down ? c.y - box.y - box.height : c.x - box.x - box.width;
        const pp_fixed behind = is_down ? c.y + c.height - box.y : c.x + c.width - box.x;
        if (is_in_line && ahead >= 0 && (tile == '#' || (tile == '=' && is_down)))
            distance = pp_min(distance, ahead);
        if (is_in_line && behind <= 0 && tile == '#')
            distance = pp_max(distance, behind);
    }
    return distance;
}

static bool overlaps_wall(pp_rect box)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        if (grid[i / SIDE][i % SIDE] == '#' && pp_rects_overlap(box, cell_box(i % SIDE, i / SIDE)))
            return true;
    return false;
}

static pp_body random_free_body(pp_rng *rng)
{
    for (;;) {
        pp_body body = {.position = random_vec(rng, -20, 200, 4)};
        body.size = random_vec(rng, 4, 24, 4);
        assert_int_equal(pp_touches_solid(&map, pp_body_box(&body)),
                         overlaps_wall(pp_body_box(&body)));
        if (!overlaps_wall(pp_body_box(&body)))
            return body;
    }
}

/* Straight moves of any speed, and slanting ones of under half a cell, have one right answer. */
STAGE_TEST(a_body_goes_exactly_as_far_as_there_is_room)
{
    pp_rng rng = pp_rng_seeded(4);
    int stops = 0;
    for (int round = 0; round < 30000; round++) {
        if (round % 1000 == 0)
            load_random_map(&rng);
        pp_body body = random_free_body(&rng);
        pp_vec speed = random_vec(&rng, -400, 400, 4);
        if (round % 3 == 0)
            speed = (pp_vec){speed.x / 800 * cell.x, speed.y / 800 * cell.y};
        else
            *(round % 3 == 1 ? &speed.x : &speed.y) = 0;
        pp_rect box = pp_body_box(&body);
        const pp_fixed across = room_for(box, false, speed.x);
        box.x += across;
        const pp_fixed down = room_for(box, true, speed.y);
        box.y += down;
        body.velocity = speed;
        stops += pp_move_body(&map, &body);
        assert_vec(pp_body_box(&body), box);
        assert_int_equal(body.velocity.x, across == speed.x ? speed.x : 0);
        assert_int_equal(body.hit_left, across > speed.x);
        assert_int_equal(body.hit_right, across < speed.x);
        assert_int_equal(body.hit_ceiling, down > speed.y);
        assert_int_equal(body.on_ground, speed.y >= 0 && room_for(box, true, 1) == 0);
    }
    assert_true(stops > 5000);
}

STAGE_TEST(a_fast_slanting_body_never_crosses_a_wall_or_ends_in_one)
{
    pp_rng rng = pp_rng_seeded(5);
    int free_flights = 0;
    for (int round = 0; round < 10000; round++) {
        if (round % 500 == 0)
            load_random_map(&rng);
        pp_body body = random_free_body(&rng);
        body.size = (pp_vec){PP_FIX(cell.x), PP_FIX(cell.y)};
        body.velocity = random_vec(&rng, -150, 150, 1);
        const pp_vec from = body.position, to = pp_vec_add(from, body.velocity);
        if (overlaps_wall(pp_body_box(&body)))
            continue;
        const bool was_stopped = pp_move_body(&map, &body);
        assert_false(overlaps_wall(pp_body_box(&body)));
        for (int i = 0; !was_stopped && i < SIDE * SIDE; i++)
            assert_false(grid[i / SIDE][i % SIDE] == '#' &&
                         pp_segment_meets_rect(from, to, cell_box(i % SIDE, i / SIDE)));
        if (!was_stopped)
            assert_vec(body.position, to);
        free_flights += !was_stopped;
    }
    assert_true(free_flights > 500);
}

STAGE_TEST(a_runner_catches_on_no_seam_even_if_it_was_placed_in_the_floor)
{
    load(LEGEND "########\n.......#\n###==###\nend\n");
    pp_body body = pp_body_at(AT(8, 27), 10, 16);
    for (int tick = 1; tick <= 66; tick++) {
        body.velocity = AT(1.5, 3);
        pp_move_body(&map, &body);
        assert_vec(body.position, AT(8 + 1.5 * tick, 24));
        assert_true(body.on_ground && !body.hit_right);
    }
}

STAGE_TEST(a_one_way_tile_is_jumped_through_stood_on_and_dropped_through)
{
    load(LEGEND ".\n=\n.\n#\nend\n");
    pp_body body = pp_body_at(AT(8, 44), 8, 8);
    body.velocity.y = PP_FIX(-5);
    for (int tick = 0; tick < 60; tick++) {
        body.velocity.y += PP_FIX(0.25);
        pp_move_body(&map, &body);
    }
    assert_int_equal(body.position.y, PP_FIX(12));
    body.drops_through = true;
    body.velocity.y = PP_FIX(1000);
    pp_move_body(&map, &body);
    assert_int_equal(body.position.y, PP_FIX(44));
}

static pp_vec after_walking_at_a_doorway(int y, int slip)
{
    pp_body body = pp_body_at(AT(8, y), 12, 12);
    body.corner_slip = PP_FIX(slip);
    for (int tick = 0; tick < 40; tick++) {
        body.velocity = AT(1, 0);
        pp_move_body(&map, &body);
    }
    return body.position;
}

STAGE_TEST(corner_slip_steers_into_a_doorway_that_is_nearly_met)
{
    load(LEGEND ".#\n..\n.#\nend\n");
    assert_vec(after_walking_at_a_doorway(19, 0), AT(10, 19));
    assert_vec(after_walking_at_a_doorway(19, 4), AT(45, 22));
    assert_vec(after_walking_at_a_doorway(30, 4), AT(44, 26));
    assert_vec(after_walking_at_a_doorway(31, 4), AT(10, 31));
}

STAGE_TEST(the_largest_numbers_do_not_wrap)
{
    load(LEGEND "#\nend\n");
    pp_body body = {
        {INT32_MAX, INT32_MIN}, {INT32_MAX, -1}, {INT32_MAX, INT32_MIN}, .corner_slip = 1};
    pp_move_body(&map, &body);
    assert_vec(body.position, AT(32000, -32000));
    const pp_ray_hit hit =
        pp_cast_ray(&map, (pp_vec){INT32_MIN, INT32_MIN}, (pp_vec){INT32_MAX, INT32_MAX});
    assert_true(hit.hit && pp_vec_length(hit.position) < 4);
}

/* The part of the way at which a line enters a cell grown by `margin`, or 2 if it does not. */
static double entry_into(pp_rect c, pp_vec from, pp_vec to, double margin)
{
    const double starts[] = {from.x, from.y}, moves[] = {to.x - from.x, to.y - from.y};
    const double lows[] = {c.x - margin, c.y - margin};
    const double highs[] = {c.x + c.width + margin, c.y + c.height + margin};
    double enters = 0, leaves = 1;
    for (int axis = 0; axis < 2; axis++) {
        const double a = (lows[axis] - starts[axis]) / moves[axis];
        const double b = (highs[axis] - starts[axis]) / moves[axis];
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters <= leaves ? enters : 2;
}

static double first_entry(pp_vec from, pp_vec to, double margin)
{
    double first = 2;
    for (int i = 0; i < SIDE * SIDE; i++) {
        pp_rect c = cell_box(i % SIDE, i / SIDE);
        const char tile = grid[i / SIDE][i % SIDE];
        if (tile == '#')
            first = fmin(first, entry_into(c, from, to, margin));
        const double part = (c.y - from.y) / (double)(to.y - from.y),
                     x = from.x + part * (to.x - from.x);
        if (tile == '=' && from.y < c.y && to.y >= c.y && x > c.x - margin &&
            x < c.x + c.width + margin)
            first = fmin(first, part);
    }
    return first;
}

/* A line along an edge or through a corner may or may not hit, so the answer must lie between
 * those for cells that are a hair larger and a hair smaller. */
STAGE_TEST(a_ray_stops_where_the_reference_does)
{
    pp_rng rng = pp_rng_seeded(6);
    int hits = 0;
    for (int round = 0; round < 20000; round++) {
        if (round % 1000 == 0)
            load_random_map(&rng);
        const pp_vec from = random_vec(&rng, -30, 220, 8), to = random_vec(&rng, -30, 220, 8);
        const pp_ray_hit hit = pp_cast_ray(&map, from, to);
        const double earliest = first_entry(from, to, 0.5), latest = first_entry(from, to, -0.5);
        const double length = (double)pp_distance(from, to),
                     gone = (double)pp_distance(from, hit.position);
        hits += hit.hit;
        assert_true(hit.hit ? earliest <= 1 : latest > 1);
        assert_true(gone <= fmin(latest, 1) * length + 4 && gone >= fmin(earliest, 1) * length - 4);
        assert_true(pp_segment_meets_circle(from, to, hit.position, 4));
        assert_int_equal(hit.tile.solid || hit.tile.one_way, hit.hit);
        if (hit.normal.x || hit.normal.y) {
            assert_vec(pp_cell_at(&map, hit.position), pp_vec_add(hit.tile.cell, hit.normal));
            assert_false(overlaps_wall((pp_rect){hit.position.x, hit.position.y, 1, 1}));
        }
    }
    assert_between(hits, 5000, 15000);
}

STAGE_TEST(a_ray_does_not_slip_between_tiles_that_meet_at_a_corner)
{
    load(LEGEND ".#.\n#.#\n.#.\nend\n");
    for (int corner = 0; corner < 4; corner++) {
        const pp_vec outside = AT(8 + corner % 2 * 32, 8 + corner / 2 * 32);
        assert_true(pp_cast_ray(&map, AT(24, 24), outside).hit);
        assert_true(pp_cast_ray(&map, outside, AT(24, 24)).hit);
    }
}

STAGE_TEST(what_sees_is_seen)
{
    pp_rng rng = pp_rng_seeded(7);
    int seen = 0;
    for (int round = 0; round < 30000; round++) {
        if (round % 1000 == 0) {
            load_random_map(&rng);
            for (int i = 0; i < SIDE * SIDE; i++) /* a one-way tile is meant to differ */
                if (grid[i / SIDE][i % SIDE] == '=')
                    pp_set_tile(&map, 0, (pp_vec){i % SIDE, i / SIDE}, 0);
        }
        /* The corners and middles of cells, between which many a line meets a corner. */
        pp_vec ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].x = pp_rng_range(&rng, -2, SIDE) * cell.x * PP_HALF;
            ends[i].y = pp_rng_range(&rng, -2, SIDE) * cell.y * PP_HALF;
            if (pp_rng_chance(&rng, 20))
                ends[i] = random_vec(&rng, -30, 120, 1);
        }
        const bool is_blocked = pp_cast_ray(&map, ends[0], ends[1]).hit;
        assert_int_equal(pp_cast_ray(&map, ends[1], ends[0]).hit, is_blocked);
        seen += !is_blocked;
    }
    assert_between(seen, 10000, 25000);
}

STAGE_TEST(a_ray_grazes_each_corner_of_a_lone_tile)
{
    load(LEGEND "...\n.#.\n...\nend\n");
    const pp_vec sides[] = {AT(24, 8), AT(40, 24), AT(24, 40), AT(8, 24)};
    for (int i = 0; i < 4; i++) {
        assert_false(pp_cast_ray(&map, sides[i], sides[(i + 1) % 4]).hit);
        assert_false(pp_cast_ray(&map, sides[(i + 1) % 4], sides[i]).hit);
        assert_true(pp_cast_ray(&map, sides[i], sides[(i + 2) % 4]).hit);
    }
}

STAGE_TEST(a_low_tile_stops_a_body_from_every_side_and_no_ray)
{
    load("tileset tiles.png\ntile 3 as ~ low\nlayer ground\n...\n.~.\n...\nend\n");
    static const pp_vec ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (const pp_vec *way = ways; way < ways + PP_COUNT(ways); way++) {
        pp_body body = pp_body_at(AT(24 - 16 * way->x, 24 - 16 * way->y), 8, 8);
        body.velocity = AT(32 * way->x, 32 * way->y);
        assert_false(
            pp_cast_ray(&map, body.position, pp_vec_add(body.position, body.velocity)).hit);
        assert_true(pp_move_body(&map, &body));
        assert_vec(body.position, AT(24 - 12 * way->x, 24 - 12 * way->y));
    }
    assert_false(pp_cast_ray(&map, AT(24, 24), AT(0, 0)).hit);
    assert_true(pp_touches_solid(&map, (pp_rect){PP_FIX(24), PP_FIX(24), 0, 0}));
}
