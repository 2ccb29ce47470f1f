#include "bridges.h"

enum { HALF_DECK = 7, PLANK_GAP = 4, RAIL_HEIGHT = 3 };

static void note_bridge(void *user, const pp_crossing *bridge)
{
    (void)bridge;
    *(bool *)user = true;
}

bool bridges_exist(const pp_paths *paths)
{
    bool found = false;
    return !pp_paths_crossings_in(paths, pp_paths_bounds(paths), note_bridge, &found) || found;
}

void bridges_in(const Stage *stage, pp_rect pixels, pp_crossing_visitor *visit, void *user)
{
    if (stage->maze->has_bridges)
        pp_paths_crossings_in(stage->paths, maze_area(stage->maze, pixels), visit, user);
}

static bool is_an_end(const pp_crossing *bridge, pp_node_id node)
{
    return node == bridge->from || node == bridge->to;
}

bool bridge_carries(const Stage *stage, const pp_crossing *bridge, const Actor *actor)
{
    return (is_an_end(bridge, actor->walker.from) || is_an_end(bridge, actor->walker.to)) &&
           within(actor->at, maze_to_world(stage->maze, bridge->position), 2 * BRIDGE_REACH);
}

typedef struct {
    const Stage *stage;
    const Actor *a, *b;
    bool are_parted;
} Meeting;

static void part(void *user, const pp_crossing *bridge)
{
    Meeting *meeting = user;
    meeting->are_parted |= bridge_carries(meeting->stage, bridge, meeting->a) !=
                           bridge_carries(meeting->stage, bridge, meeting->b);
}

static bool share_a_node(const pp_walker *a, const pp_walker *b)
{
    return a->from == b->from || a->from == b->to || a->to == b->from || (a->to && a->to == b->to);
}

bool bridge_parts(const Stage *stage, const Actor *a, const Actor *b)
{
    Meeting meeting = {stage, a, b, false};
    const pp_rect near = {pp_round(a->at.x) - BRIDGE_REACH, pp_round(a->at.y) - BRIDGE_REACH,
                          2 * BRIDGE_REACH, 2 * BRIDGE_REACH};
    if (!share_a_node(&a->walker, &b->walker))
        bridges_in(stage, near, part, &meeting);
    return meeting.are_parted;
}

typedef struct {
    pp_canvas *canvas;
    pp_vec middle;
    pp_angle heading;
} Deck;

static pp_vec deck_point(const Deck *deck, int along, int across, int height)
{
    const pp_fixed x = pp_cos(deck->heading), y = pp_sin(deck->heading);
    return (pp_vec){deck->middle.x + pp_round(x * along - y * across),
                    deck->middle.y + pp_round(y * along + x * across) - height};
}

/* A board that reaches so far along and across the deck, either way from a place on it. */
static void board(const Deck *deck, pp_vec place, pp_vec reach, int height, pp_color color)
{
    const pp_vec corners[] = {deck_point(deck, place.x - reach.x, place.y - reach.y, height),
                              deck_point(deck, place.x + reach.x, place.y - reach.y, height),
                              deck_point(deck, place.x + reach.x, place.y + reach.y, height),
                              deck_point(deck, place.x - reach.x, place.y + reach.y, height)};
    pp_fill_polygon(deck->canvas, corners, PP_COUNT(corners), color);
}

/* Whoever passes beneath shows between the planks, and a node's food through a hole in them. */
void bridge_draw(pp_canvas *canvas, const Maze *maze, const pp_crossing *bridge)
{
    const Deck deck = {canvas, maze_to_pixel(maze, bridge->position), bridge->heading};
    board(&deck, (pp_vec){0, 0}, (pp_vec){BRIDGE_REACH, HALF_DECK + 2}, -2,
          pp_with_alpha(PP_BLACK, 50));
    for (int along = 2 - BRIDGE_REACH; along < BRIDGE_REACH; along += PLANK_GAP)
        if (!bridge->node || pp_abs(along) > PLANK_GAP)
            board(&deck, (pp_vec){along, 0}, (pp_vec){1, HALF_DECK}, 0, PP_SAND);
    for (int side = -HALF_DECK; side <= HALF_DECK; side += 2 * HALF_DECK) {
        for (int height = 0; height < RAIL_HEIGHT; height++)
            board(&deck, (pp_vec){0, side}, (pp_vec){BRIDGE_REACH + 1, 2}, height, PP_BLACK);
        board(&deck, (pp_vec){0, side}, (pp_vec){BRIDGE_REACH, 1}, 1, PP_BROWN);
        board(&deck, (pp_vec){0, side}, (pp_vec){BRIDGE_REACH, 1}, 2, PP_ORANGE);
    }
}
