#include "check.h"

#include <stdlib.h>

void check_contains(const char *text, const char *part, int wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == (wanted != 0))
        return;
    print_error("%s \"%s\" in:\n%s\n", wanted ? "expected" : "did not expect", part, text);
    _fail(file, line);
}

void check_between(int64_t value, int64_t low, int64_t high, const char *file, int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%lld is not from %lld to %lld\n", (long long)value, (long long)low,
                (long long)high);
    _fail(file, line);
}

void only_under_test_all(void)
{
    if (!getenv("TEST_ALL") || !*getenv("TEST_ALL"))
        skip();
}

int times_in_text(const char *text, const char *part)
{
    int times = 0;
    for (; (text = strstr(text, part)); text++)
        times++;
    return times;
}
