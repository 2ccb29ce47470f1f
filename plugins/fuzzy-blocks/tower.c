#include "tower.h"

enum { EASING = 8, SWAY_EASING = 32 };

/* The share of the top's sway that is lost with each pixel down, which makes the tower bend. */
#define BEND PP_FIX(0.003)

void tower_start(Tower *tower) { *tower = (Tower){.blocks = {{.x = PP_FIX(MIDDLE_X)}}}; }

/* It nears `widest_sway` and never reaches it, so more height always means more sway. */
static pp_fixed wanted_amplitude(const Tower *tower, const Settings *settings)
{
    if (tower->floors <= STEADY_FLOORS)
        return 0;
    const int64_t urge = (int64_t)(tower->floors - STEADY_FLOORS) * settings->height_sway +
                         pp_mul(tower->crookedness, settings->crooked_sway);
    return (pp_fixed)(urge * settings->widest_sway / (urge + settings->widest_sway));
}

/* Sideways too, so that a leaning tower never leaves the screen. */
static void follow_top(Tower *tower)
{
    tower->scroll_left =
        pp_approach(tower->scroll_left, 0, pp_max(tower->scroll_left / EASING, PP_ONE / 4));
    if (tower->floors <= STEADY_FLOORS)
        return;
    const pp_fixed shift = (PP_FIX(MIDDLE_X) - tower->blocks[0].x) / EASING;
    for (int i = 0; i < KEPT_BLOCKS; i++)
        tower->blocks[i].x += shift;
}

void tower_tick(Tower *tower, const Settings *settings)
{
    follow_top(tower);
    tower->sway_amplitude +=
        (wanted_amplitude(tower, settings) - tower->sway_amplitude) / SWAY_EASING;
    tower->sway_phase += pp_div(PP_ONE / PP_TICKS_PER_SECOND, settings->sway_seconds);
    tower->sway_phase %= PP_ONE;
    tower->sway = pp_mul(tower->sway_amplitude, pp_sin(tower->sway_phase));
}

void tower_add(Tower *tower, pp_fixed offset, int32_t kind)
{
    for (int i = KEPT_BLOCKS - 1; i > 0; i--)
        tower->blocks[i] = tower->blocks[i - 1];
    tower->blocks[0] = (Block){tower->blocks[1].x + offset, kind};
    tower->floors = pp_min(tower->floors + 1, MAX_FLOORS);
    if (tower->floors > UNSCROLLED_FLOORS)
        tower->scroll_left += PP_FIX(BLOCK_HEIGHT);
    /* A perfect block mends twice as much of the past as another does. */
    tower->crookedness += pp_abs(offset) - tower->crookedness / (offset == 0 ? 4 : 8);
}

pp_vec tower_place(const Tower *tower, int depth)
{
    const int top = BASE_Y - pp_min(tower->floors, UNSCROLLED_FLOORS) * BLOCK_HEIGHT;
    const int y = top + depth * BLOCK_HEIGHT - pp_round(tower->scroll_left);
    const pp_fixed share = PP_ONE - pp_max(y - TOP_Y, 0) * BEND;
    return (pp_vec){tower->blocks[depth].x + pp_mul(tower->sway, share), PP_FIX(y)};
}

int32_t tower_altitude(const Tower *tower)
{
    return pp_max(tower->floors - UNSCROLLED_FLOORS, 0) * BLOCK_HEIGHT -
           pp_round(tower->scroll_left);
}
