/* The main of a test program: it runs the tests that have registered themselves, in the order of
 * their lines. An argument such as "*rewind*" picks some by name. */
#include "check.h"
#include "platform/linux/linux.h"

#include <stdlib.h>

enum { MOST_TESTS = 256 };

static registered_test registered[MOST_TESTS];
static size_t registered_count;
static CMFixtureFunction before_all, after_all;

void test_register(registered_test test)
{
    if (registered_count == MOST_TESTS)
        abort();
    size_t place = registered_count++;
    for (; place > 0 && registered[place - 1].line > test.line; place--)
        registered[place] = registered[place - 1];
    registered[place] = test;
}

void test_register_around_all(CMFixtureFunction setup, CMFixtureFunction teardown)
{
    before_all = setup;
    after_all = teardown;
}

int main(int argc, char **argv)
{
    /* A test that starts a worker starts this program. */
    if (argc == 3 && strcmp(argv[1], WORKER_ARGUMENT) == 0)
        return worker_main(argv[2]);
    if (argc == 2)
        cmocka_set_test_filter(argv[1]);
    static struct CMUnitTest tests[MOST_TESTS];
    size_t count = 0;
    for (size_t i = 0; i < registered_count; i++)
        if (registered[i].writes_demo == (getenv("WRITE_DEMO") != NULL))
            tests[count++] = registered[i].test;
    if (count == 0) {
        print_error("%s has no test to run.\n", argv[0]);
        return 1;
    }
    return _cmocka_run_group_tests("tests", tests, count, before_all, after_all) != 0;
}
