/* For the tests of the example games, inside a COMPILING_TEST. */
#ifndef TEST_EXAMPLE_H
#define TEST_EXAMPLE_H

#include "check.h"
#include "packing.h"

#define EXAMPLE "sdk/examples/tin-tanks"
#define EXAMPLE_DEMO "sdk/examples/tin-tanks/data/demo.replay"
#define PLATFORMER "sdk/examples/lamplighter"
#define PLATFORMER_DEMO "sdk/examples/lamplighter/data/demo.replay"

/* The desktop's report of a replay, on a copy of an example that has been built or packed. */
#define example_report(replay) report_of_copy(PACKED_GAME "/tin-tanks.so", replay)
#define platformer_report(replay) report_of_copy(PACKED_GAME "/lamplighter.so", replay)

static inline const char *report_of_copy(const char *plugin, const char *replay)
{
    const outcome played =
        RUN(PROGRAM, "run", scratch(plugin), "--headless", "--replay", replay, "--report");
    assert_status(played, 0);
    assert_string_equal(played.err, "");
    assert_contains(played.out, "frame=");
    return played.out;
}

#endif
