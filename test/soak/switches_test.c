/* Switching as on the desktop, where each plugin is a .so in a worker. */
#include "switching.h"

#include "support/check.h"
#include "support/process.h"

#include <stdlib.h>

SCRATCH_TEST(switching_between_workers_leaks_nothing)
{
    setenv("PROTOPLAY_PLUGINS", TEST_OUT "plugins", 1);
    assert_switches_leak_nothing(18);
}
