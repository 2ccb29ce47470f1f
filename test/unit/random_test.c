#include "support/check.h"

#include <protoplay.h>

TEST(the_generator_is_the_published_xoshiro128_star_star)
{
    static const uint32_t published[] = {11520,      0,          5927040,    70819200,
                                         2031721883, 1637235492, 1287239034, 3734860849,
                                         3729100597, 4258142804};
    pp_rng rng = {{1, 2, 3, 4}};
    for (int i = 0; i < PP_COUNT(published); i++)
        assert_int_equal(pp_rng_next(&rng), published[i]);
}

TEST(seeds_go_through_the_published_split_mix_64)
{
    /* From 0 it gives e220a8397b1dcdaf, then 6e789e6aa1b965f4. */
    const pp_rng rng = pp_rng_seeded(0),
                 published = {{0x7b1dcdaf, 0xe220a839, 0xa1b965f4, 0x6e789e6a}};
    const pp_rng other = pp_rng_seeded(1);
    assert_memory_equal(&rng, &published, sizeof rng);
    assert_memory_not_equal(&rng, &other, sizeof rng);
}

TEST(all_zero_behaves_as_seed_zero)
{
    pp_rng zeroed = {{0}}, seeded = pp_rng_seeded(0);
    for (int i = 0; i < 10; i++)
        assert_int_equal(pp_rng_next(&zeroed), pp_rng_next(&seeded));
}

TEST(a_range_is_even_and_includes_both_ends_in_either_order)
{
    pp_rng rng = pp_rng_seeded(5);
    int counts[6] = {0};
    for (int i = 0; i < 60000; i++) {
        const int32_t value = i % 2 ? pp_rng_range(&rng, -2, 3) : pp_rng_range(&rng, 3, -2);
        assert_between(value, -2, 3);
        counts[value + 2]++;
    }
    for (int i = 0; i < 6; i++)
        assert_between(counts[i], 9600, 10400);
    assert_int_equal(pp_rng_range(&rng, INT32_MIN, INT32_MIN), INT32_MIN);
}

TEST(huge_ranges_have_no_bias)
{
    /* Scaling 32 bits to 3 * 2^30 values would give every third value twice its share. */
    pp_rng rng = pp_rng_seeded(6);
    int thirds = 0, negative = 0;
    for (int i = 0; i < 30000; i++) {
        thirds += ((int64_t)pp_rng_range(&rng, INT32_MIN, (1 << 30) - 1) - INT32_MIN) % 3 == 0;
        negative += pp_rng_range(&rng, INT32_MIN, INT32_MAX) < 0;
    }
    assert_between(thirds, 9600, 10400);
    assert_between(negative, 14600, 15400);
}

TEST(a_chance_comes_true_as_often_as_it_says)
{
    pp_rng rng = pp_rng_seeded(7);
    int hits = 0;
    for (int i = 0; i < 100000; i++) {
        assert_false(pp_rng_chance(&rng, 0));
        assert_true(pp_rng_chance(&rng, 100));
        hits += pp_rng_chance(&rng, 30);
    }
    assert_between(hits, 29400, 30600);
}
