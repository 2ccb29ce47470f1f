#include "burning.h"

#include "enemies.h"

#include <string.h>

enum {
    BURST_RADIUS = 26, /* within which enemies are scorched */
    BLAST_RADIUS = 52,
    LEAK_TICKS = 50, /* for a full leaky bucket to empty */
    SPREAD_TICKS = 8
};

#define CART_SPEED PP_FIX(0.6)

static const int capacity_percent[] = {[BUCKET_PAIL] = 100,
                                       [BUCKET_VAT] = 250,
                                       [BUCKET_POWDER] = 40,
                                       [BUCKET_CART] = 100,
                                       [BUCKET_LEAKY] = 140};

void burning_reset(Game *game)
{
    for (int i = 0; i < game->level.bucket_count; i++) {
        const BucketPlan *plan = &game->level.buckets[i];
        const pp_fixed rolling = i % 2 ? -CART_SPEED : CART_SPEED;
        game->buckets[i] = (Bucket){
            .at = ground_middle(plan->cell),
            .kind = plan->kind,
            .capacity = game->level.capacity * capacity_percent[plan->kind] / 100,
            .rolling = plan->kind == BUCKET_CART ? rolling : 0,
        };
    }
    memset(game->burn_ticks, 0, sizeof game->burn_ticks);
}

pp_playing burning_start(Game *game, FireKind kind, pp_vec at)
{
    return pp_particles_start(game->fire, kind, at.x, at.y - PP_FIX(FIRE_HEIGHT), NULL);
}

pp_rect burning_inside(const Bucket *bucket)
{
    const int half = bucket->kind == BUCKET_VAT ? 15 : 12;
    return (pp_rect){bucket->at.x - PP_FIX(half), bucket->at.y - PP_FIX(half + 9), PP_FIX(2 * half),
                     PP_FIX(half + 14)};
}

int burning_buckets_left(const Game *game)
{
    int left = 0;
    for (int i = 0; i < game->level.bucket_count; i++)
        left += bucket_stands(&game->buckets[i]);
    return left;
}

/* A wind that turns follows a sine with its peaks cut off: long gusts and short lulls. */
int burning_wind(const Game *game)
{
    const Level *level = &game->level;
    if (!level->wind_seconds)
        return level->wind;
    const pp_angle angle = pp_div(game->played_ticks, PP_SECONDS(2 * level->wind_seconds));
    return pp_mul(level->wind, pp_clamp(3 * pp_sin(angle + PP_ONE / 16), -PP_ONE, PP_ONE));
}

/* ---- Brush ---- */

static void ignite(Game *game, int cell)
{
    if (cell < 0 || game->level.tiles[cell] != TILE_BRUSH)
        return;
    game->level.tiles[cell] = TILE_BURNING;
    game->burn_ticks[cell] = BRUSH_TICKS;
    burning_start(game, FIRE_BRUSH, ground_middle(cell));
    game_report(game, NEWS_BRUSH, ground_middle(cell), 0);
}

static void spread_fire(Game *game)
{
    for (int cell = 0; cell < CELLS; cell++) {
        if (!game->burn_ticks[cell])
            continue;
        game->burn_ticks[cell]--;
        if (game->burn_ticks[cell] == 0)
            game->level.tiles[cell] = TILE_ASH;
        if (game->burn_ticks[cell] != BRUSH_TICKS - SPREAD_TICKS)
            continue;
        for (int side = -1; side <= 1; side += 2) {
            ignite(game, ground_neighbor(cell, side, 0));
            ignite(game, ground_neighbor(cell, 0, side));
        }
    }
}

/* The flame's particles rise, so brush beside or below it is lit by its touch. */
static void ignite_around_flame(Game *game)
{
    const pp_vec at = game->flame.at;
    for (int side = -1; side <= 1; side += 2) {
        ignite(game, ground_cell((pp_vec){at.x + side * PP_FIX(8), at.y}));
        ignite(game, ground_cell((pp_vec){at.x, at.y + side * PP_FIX(8)}));
    }
}

/* ---- Particles ---- */

/* What one step's particles find. The pool may not change during a step, so they only count. */
typedef struct {
    pp_playing flame;
    pp_fixed drift;
    const uint8_t *tiles;
    int lit_cell;
    int count;
    struct Target {
        pp_rect inside;
        int32_t *heat;
    } targets[MAX_BUCKETS];
} Survey;

static void survey_particle(void *user, pp_particle *particle)
{
    Survey *survey = user;
    particle->x += survey->drift;
    const pp_vec at = {particle->x, particle->y};
    const struct Target *end = survey->targets + survey->count;
    for (const struct Target *target = survey->targets; target < end; target++)
        if ((uint32_t)at.x - (uint32_t)target->inside.x < (uint32_t)target->inside.width &&
            (uint32_t)at.y - (uint32_t)target->inside.y < (uint32_t)target->inside.height)
            *target->heat += particle->playing == survey->flame ? 1 : HOT_PARTICLE;
    /* Only young ones light brush, or a fire would leap every gap. */
    const int cell = particle->age < PP_HALF ? ground_cell(at) : -1;
    if (cell >= 0 && survey->tiles[cell] == TILE_BRUSH)
        survey->lit_cell = cell;
}

/* ---- Buckets ---- */

static void burst(Game *game, const Bucket *bucket)
{
    game->combo = pp_timer_running(&game->combo_time) ? pp_min(game->combo + 1, MAX_COMBO) : 1;
    pp_timer_start(&game->combo_time, COMBO_TICKS);
    game_report(game, NEWS_BUCKET, bucket->at, BUCKET_POINTS * game->combo);
    if (bucket->kind == BUCKET_POWDER) {
        burning_start(game, FIRE_BLAST, bucket->at);
        game_report(game, NEWS_BLAST, bucket->at, 0);
    }
    enemies_scorch(game, bucket->at, bucket->kind == BUCKET_POWDER ? BLAST_RADIUS : BURST_RADIUS);
}

static void roll(Bucket *bucket, const Level *level)
{
    const pp_vec ahead = {bucket->at.x + pp_sign(bucket->rolling) * PP_FIX(5), bucket->at.y};
    if (ground_is_free(level, ahead, STOPS_FLAME))
        bucket->at.x += bucket->rolling;
    else
        bucket->rolling = -bucket->rolling;
}

static void tick_bucket(Game *game, Bucket *bucket)
{
    bucket->fill = pp_min(bucket->fill + bucket->heat, bucket->capacity);
    if (!bucket_stands(bucket))
        burst(game, bucket);
    else if (bucket->rolling)
        roll(bucket, &game->level);
    else if (bucket->kind == BUCKET_LEAKY && !bucket->heat)
        bucket->fill = pp_max(bucket->fill - bucket->capacity / LEAK_TICKS - 1, 0);
}

void burning_tick(Game *game, const pp_effect_source *effects)
{
    const bool playing = game->phase == PHASE_PLAYING;
    const int wind = game->phase == PHASE_FROZEN ? 0 : burning_wind(game);
    Survey survey = {.flame = game->flame.effect,
                     .drift = PP_FIX(wind) / PP_TICKS_PER_SECOND,
                     .tiles = game->level.tiles,
                     .lit_cell = -1};
    for (Bucket *bucket = game->buckets; bucket < game->buckets + game->level.bucket_count;
         bucket++) {
        bucket->heat = 0;
        if (playing && bucket_stands(bucket))
            survey.targets[survey.count++] = (struct Target){burning_inside(bucket), &bucket->heat};
    }
    pp_particles_step(game->fire, effects, 1, PP_TICKS_PER_SECOND,
                      &(pp_particle_world){.behave = survey_particle, .user = &survey});
    spread_fire(game);
    if (!playing)
        return;
    ignite(game, survey.lit_cell);
    ignite_around_flame(game);
    for (int i = 0; i < game->level.bucket_count; i++)
        if (bucket_stands(&game->buckets[i]))
            tick_bucket(game, &game->buckets[i]);
}
