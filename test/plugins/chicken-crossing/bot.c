#include "bot.h"

#include <string.h>

typedef struct {
    const Settings *settings;
    Route *route;
    bool greedy;
    /* The traffic ignores the chicken, so a place and a time need trying only once. Each byte has a
     * bit for each set of eaten corn. */
    uint8_t tried[BOT_MAX_STEPS + 1][LANES + 2][ROAD_WIDTH / HOP_WIDTH];
} Search;

pp_buttons bot_buttons(const Route *route, int tick)
{
    const int step = tick / BOT_STEP_TICKS;
    if (step >= route->count || route->steps[step] == BOT_WAIT || tick % BOT_STEP_TICKS != 0)
        return (pp_buttons){0};
    return tap(route->steps[step]);
}

static int hops_on_an_empty_road(const Game *game, bool greedy)
{
    pp_vec at = game->chicken.at;
    int hops = 0;
    for (const Corn *corn = game->corn; greedy && corn < game->corn + CORN_COUNT; corn++) {
        if (corn->eaten)
            continue;
        hops += pp_abs(corn->at.x - at.x) / HOP_WIDTH + pp_abs(corn->at.y - at.y) / LANE_HEIGHT;
        at = corn->at;
    }
    return hops + (at.y - traffic_lane_y(HOME_ROW)) / LANE_HEIGHT;
}

static bool first_try(Search *search, const Game *game, int step)
{
    int eaten = 0;
    for (int i = 0; search->greedy && i < CORN_COUNT; i++)
        eaten |= game->corn[i].eaten << i;
    uint8_t *tried = &search->tried[step][game->chicken.row + 1][game->chicken.at.x / HOP_WIDTH];
    const bool first = !(*tried >> eaten & 1);
    *tried |= (uint8_t)(1 << eaten);
    return first;
}

static bool explore(Search *search, const Game *game, int step)
{
    static const int choices[] = {PP_UP, BOT_WAIT, PP_LEFT, PP_RIGHT, PP_DOWN};
    const int hops = hops_on_an_empty_road(game, search->greedy);
    if (game->phase != PHASE_CROSSING)
        return game->phase == PHASE_CHEERING && hops == 0;
    if (step + hops > search->route->count || !first_try(search, game, step))
        return false;
    for (int i = 0; i < PP_COUNT(choices); i++) {
        Game next = *game;
        search->route->steps[step] = choices[i];
        for (int tick = 0; tick < BOT_STEP_TICKS && next.phase == PHASE_CROSSING; tick++)
            rules_tick(&next, search->settings,
                       bot_buttons(search->route, step * BOT_STEP_TICKS + tick));
        if (explore(search, &next, step + 1))
            return true;
    }
    return false;
}

bool bot_plan(Route *route, const Game *game, const Settings *settings, bool greedy)
{
    Search search = {.settings = settings, .route = route, .greedy = greedy};
    for (route->count = 1; route->count <= BOT_MAX_STEPS; route->count++) {
        memset(search.tried, 0, sizeof search.tried);
        if (explore(&search, game, 0))
            return true;
    }
    return false;
}
