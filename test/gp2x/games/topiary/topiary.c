/* A game that shows L-systems as it has baked them. */
#include "garden.h"

typedef struct {
    int unused;
} State;

static void render(const State *s, pp_canvas *canvas)
{
    (void)s;
    draw_garden(canvas, pp_get_lsystem_sprite);
}

PP_PLUGIN(State, .id = "topiary", .title = "Topiary", .render = render);
