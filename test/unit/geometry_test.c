#include "support/check.h"

#include <math.h>
#include <protoplay.h>

enum { TRIALS = 100000 };

__extension__ typedef __int128 wide;

static pp_rng rng;
static int32_t spacing;

/* Each trial takes its numbers from anywhere, or from a coarse grid, where shapes often touch
 * exactly. The widest grid spans the whole range. */
static void start_trial(int trial)
{
    static const int32_t spacings[] = {0, 1, PP_ONE + 1, INT32_MAX / 5};
    spacing = spacings[trial % PP_COUNT(spacings)];
}

static int32_t any_number(void)
{
    if (spacing)
        return pp_rng_range(&rng, -5, 5) * spacing;
    if (pp_rng_chance(&rng, 15))
        return pp_rng_chance(&rng, 50) ? INT32_MIN : INT32_MAX;
    return (int32_t)pp_rng_next(&rng);
}

static pp_vec any_point(void)
{
    const int32_t x = any_number();
    return (pp_vec){x, any_number()};
}

static int32_t any_size(void)
{
    return pp_rng_chance(&rng, 10) ? any_number() : pp_abs(any_number());
}

static pp_rect any_rect(void)
{
    const pp_vec corner = any_point();
    const int32_t width = any_size();
    return (pp_rect){corner.x, corner.y, width, any_size()};
}

static wide least(wide a, wide b) { return a < b ? a : b; }
static wide most(wide a, wide b) { return a > b ? a : b; }
static wide squares(wide x, wide y) { return x * x + y * y; }
static wide squared_distance(pp_vec a, pp_vec b)
{
    return squares((wide)a.x - b.x, (wide)a.y - b.y);
}

static void assert_near(int32_t value, double exact, double tolerance)
{
    assert_true(fabs(value - fmin(fmax(exact, INT32_MIN), INT32_MAX)) <= tolerance);
}

TEST(sums_and_products_saturate_or_have_room)
{
    for (int i = 0; i < TRIALS; i++) {
        start_trial(i);
        const pp_vec a = any_point(), b = any_point();
        assert_near(pp_vec_add(a, b).x, (double)a.x + b.x, 0);
        assert_near(pp_vec_sub(a, b).y, (double)a.y - b.y, 0);
        assert_near(pp_vec_scale(a, b.x).y, (double)a.y * b.x / PP_ONE, 1);
        assert_int_equal(pp_vec_dot(a, b), (int64_t)(((wide)a.x * b.x + (wide)a.y * b.y) >> 16));
    }
    const pp_vec corner = {INT32_MIN, INT32_MIN};
    assert_int_equal(pp_vec_dot(corner, corner), INT64_C(1) << 47);
}

TEST(distances_are_exact_roots_rounded_down)
{
    for (int i = 0; i < TRIALS; i++) {
        start_trial(i);
        const pp_vec a = any_point(), b = any_point();
        const wide root = pp_distance(a, b), length = pp_vec_length(a);
        assert_true(root * root <= squared_distance(a, b));
        assert_true((root + 1) * (root + 1) > squared_distance(a, b));
        assert_true(length * length <= squares(a.x, a.y));
        assert_true((length + 1) * (length + 1) > squares(a.x, a.y));
    }
}

TEST(directions_agree_with_libm)
{
    for (int i = 0; i < TRIALS; i++) {
        start_trial(i);
        const pp_vec v = any_point();
        const int32_t length = any_number(), angle = (int32_t)pp_rng_next(&rng);
        const double size = hypot(v.x, v.y), turn = angle % PP_ONE * 2 * M_PI / PP_ONE;
        const double scale = size > 0 ? length / size : 0,
                     slack = 0.501 + fabs((double)length) / 1e9;
        assert_near(pp_vec_with_length(v, length).x, v.x * scale, slack);
        assert_near(pp_vec_with_length(v, length).y, v.y * scale, slack);
        assert_near(pp_vec_rotate(v, angle).x, v.x * cos(turn) - v.y * sin(turn),
                    0.5 + size / 40000);
        assert_near(pp_vec_rotate(v, angle).y, v.x * sin(turn) + v.y * cos(turn),
                    0.5 + size / 40000);
    }
    assert_int_equal(pp_vec_from_angle(PP_DEGREES(90), 10).y, 10);
    assert_int_equal(pp_vec_from_angle(PP_DEGREES(60), 100).x, 50);
}

TEST(rectangles_share_what_wide_arithmetic_says)
{
    for (int i = 0; i < TRIALS; i++) {
        start_trial(i);
        const pp_rect a = any_rect(), b = any_rect();
        const wide x = most(a.x, b.x), width = least((wide)a.x + a.width, (wide)b.x + b.width) - x;
        const wide y = most(a.y, b.y),
                   height = least((wide)a.y + a.height, (wide)b.y + b.height) - y;
        const bool overlap = width > 0 && height > 0;
        const pp_rect shared = pp_rect_intersection(a, b);
        const pp_rect exact = overlap ? (pp_rect){x, y, width, height} : (pp_rect){0};
        assert_int_equal(pp_rects_overlap(a, b), overlap);
        assert_memory_equal(&shared, &exact, sizeof exact);
        assert_int_equal(pp_point_in_rect((pp_vec){b.x, b.y}, a),
                         b.x >= a.x && b.x < (wide)a.x + a.width && b.y >= a.y &&
                             b.y < (wide)a.y + a.height);
    }
}

TEST(circles_that_merely_touch_do_not_overlap)
{
    for (int i = 0; i < TRIALS; i++) {
        start_trial(i);
        const pp_vec a = any_point(), b = any_point();
        const int32_t r = any_size(), s = any_size();
        const pp_rect box = any_rect();
        const wide gap_x = most(0, most((wide)box.x - a.x, (wide)a.x - box.x - box.width));
        const wide gap_y = most(0, most((wide)box.y - a.y, (wide)a.y - box.y - box.height));
        assert_int_equal(pp_point_in_circle(b, a, r),
                         r > 0 && squared_distance(a, b) < squares(r, 0));
        assert_int_equal(pp_circles_overlap(a, r, b, s),
                         r > 0 && s > 0 && squared_distance(a, b) < squares((wide)r + s, 0));
        assert_int_equal(pp_circle_overlaps_rect(a, r, box),
                         r > 0 && box.width > 0 && box.height > 0 &&
                             squares(gap_x, gap_y) < squares(r, 0));
    }
}

static bool lies_on(pp_vec p, pp_vec from, pp_vec to)
{
    const wide ax = (wide)from.x - p.x, ay = (wide)from.y - p.y;
    const wide bx = (wide)to.x - p.x, by = (wide)to.y - p.y;
    return ax * by == ay * bx && ax * bx + ay * by <= 0;
}

/* Solves a + t (b - a) = c + u (d - c) by Cramer's rule. */
static bool plain_segments_meet(pp_vec a, pp_vec b, pp_vec c, pp_vec d)
{
    const wide rx = (wide)b.x - a.x, ry = (wide)b.y - a.y, sx = (wide)d.x - c.x,
               sy = (wide)d.y - c.y;
    const wide qx = (wide)c.x - a.x, qy = (wide)c.y - a.y, whole = rx * sy - ry * sx;
    if (whole == 0)
        return lies_on(a, c, d) || lies_on(b, c, d) || lies_on(c, a, b) || lies_on(d, a, b);
    const wide t = qx * sy - qy * sx, u = qx * ry - qy * rx;
    return least(t, u) >= least(0, whole) && most(t, u) <= most(0, whole);
}

static bool plain_segment_meets_rect(pp_vec a, pp_vec b, pp_rect box)
{
    const int32_t right = least((wide)box.x + box.width, INT32_MAX);
    const int32_t bottom = least((wide)box.y + box.height, INT32_MAX);
    const pp_vec corners[] = {{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}};
    bool meets = a.x >= box.x && a.x <= right && a.y >= box.y && a.y <= bottom;
    for (int i = 0; i < 4; i++)
        meets = meets || plain_segments_meet(a, b, corners[i], corners[(i + 1) % 4]);
    return meets && box.width > 0 && box.height > 0;
}

TEST(segments_meet_segments_and_rectangles_when_they_touch)
{
    for (int i = 0; i < TRIALS; i++) {
        start_trial(i);
        const pp_vec a = any_point(), b = any_point(), c = any_point(), d = any_point();
        const pp_rect box = any_rect();
        assert_int_equal(pp_segments_meet(a, b, c, d), plain_segments_meet(a, b, c, d));
        assert_int_equal(pp_segment_meets_rect(a, b, box), plain_segment_meets_rect(a, b, box));
    }
}

TEST(a_segment_meets_a_circle_from_the_radius_of_its_nearest_point)
{
    for (int i = 0; i < TRIALS; i++) {
        start_trial(i);
        const pp_vec a = any_point(), b = any_point(), c = any_point();
        const double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
        const double cx = (double)c.x - a.x, cy = (double)c.y - a.y;
        const double t = fmin(fmax((cx * dx + cy * dy) / fmax(dx * dx + dy * dy, 1), 0), 1);
        const double gap = hypot(t * dx - cx, t * dy - cy);
        assert_false(pp_segment_meets_circle(a, b, c, (int32_t)fmin(gap - 0.001, INT32_MAX)));
        if (gap < INT32_MAX - 2)
            assert_true(pp_segment_meets_circle(a, b, c, (int32_t)(gap + 1.001)));
    }
    /* The line 3x + 4y = 0 is just 5 units from (3, 4). */
    const int32_t unit = INT32_MAX / 5;
    const pp_vec from = {-4 * unit, 3 * unit}, to = {4 * unit, -3 * unit},
                 center = {3 * unit, 4 * unit};
    assert_true(pp_segment_meets_circle(from, to, center, 5 * unit));
    assert_false(pp_segment_meets_circle(from, to, center, 5 * unit - 1));
}
