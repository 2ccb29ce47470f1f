#include "watching.h"

#include "check.h"

#include <string.h>

int32_t watched_in(session *s, const char *name)
{
    session_glance(s);
    assert_true(session_wait(s));
    for (int i = 0; i < s->watches.count; i++)
        if (strcmp(s->watches.items[i].name, name) == 0)
            return s->watches.items[i].value;
    fail_msg("\"%s\" is not watched", name);
    return 0;
}
