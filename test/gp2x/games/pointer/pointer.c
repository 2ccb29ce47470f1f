/* A tool that is blue all over and logs where it is clicked. */
#include <protoplay.h>

typedef struct {
    int unused;
} State;

static void tick(State *s)
{
    (void)s;
    if (pp_pressed(PP_MOUSE1))
        pp_log("click %d %d", pp_pointer().x, pp_pointer().y);
}

static void render(const State *s, pp_canvas *canvas)
{
    (void)s;
    pp_clear(canvas, PP_RGB(0, 0, 255));
}

PP_PLUGIN(State, .id = "pointer", .title = "Pointer", .kind = PP_TOOL, .tick = tick,
          .render = render);
