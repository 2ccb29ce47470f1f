/* The turtle, against geometry worked by hand. */
#include "lsystem_stage.h"

#include <protoplay/random.h>

static pp_lsystem_segment last_of(const char *text)
{
    const drawing d = drawing_of(pp_format("heading 0\naxiom %s", text));
    return d.segments[d.count - 1];
}

TEST(each_command_moves_the_turtle_as_documented)
{
    static const struct {
        const char *text;
        double x, y;
    } cases[] = {
        {"F+F", 1, 1},
        {"F-F", 1, -1},
        {"F+F\nclockwise yes", 1, -1},
        {"F~+F", 1, -1},
        {"FF|F", 1, 0},
        {"~|(90)F", 0, -1},
        {"f(2.5)gG", 4.5, 0},
        {"F(2)\nstep 3", 6, 0},
        {"[+@(9)~F]+F", 0, 1},
        {"@F@(4)F\nstep-factor .5", 2.5, 0},
        {"+(30)F(2)-(60)F(-2)", 0, 2},
        {"FAB\ndraw A\nmove B", 1, 0},
        {"+/DFM\\D\ndraw-second D\nmove-second M", 1, -1},
    };
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const pp_lsystem_point end = last_of(cases[i].text).to;
        if (fabs(end.x - cases[i].x) > 1e-13 || fabs(end.y - cases[i].y) > 1e-13)
            fail_msg("%s ends at %g, %g", cases[i].text, end.x, end.y);
    }
    assert_true(drawing_of("axiom F").segments->to.y == 1);
}

TEST(segments_carry_width_colour_and_depth)
{
    const drawing d = drawing_of("width 4\nwidth-factor .5\ncolor 0 0 0\ncolor 1 1 1\ncolor 2 2 2\n"
                                 "axiom F[!'F[!(7)''F;F]'(5)F;(-2)F]F");
    static const int expected[][3] = {{4, 0, 0}, {2, 1, 1}, {7, 2, 2}, {7, 1, 2},
                                      {2, 2, 1}, {2, 2, 1}, {4, 0, 0}};
    assert_int_equal(d.count, PP_COUNT(expected));
    for (int i = 0; i < d.count; i++) {
        assert_int_equal(d.segments[i].width, expected[i][0]);
        assert_int_equal(d.segments[i].color, expected[i][1]);
        assert_int_equal(d.segments[i].depth, expected[i][2]);
    }
    assert_int_equal(d.extent.widest, 7);
    assert_int_equal(d.extent.deepest, 2);
}

static const char *polygons_of(const char *axiom)
{
    const char *all = "";
    const pp_lsystem *system = parsed(pp_format("heading 0\naxiom %s", axiom));
    pp_lsystem_walk *walk = pp_lsystem_walk_start(system, NULL, NULL, NULL);
    for (pp_lsystem_slice slice; pp_lsystem_walk_next(walk, &slice);)
        for (int i = 0; i < slice.corner_count; i++)
            all = pp_format("%s%s%d,%d", all, i ? " " : "/", (int)slice.corners[i].x,
                            (int)slice.corners[i].y);
    assert_true(pp_lsystem_walk_close(walk, NULL));
    return all;
}

TEST(polygons_take_each_step_or_only_the_marked_corners)
{
    assert_string_equal(polygons_of("f{F+f+f}{f}"), "/1,0 2,0 2,1 1,1");
    assert_string_equal(polygons_of(".{.ff.[+f.]f}"), "/0,0 2,0 2,1");
    assert_string_equal(polygons_of("{.f.{.f.+f.}+f.}"), "/1,0 2,0 2,1/0,0 1,0 1,1");
}

TEST(bounds_are_of_what_is_drawn_and_not_of_moves)
{
    const pp_lsystem_extent e = drawing_of("heading 0\naxiom ffF+F+f(9)").extent;
    assert_true(e.left == 2 && e.right == 3 && e.bottom == 0 && e.top == 1);
}

static pp_lsystem_point walk_to_the_end(const char *text, pp_lsystem_extent *extent)
{
    pp_lsystem_walk *walk = pp_lsystem_walk_start(parsed(text), NULL, NULL, NULL);
    pp_lsystem_point at = {0, 0};
    int gaps = 0;
    *extent = (pp_lsystem_extent){0};
    for (pp_lsystem_slice slice; pp_lsystem_walk_next(walk, &slice);) {
        pp_lsystem_extend(extent, &slice);
        for (int i = 0; i < slice.segment_count; at = slice.segments[i++].to)
            gaps += slice.segments[i].from.x != at.x || slice.segments[i].from.y != at.y;
    }
    assert_true(pp_lsystem_walk_close(walk, NULL));
    assert_int_equal(gaps, 0);
    return at;
}

TEST(curves_of_millions_of_segments_close_and_have_their_true_size)
{
    pp_lsystem_extent e;
    pp_lsystem_point end =
        walk_to_the_end("axiom F--F--F\nF -> F+F--F+F\nangle 60\nheading 0\ngenerations 10", &e);
    assert_int_equal(e.segments, 3 << 20);
    assert_near(hypot(end.x, end.y), 0, 1e-7);
    assert_near(e.right - e.left, 59049, 1e-7);
    assert_near(e.top - e.bottom, 59049 * 2 / sqrt(3), 1e-7);

    /* Round a heptagon 7^6 times, always turning the same way. */
    end = walk_to_the_end("axiom F+\nF -> F+F+F+F+F+F+F\nangle 360/7\ngenerations 7", &e);
    assert_near(fmax(e.right - e.left, e.top - e.bottom), 1 / (2 * sin(M_PI / 14)), 1e-6);
    assert_near(hypot(end.x, end.y), 0, 1e-6);

    /* Hilbert's curve fills a square, exactly. */
    walk_to_the_end("axiom A\nA -> +BF-AFA-FB+\nB -> -AF+BFB+FA-\ngenerations 10", &e);
    assert_true(e.right - e.left == 1023 && e.top - e.bottom == 1023);
}

static const char *random_successor(pp_rng *rng, bool is_rigid)
{
    static const char *const parts[] = {"F", "X", "+F",      "-X",    "[+X]",       "[@(.8)-F]",
                                        "f", "|", "~",       "+(17)", "@(1.00001)", "P(2)",
                                        "'", "!", "{F+F+X}", "|(40)", "\\D"};
    const char *word = "FX";
    for (int i = 0; i < 4; i++)
        word = pp_format("%s%s", word,
                         parts[pp_rng_range(rng, 0, is_rigid ? 11 : PP_COUNT(parts) - 1)]);
    return word;
}

/* Large deterministic systems reuse their last generations; a condition turns that off. */
TEST(reusing_figures_draws_the_same_as_walking_every_symbol)
{
    pp_rng rng = pp_rng_seeded(3);
    for (int round = 0; round < 30; round++) {
        char text[400];
        pp_copy_text(text, sizeof text, pp_format("F -> %s\n", random_successor(&rng, true)));
        const char *other = random_successor(&rng, round % 2);
        pp_copy_text(text, sizeof text,
                     pp_format("%sX -> %s\nP(x) -> F(x)P(x/2)\naxiom [F]X\nangle %d\nwidth 1\n"
                               "generations 8\ndraw-second D\npalette vga\nclockwise %d\n",
                               text, other, round % 3 ? 90 : 37, round % 5 == 0));
        const drawing plain = drawing_of(pp_format("%sZ : 0 -> Z", text));
        growing_text copy = {0};
        append(&copy, (const char *)plain.segments, (size_t)plain.count * sizeof *plain.segments);
        const pp_lsystem_segment *a = (const void *)copy.bytes;
        const drawing quick = drawing_of(text);
        assert_int_equal(quick.count, plain.count);
        assert_int_equal(quick.extent.polygons, plain.extent.polygons);
        const double slack = 1e-9 * hypot(plain.extent.right - plain.extent.left,
                                          plain.extent.top - plain.extent.bottom);
        for (const pp_lsystem_segment *b = quick.segments; b < quick.segments + quick.count;
             a++, b++)
            if (fabs(a->from.x - b->from.x) + fabs(a->from.y - b->from.y) > slack ||
                fabs(a->to.x - b->to.x) + fabs(a->to.y - b->to.y) > slack || a->width != b->width ||
                a->color != b->color || a->depth != b->depth)
                fail_msg("segment %d differs in\n%s", (int)(b - quick.segments), text);
        free(copy.bytes);
    }
}

TEST(a_walk_comes_back_soon_even_if_it_draws_nothing_and_can_be_dropped)
{
    pp_lsystem_walk *walk =
        pp_lsystem_walk_start(parsed("axiom XF\nX -> XX\ngenerations 28"), NULL, NULL, NULL);
    pp_lsystem_slice slice;
    assert_true(pp_lsystem_walk_next(walk, &slice));
    assert_int_equal(slice.segment_count, 0);
    assert_true(pp_lsystem_walk_close(walk, NULL));
}

TEST(a_rewound_walk_starts_afresh_even_from_inside_a_branch)
{
    static const char *const rules[] = {"F -> F[+F]F", "F -> F[+F]F : 1", "F -> F[+F]F\nA<B -> C"};
    for (int i = 0; i < PP_COUNT(rules); i++) {
        const pp_lsystem *system = parsed(pp_format("axiom [F]\ngenerations 9\n%s", rules[i]));
        pp_lsystem_walk *walk = pp_lsystem_walk_start(system, NULL, NULL, NULL);
        pp_lsystem_slice slice;
        pp_lsystem_extent extent = {0};
        assert_true(pp_lsystem_walk_next(walk, &slice));
        for (pp_lsystem_walk_rewind(walk); pp_lsystem_walk_next(walk, &slice);)
            pp_lsystem_extend(&extent, &slice);
        assert_true(pp_lsystem_walk_close(walk, NULL));
        assert_int_equal(extent.segments, 19683);
        assert_int_equal(extent.deepest, 10);
        assert_true(extent.top == 512);
    }
}

TEST(branches_and_polygons_have_limits)
{
    static const char open[] = "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[",
                      shut[] = "]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]";
    assert_contains(
        mistake_in(pp_format("axiom F\ngenerations 1000\nF -> %s%sF%s%s", open, open, shut, shut)),
        "branches would nest past the limit of 50000");
    assert_contains(mistake_in("axiom {f}\nf -> ff\ngenerations 20"), "limit of 1000000 corners");
}
