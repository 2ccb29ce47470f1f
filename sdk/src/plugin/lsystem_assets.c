/* L-systems as assets. One cache entry holds a parsed system and each sprite baked from it. */
#include "../draw/sprite_file.h"
#include "../lsystem/bake.h"
#include "asset_cache.h"

#include <protoplay/assets.h>
#include <protoplay/format.h>
#include <protoplay/run.h>

#include <stdlib.h>

typedef struct baked {
    struct baked *next;
    pp_lsystem_baking baking;
    pp_sprite *sprite; /* NULL if it failed, so that it is tried and reported only once */
} baked;

typedef struct {
    pp_lsystem *system;
    baked *sprites;
} lsystem_asset;

static bool load_lsystem(ppi_asset *entry, pp_error *error)
{
    size_t length;
    const char *text = pp_get_text(entry->name, &length);
    if (!text)
        return true; /* and it has been reported */
    lsystem_asset *asset = entry->value = calloc(1, sizeof *asset);
    if (!asset)
        return pp_fail(error, "%s: there is not enough memory to load it", entry->name);
    pp_lsystem_report report;
    asset->system = pp_lsystem_parse(text, length, &report);
    for (int i = 0; i < report.warning_count; i++) {
        pp_lsystem_explain(error, entry->name, &report.warnings[i]);
        pp_log_warning("%s", error->message);
    }
    return asset->system || pp_lsystem_explain(error, entry->name, &report.mistake);
}

static void release_lsystem(void *value)
{
    lsystem_asset *asset = value;
    if (!asset)
        return;
    for (baked *one = asset->sprites, *next; one; one = next) {
        next = one->next;
        ppi_sprite_free(one->sprite);
        free(one);
    }
    pp_lsystem_free(asset->system);
    free(asset);
}

static const pp_sprite *find_or_bake(lsystem_asset *asset, const char *name,
                                     pp_lsystem_baking baking)
{
    for (const baked *one = asset->sprites; one; one = one->next)
        if (one->baking.seed == baking.seed && one->baking.generations == baking.generations &&
            one->baking.width == baking.width && one->baking.height == baking.height)
            return one->sprite;
    baked *one = malloc(sizeof *one);
    if (!one)
        return NULL;
    pp_lsystem_note mistake;
    *one = (baked){asset->sprites, baking, ppi_lsys_bake_sprite(asset->system, &baking, &mistake)};
    asset->sprites = one;
    if (!one->sprite) {
        pp_error error;
        pp_lsystem_explain(&error, name, &mistake);
        pp_log_error("%s", error.message);
    }
    return one->sprite;
}

const pp_sprite *pp_get_lsystem_sprite(const char *name, const pp_lsystem_baking *baking)
{
    static const ppi_asset_kind kind = {load_lsystem, release_lsystem};
    lsystem_asset *asset = ppi_fetch_asset(name, &kind)->value;
    const pp_sprite *sprite =
        asset && asset->system
            ? find_or_bake(asset, name, baking ? *baking : (pp_lsystem_baking){0})
            : NULL;
    return sprite ? sprite : ppi_placeholder_sprite();
}
