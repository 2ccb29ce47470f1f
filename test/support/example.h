/* For the tests of the example game, inside a COMPILING_TEST. */
#ifndef TEST_EXAMPLE_H
#define TEST_EXAMPLE_H

#include "check.h"
#include "packing.h"

#define EXAMPLE "sdk/examples/tin-tanks"
#define EXAMPLE_DEMO "sdk/examples/tin-tanks/data/demo.replay"

/* The desktop's report of a replay, on a copy of the example that has been built or packed. */
static inline const char *example_report(const char *replay)
{
    const outcome played = RUN(PROGRAM, "run", scratch(PACKED_GAME "/tin-tanks.so"), "--headless",
                               "--replay", replay, "--report");
    assert_status(played, 0);
    assert_string_equal(played.err, "");
    assert_contains(played.out, "frame=");
    return played.out;
}

#endif
