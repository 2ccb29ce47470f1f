/* cmocka with the headers that it needs first, and the assertions that it lacks. */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Opens a test, which registers itself: TEST(deleting_a_hub_keeps_the_other_edges) { ... } */
#define TEST(name) TEST_WITH(name, NULL, NULL)
#define TEST_WITH(name, setup, teardown) REGISTERED(name, setup, teardown, false)

/* Writes a game's replays into the project. With WRITE_DEMO=1 these run, in place of the tests. */
#define DEMO_WRITER(name) REGISTERED(name, NULL, NULL, true)

/* At most once in a program. Either may be NULL. */
#define AROUND_ALL_TESTS(setup, teardown)                                                          \
    __attribute__((constructor)) static void register_around_all(void)                             \
    {                                                                                              \
        test_register_around_all(setup, teardown);                                                 \
    }

#define REGISTERED(name, setup, teardown, writes_demo)                                             \
    static void name(void **unused);                                                               \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register((registered_test){cmocka_unit_test_setup_teardown(name, setup, teardown),    \
                                        __LINE__, writes_demo});                                   \
    }                                                                                              \
    static void name(void **unused __attribute__((unused)))

typedef struct registered_test {
    struct CMUnitTest test;
    int line;
    bool writes_demo;
} registered_test;

void test_register(registered_test test);
void test_register_around_all(CMFixtureFunction setup, CMFixtureFunction teardown);

#define assert_contains(text, part) check_contains(text, part, 1, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, 0, __FILE__, __LINE__)

/* Unlike cmocka's assert_in_range, this one is signed. */
#define assert_between(value, low, high) check_between(value, low, high, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, int wanted, const char *file, int line);
void check_between(int64_t value, int64_t low, int64_t high, const char *file, int line);

/* Skips the rest of a test under `make test`: it builds for another machine, or needs its tools. */
void only_under_test_all(void);

/* How often `part` stands in `text`. */
int times_in_text(const char *text, const char *part);

#endif
