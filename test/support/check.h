/* cmocka with the headers that it needs first, and the assertions that it lacks. */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Opens a test: TEST(deleting_a_hub_keeps_the_other_edges) { ... } */
#define TEST(name) static void name(void **unused __attribute__((unused)))

#define assert_contains(text, part) check_contains(text, part, 1, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, 0, __FILE__, __LINE__)

/* Unlike cmocka's assert_in_range, this one is signed. */
#define assert_between(value, low, high) check_between(value, low, high, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, int wanted, const char *file, int line);
void check_between(int64_t value, int64_t low, int64_t high, const char *file, int line);

/* How often `part` stands in `text`. */
int times_in_text(const char *text, const char *part);

#endif
