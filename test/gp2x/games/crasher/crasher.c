/* Each button goes wrong in its own way. Until then it stores a score in every tick. */
#include <protoplay.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int zero;
} State;

static int recurse(int depth)
{
    volatile char ballast[1000] = {1};
    return depth == -1 ? 0 : recurse(depth + 1) + ballast[depth % 1000];
}

static void tick(State *s)
{
    static int *volatile nowhere;
    pp_submit_score(pp_ticks() + 1);
    if (pp_held(PP_B) || pp_held(PP_X) || pp_held(PP_Y) || pp_held(PP_RIGHT))
        fprintf(stderr, "[%d]\n", pp_ticks());
    PP_ASSERT(!pp_held(PP_B));
    if (pp_held(PP_X))
        *nowhere = 1; /* NOLINT(clang-analyzer-core.NullDereference) */
    if (pp_held(PP_Y))
        s->zero = recurse(s->zero);
    if (pp_held(PP_L))
        s->zero = pp_ticks() / s->zero;
    if (pp_held(PP_R))
        abort();
    if (pp_held(PP_LEFT))
        __builtin_trap();
    if (pp_held(PP_RIGHT))
        exit(7);
}

PP_PLUGIN(State, .id = "crasher", .title = "Crasher", .tick = tick);
