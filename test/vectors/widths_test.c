/* The plain loops, which unit/image_paths_test.c holds to a reference, against this processor's. */
#include "sums.h"

#include "sdk/src/vector/widths.h"
#include "support/check.h"

static void assert_plain_bits(int bytes)
{
    if (ppi_limit_vectors(bytes) != bytes)
        skip();
    for (int i = 0; i < SUMS; i++)
        if (sum_of(i, bytes) != sum_of(i, 0))
            fail_msg("sum %d differs", i);
}

TEST(vectors_of_16_bytes_give_the_plain_loops_bits) { assert_plain_bits(16); }

TEST(vectors_of_32_bytes_give_the_plain_loops_bits) { assert_plain_bits(32); }

TEST(vectors_of_64_bytes_give_the_plain_loops_bits) { assert_plain_bits(64); }
