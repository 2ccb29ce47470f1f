/* From an effect's description to its prepared form. */
#include "../core/spelling.h"
#include "fields.h"
#include "prepared.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

/* A pp_fixed is only the nearest thing to the decimal that was typed, and five times the nearest to
 * 0.2 is less than 1. So times are taken to a ten-thousandth, and rounded in the direction that
 * keeps a burst at the very end of a duration out of it. */
static ppi_time time_of(pp_fixed seconds, bool round_up)
{
    const int64_t parts = ((int64_t)seconds * 10000 + PP_HALF) >> 16;
    return (parts * (INT64_C(1) << 32) + (round_up ? 9999 : 0)) / 10000;
}

static ppi_time later(ppi_time a, ppi_time b) { return a > b ? a : b; }

static void prepare_times(ppi_emitter *emitter)
{
    const pp_emitter *given = &emitter->given;
    emitter->delay = time_of(given->delay, true);
    emitter->duration = given->duration < 0 ? PPI_NEVER : time_of(given->duration, false);
    emitter->interval = given->rate ? (INT64_C(1) << 48) / given->rate : 0;
    ppi_time last = given->rate ? emitter->duration : -1;
    for (int i = 0; i < given->burst_count; i++) {
        const ppi_timed_burst burst = {time_of(given->bursts[i].time, true),
                                       time_of(given->bursts[i].every, true)};
        emitter->bursts[i] = burst;
        if (burst.time < emitter->duration && given->bursts[i].count)
            last = later(last, burst.every ? emitter->duration : burst.time);
    }
    emitter->last_birth = given->muted || last < 0 ? -1
                          : last == PPI_NEVER      ? last
                                                   : emitter->delay + last;
}

static void prepare_tables(ppi_emitter *emitter)
{
    for (int i = 0; i < PPI_LIFE_STEPS; i++) {
        const pp_fixed at = i * PP_ONE / (PPI_LIFE_STEPS - 1);
        emitter->colors[i] = ppi_bare_color(pp_gradient_at(&emitter->given.colors, at));
        emitter->sizes[i] = pp_curve_at(&emitter->given.size_curve, at);
        emitter->alphas[i] = (uint8_t)pp_round(pp_curve_at(&emitter->given.alpha_curve, at) * 255);
        if (PPI_HAS_VECTORS)
            emitter->looks[i] =
                (ppi_look){pp_mul(pp_max(emitter->given.size.value, 0), emitter->sizes[i]),
                           ppi_with_alpha_times(emitter->colors[i], emitter->alphas[i])};
    }
}

static void warn(const pp_effect_loader *loader, const char *message)
{
    if (loader && loader->warn)
        loader->warn(loader->user, message);
}

static void prepare_formulas(ppi_emitter *emitter, int index, const pp_effect_loader *loader)
{
    for (int i = 0; i < PP_EMITTER_FORMULA_COUNT; i++) {
        pp_formula_error error;
        if (!pp_formula_compile(&emitter->formulas[i], emitter->given.formulas[i],
                                pp_particle_variables, &error))
            warn(loader, pp_format("emitter %d, formula %s, column %d: %s", index + 1,
                                   ppi_formula_names[i], error.position + 1, error.message));
        emitter->has_formula |= (uint32_t)(emitter->formulas[i].length > 0) << i;
    }
}

static bool any(pp_varied varied) { return varied.value || varied.variance; }

/* So far from overflowing that a step need not saturate. */
static bool gentle(pp_fixed a, pp_fixed b) { return pp_max(pp_abs(a), pp_abs(b)) < PP_FIX(4096); }

static bool glides(const ppi_emitter *emitter)
{
    const pp_emitter *given = &emitter->given;
    return !(emitter->has_formula & (1 << PP_FORMULA_FORCE_X | 1 << PP_FORMULA_FORCE_Y)) &&
           !any(given->orbit) && !given->radial_mode && !given->collision &&
           gentle(given->gravity.x, given->gravity.y) && gentle(given->wind.x, given->wind.y) &&
           gentle(given->radial.value, given->radial.variance) &&
           gentle(given->tangential.value, given->tangential.variance);
}

static void note_needs(ppi_emitter *emitter)
{
    const pp_emitter *given = &emitter->given;
    emitter->pushed = any(given->radial) || any(given->tangential) ||
                      emitter->has_formula & (1 << PP_FORMULA_FORCE_X | 1 << PP_FORMULA_FORCE_Y);
    emitter->drifts = !emitter->pushed && !given->drag && !any(given->orbit) &&
                      !given->radial_mode && !given->follow && !given->collision;
    emitter->glides = glides(emitter);
    const bool spins = any(given->spin) || any(given->end_rotation) ||
                       (given->has_end_rotation && any(given->rotation)) || given->face_travel;
    emitter->animated =
        given->stretch || any(given->flutter) || (spins && !emitter->texture->round);
    emitter->shaded = given->start_color_variance || given->end_color_variance ||
                      emitter->has_formula >> PP_FORMULA_SIZE;
    emitter->alike =
        !emitter->shaded && !given->size.variance && !given->has_end_size && !given->random_color;
}

static pp_fixed most(pp_varied varied) { return varied.value + pp_abs(varied.variance); }

/* Of its particles that can be drawn as stamps. */
static pp_fixed largest_size(const ppi_emitter *emitter)
{
    const pp_emitter *given = &emitter->given;
    const int built_in = ppi_find_built_in(given->texture);
    const bool turns = any(given->rotation) || any(given->spin) || given->face_travel;
    if (given->stretch || (turns && (built_in < 0 || !ppi_built_in_is_round(built_in))))
        return 0;
    pp_fixed factor = 0;
    for (int i = 0; i < PPI_LIFE_STEPS; i++)
        factor = pp_max(factor, emitter->sizes[i]);
    return pp_mul(pp_max(most(emitter->given.size), most(emitter->given.end_size)), factor);
}

static ppi_raster picture_raster(const pp_effect *effect, const char *name)
{
    for (int i = 0; i < ppi_sound_pictures(effect); i++) {
        pp_effect_picture picture = effect->pictures[i];
        ppi_tidy_texture_name(picture.name);
        if (strcmp(picture.name, name) != 0)
            continue;
        const pp_pixels pixels = {.size = sizeof pixels,
                                  .format = PP_ARGB,
                                  .width = picture.width,
                                  .height = picture.height,
                                  .pitch = picture.width * 4,
                                  .data = (void *)(effect->pixels + ppi_picture_start(effect, i))};
        return ppi_raster_of(&pixels, NULL);
    }
    return (ppi_raster){0};
}

static ppi_raster file_raster(const char *name, const pp_effect_loader *loader)
{
    pp_pixels pixels = {.size = sizeof pixels};
    ppi_raster raster = {0};
    pp_error error = {"the file is missing"};
    if (!strchr(name, '.'))
        pp_fail(&error, "did you mean \"%s\"?", ppi_nearest_word(name, pp_particle_textures));
    else if (loader && loader->load && loader->load(loader->user, name, &pixels, &error))
        raster = ppi_raster_of(&pixels, &error);
    if (!raster.pixels)
        warn(loader, pp_format("a dot stands in for texture \"%s\": %s", name, error.message));
    return raster;
}

static ppi_texture *load_texture(const pp_effect *effect, const char *name, pp_fixed largest,
                                 const pp_effect_loader *loader)
{
    const int built_in = ppi_find_built_in(name);
    ppi_raster raster = picture_raster(effect, name);
    if (!raster.pixels && built_in < 0)
        raster = file_raster(name, loader);
    const bool own = raster.pixels != NULL;
    if (!own)
        raster = ppi_built_in_raster(pp_max(built_in, 0));
    ppi_texture *texture = raster.pixels ? ppi_texture_create(raster, largest) : NULL;
    if (texture)
        texture->round = !own && ppi_built_in_is_round(pp_max(built_in, 0));
    free(raster.pixels);
    return texture;
}

static bool share_texture(const ppi_emitter *a, const ppi_emitter *b)
{
    return strcmp(a->given.texture, b->given.texture) == 0;
}

/* The first emitter to name a texture loads it for the later ones too. */
static bool prepare_texture(ppi_emitter *emitter, ppi_emitter *end, const pp_effect *effect,
                            const pp_effect_loader *loader)
{
    pp_fixed largest = 0;
    for (const ppi_emitter *other = emitter; other < end; other++)
        if (share_texture(emitter, other))
            largest = pp_max(largest, largest_size(other));
    ppi_texture *texture = load_texture(effect, emitter->given.texture, largest, loader);
    for (ppi_emitter *other = emitter; other < end; other++)
        if (share_texture(emitter, other))
            other->texture = texture;
    emitter->owns_texture = true;
    return texture != NULL;
}

pp_prepared_effect *pp_effect_prepare(const pp_effect *effect, const pp_effect_loader *loader)
{
    const int count = pp_clamp(effect->emitter_count, 0, PP_MAX_EMITTERS);
    pp_prepared_effect *prepared =
        calloc(1, sizeof *prepared + (size_t)count * sizeof(ppi_emitter));
    if (!prepared)
        return NULL;
    prepared->has_floor = effect->has_floor;
    prepared->floor = effect->floor;
    prepared->box_count = pp_clamp(effect->box_count, 0, PP_MAX_EFFECT_BOXES);
    for (int i = 0; i < prepared->box_count; i++)
        prepared->boxes[i] = ppi_tidy_box(effect->boxes[i]);
    prepared->emitter_count = count;
    prepared->last_birth = -1;
    for (int i = 0; i < count; i++) {
        ppi_emitter *emitter = &prepared->emitters[i];
        emitter->given = effect->emitters[i];
        ppi_tidy_emitter(&emitter->given);
        prepare_times(emitter);
        prepare_tables(emitter);
        prepare_formulas(emitter, i, loader);
        prepared->last_birth = later(prepared->last_birth, emitter->last_birth);
    }
    ppi_emitter *const end = prepared->emitters + count;
    for (ppi_emitter *emitter = prepared->emitters; emitter < end; emitter++) {
        if (!emitter->texture && !prepare_texture(emitter, end, effect, loader)) {
            pp_prepared_effect_free(prepared);
            return NULL;
        }
        note_needs(emitter);
    }
    return prepared;
}

void pp_prepared_effect_free(pp_prepared_effect *prepared)
{
    for (int i = 0; prepared && i < prepared->emitter_count; i++)
        if (prepared->emitters[i].owns_texture)
            ppi_texture_free(prepared->emitters[i].texture);
    free(prepared);
}

pp_fixed pp_effect_longest_life(const pp_prepared_effect *prepared)
{
    pp_fixed longest = 0;
    for (int i = 0; i < prepared->emitter_count; i++)
        if (prepared->emitters[i].last_birth >= 0)
            longest = pp_max(longest, most(prepared->emitters[i].given.life));
    return longest;
}

pp_fixed pp_effect_length(const pp_prepared_effect *prepared)
{
    if (prepared->last_birth == PPI_NEVER)
        return PP_ENDLESS;
    pp_fixed length = 0;
    for (int i = 0; i < prepared->emitter_count; i++) {
        const ppi_emitter *emitter = &prepared->emitters[i];
        if (emitter->last_birth >= 0)
            length =
                pp_max(length, (pp_fixed)(emitter->last_birth >> 16) + most(emitter->given.life));
    }
    return length;
}
