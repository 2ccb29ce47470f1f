/* Switching as on the desktop, where each plugin is a .so in a worker. */
#include "switching.h"

#include "platform/desktop.h"
#include "support/check.h"
#include "support/process.h"

#include <stdlib.h>

TEST(switching_between_workers_leaks_nothing)
{
    setenv("PROTOPLAY_PLUGINS", TEST_OUT "plugins", 1);
    assert_switches_leak_nothing(18);
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], WORKER_ARGUMENT) == 0)
        return worker_main(argv[2]);
    const struct CMUnitTest tests[] = {SCRATCH_TEST(switching_between_workers_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
