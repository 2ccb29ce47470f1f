#include "rules.h"

#include <protoplay.h>

typedef struct {
    int x;
} State;

static void init(State *s)
{
    (void)s;
    pp_log("%s", pp_get_text("name.txt", NULL));
}

static void tick(State *s)
{
    s->x = step(s->x);
    pp_watch("x", s->x);
    pp_watch("joined", path_join());
}

PP_PLUGIN(State, .id = "twin-one", .init = init, .tick = tick);
