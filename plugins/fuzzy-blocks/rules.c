#include "rules.h"

enum { SHORTEST_ROPE = 33, CRANE_PLAY = 30, CRANE_EASING = 16 };

#define WIDEST_LEAN PP_DEGREES(42)
#define LEAN_REACH PP_FIX(38.8) /* ROPE_LENGTH times the sine of that */
#define RELEASE_SPEED PP_ONE

static void enter(Game *game, Phase phase)
{
    game->phase = (int32_t)phase;
    game->phase_ticks = 0;
}

/* ---- The crane ---- */

static pp_fixed ramp_at(Ramp ramp, const Settings *settings, int32_t floors)
{
    const int32_t span = settings->hard_floors - settings->easy_floors;
    const int32_t climbed = pp_clamp(floors - settings->easy_floors, 0, span);
    return pp_lerp(ramp.easy, ramp.hard, climbed * PP_ONE / span);
}

/* The trolley runs in step with the rope, to make up the reach that a short rope lacks. */
static void swing(Crane *crane, const Tower *tower, const Settings *settings)
{
    const pp_fixed seconds = ramp_at(settings->swing_seconds, settings, tower->floors);
    const pp_fixed reach = ramp_at(settings->swing_reach, settings, tower->floors);
    const pp_fixed middle =
        pp_clamp(tower->blocks[0].x, PP_FIX(MIDDLE_X - CRANE_PLAY), PP_FIX(MIDDLE_X + CRANE_PLAY));
    crane->phase = (crane->phase + pp_div(PP_ONE / PP_TICKS_PER_SECOND, seconds)) % PP_ONE;
    crane->middle += (middle - crane->middle) / CRANE_EASING;
    crane->reach += (reach - crane->reach) / CRANE_EASING;
    const pp_fixed out = pp_sin(crane->phase);
    crane->lean = pp_mul(WIDEST_LEAN, out);
    crane->trolley_x = crane->middle + pp_mul(crane->reach - LEAN_REACH, out);
}

pp_vec rules_on_rope(const Crane *crane, int length)
{
    return (pp_vec){crane->trolley_x + length * pp_sin(crane->lean),
                    PP_FIX(JIB_Y) + length * pp_cos(crane->lean)};
}

pp_angle rules_tilt(const Crane *crane) { return -crane->lean / 2; }

int rules_rope_length(const Game *game)
{
    const int ticks = pp_min(game->phase_ticks, LOADING_TICKS);
    switch (game->phase) {
    case PHASE_TITLE:
    case PHASE_SWINGING: return ROPE_LENGTH;
    case PHASE_LOADING:
        return pp_lerp(SHORTEST_ROPE, ROPE_LENGTH,
                       pp_ease(PP_EASE_BACK, ticks * PP_ONE / LOADING_TICKS));
    case PHASE_FALLING: return pp_max(ROPE_LENGTH - 4 * ticks, SHORTEST_ROPE);
    default: return SHORTEST_ROPE;
    }
}

static void hang(Game *game)
{
    game->load.at = rules_on_rope(&game->crane, rules_rope_length(game));
    game->load.angle = rules_tilt(&game->crane);
}

/* Never the same kind twice running. */
static void load_next(Game *game)
{
    const int32_t kind =
        (game->load.kind + pp_rng_range(&game->rng, 1, PLAIN_KINDS - 1)) % PLAIN_KINDS;
    game->load = (Load){.kind = (game->tower.floors + 1) % KING_EVERY == 0 ? KING : kind};
    game->news.what |= NEWS_LOADED;
    enter(game, PHASE_LOADING);
    hang(game);
}

/* ---- The drop ---- */

static void move_load(Load *load, pp_fixed gravity)
{
    load->velocity.y += gravity;
    load->at = pp_vec_add(load->at, load->velocity);
    load->angle += load->spin;
}

static void score_floor(Game *game, const Settings *settings)
{
    const int64_t points =
        settings->floor_points + (int64_t)game->streak * settings->perfect_points;
    game->news.points = pp_saturate(game->load.kind == KING ? 2 * points : points);
    game->score = pp_saturate((int64_t)game->score + game->news.points);
}

static void land(Game *game, const Settings *settings, pp_fixed offset)
{
    const bool perfect = pp_abs(offset) <= settings->perfect_gap;
    const Zone *next_zone = settings_zone_above(settings, game->tower.floors);
    tower_add(&game->tower, perfect ? 0 : offset, game->load.kind);
    game->streak = perfect ? pp_min(game->streak + 1, MAX_FLOORS) : 0;
    game->longest_streak = pp_max(game->longest_streak, game->streak);
    score_floor(game, settings);
    game->news.what |= NEWS_LANDED;
    if (perfect)
        game->news.what |= NEWS_PERFECT;
    else if (pp_abs(offset) > settings->widest_gap * 3 / 4)
        game->news.what |= NEWS_NARROW;
    if (next_zone && next_zone->floor == game->tower.floors)
        game->news.what |= NEWS_ZONE;
    load_next(game);
}

static void lose(Game *game, pp_fixed offset, pp_fixed resting_y)
{
    const int side = pp_sign(offset);
    Load *load = &game->load;
    game->lives--;
    game->streak = 0;
    game->news.what |= NEWS_LOST;
    load->spin = side * PP_DEGREES(3);
    if (pp_abs(offset) < PP_FIX(BLOCK_WIDTH)) {
        game->news.what |= NEWS_CLIPPED;
        load->at.y = resting_y;
        load->velocity = (pp_vec){side * PP_FIX(1.5), PP_FIX(-2.6)};
        load->spin = side * PP_DEGREES(8);
    }
    enter(game, PHASE_TUMBLING);
}

static void fall(Game *game, const Settings *settings)
{
    const pp_vec top = tower_place(&game->tower, 0);
    const pp_fixed resting_y = top.y - PP_FIX(BLOCK_HEIGHT / 2);
    move_load(&game->load, settings->gravity);
    game->load.angle = game->load.angle * 3 / 4;
    if (game->load.at.y < resting_y)
        return;
    game->news.offset = game->load.at.x - top.x;
    if (pp_abs(game->news.offset) <= pp_min(settings->widest_gap, PP_FIX(BLOCK_WIDTH)))
        land(game, settings, game->news.offset);
    else
        lose(game, game->news.offset, resting_y);
}

static void tumble(Game *game)
{
    move_load(&game->load, PP_FIX(0.22));
    if (game->phase_ticks < TUMBLE_TICKS)
        return;
    if (game->lives > 0) {
        load_next(game);
    } else {
        game->news.what |= NEWS_OVER;
        enter(game, PHASE_OVER);
    }
}

/* ---- The whole game ---- */

static void reset(Game *game, const Settings *settings)
{
    *game = (Game){.lives = LIVES,
                   .crane = {.phase = PP_DEGREES(225),
                             .middle = PP_FIX(MIDDLE_X),
                             .reach = settings->swing_reach.easy},
                   .rng = game->rng};
    tower_start(&game->tower);
    swing(&game->crane, &game->tower, settings);
}

void rules_start(Game *game, const Settings *settings, uint32_t seed)
{
    game->rng = pp_rng_seeded(seed);
    reset(game, settings);
    hang(game);
}

static void begin(Game *game, const Settings *settings)
{
    reset(game, settings);
    load_next(game);
    game->news.what |= NEWS_STARTED;
}

void rules_tick(Game *game, const Settings *settings, bool pressed)
{
    game->news = (News){0};
    game->phase_ticks = pp_saturate((int64_t)game->phase_ticks + 1);
    tower_tick(&game->tower, settings);
    swing(&game->crane, &game->tower, settings);
    switch (game->phase) {
    case PHASE_TITLE:
        hang(game);
        if (pressed)
            begin(game, settings);
        break;
    case PHASE_LOADING:
        hang(game);
        if (game->phase_ticks == LOADING_TICKS)
            enter(game, PHASE_SWINGING);
        break;
    case PHASE_SWINGING:
        /* It falls from where the player last saw it. */
        if (pressed) {
            game->load.velocity.y = RELEASE_SPEED;
            game->news.what |= NEWS_DROPPED;
            enter(game, PHASE_FALLING);
        } else {
            hang(game);
        }
        break;
    case PHASE_FALLING: fall(game, settings); break;
    case PHASE_TUMBLING: tumble(game); break;
    case PHASE_OVER:
        if (pressed && game->phase_ticks >= PP_END_CARD_GUARD_TICKS)
            begin(game, settings);
        break;
    }
}
