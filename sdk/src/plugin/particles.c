/* Particle effects as assets. */
#include "asset_cache.h"

#include <protoplay/assets.h>
#include <protoplay/format.h>
#include <protoplay/particles.h>
#include <protoplay/run.h>

#include <stdlib.h>

static void log_warning(void *name, const char *message)
{
    pp_log_warning("%s: %s", (const char *)name, message);
}

static bool load_effect(ppi_asset *entry, pp_error *error)
{
    pp_reader reader;
    pp_read_asset(&reader, entry->name, PP_EFFECT_VERSION);
    pp_effect *effect = malloc(sizeof *effect);
    if (effect && pp_effect_read(effect, &reader))
        entry->value = pp_effect_prepare(
            effect, &(pp_effect_loader){ppi_pixels_beside, log_warning, entry->name});
    free(effect);
    return pp_reader_finish(&reader, error) &&
           (entry->value ||
            pp_fail(error, "%s: there is not enough memory to load it", entry->name));
}

static void release_effect(void *effect) { pp_prepared_effect_free(effect); }

const pp_prepared_effect *pp_get_effect(const char *name)
{
    static const ppi_asset_kind kind = {load_effect, release_effect};
    return ppi_fetch_asset(name, &kind)->value;
}

static const pp_prepared_effect *find_asset(void *user, uint32_t id)
{
    (void)user;
    const char *name = pp_asset_name(id);
    return *name ? pp_get_effect(name) : NULL;
}

const pp_effect_source *pp_asset_effects(void)
{
    static const pp_effect_source source = {.find = find_asset};
    return &source;
}

static bool refuse_empty_pool(ppi_asset *entry, pp_error *error)
{
    return pp_fail(error,
                   "%s: the pool has no room for it. Call pp_particles_init first, and again "
                   "whenever the state has been cleared",
                   entry->name);
}

pp_playing pp_play_effect(pp_particles *pool, const char *name, pp_fixed x, pp_fixed y,
                          const pp_play_options *options)
{
    /* As an entry in the cache, the mistake is reported once for each effect. */
    static const ppi_asset_kind without_pool = {refuse_empty_pool, release_effect};
    if (!pp_get_effect(name))
        return 0;
    const pp_playing playing = pp_particles_start(pool, pp_asset_id(name), x, y, options);
    if (!playing && pp_particles_count(pool).capacity == 0)
        ppi_fetch_asset(name, &without_pool);
    return playing;
}

void pp_tick_particles(pp_particles *pool, const pp_particle_world *world)
{
    pp_particles_step(pool, pp_asset_effects(), 1, PP_TICKS_PER_SECOND, world);
}

void pp_draw_particles(pp_canvas *canvas, const pp_particles *pool)
{
    pp_particles_draw(canvas, pool, pp_asset_effects(), NULL);
}
