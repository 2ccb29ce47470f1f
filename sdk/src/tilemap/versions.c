/* A version is a loaded map with cells of its own: those of a file, or empty ones, with a history
 * laid over them. All else reads it as quickly as a file. Versions are only a cache, known by the
 * history's seal, so after a rewind or a reload the right one is found or made again. */
#include "../plugin/current.h"
#include "lattice.h"

#include <stdlib.h>
#include <string.h>

/* Besides the one in hand a file keeps one more, and within BUDGET bytes all that are in use. */
enum { BUDGET = 32 << 20 };

typedef struct ppi_version {
    ppi_map map;
    const ppi_map *file;
    struct ppi_version *next; /* the one used before */
    pp_vec made_size;
    uint32_t seal[2], last_tick;
    size_t bytes;
    ppi_layer layers[]; /* then their cells, and the traits */
} version;

static int count_tile_layers(const ppi_map *file)
{
    int count = 0;
    for (int i = 0; i < file->layer_count; i++)
        count += file->layers[i].cells != NULL;
    return count;
}

bool ppi_can_make_map(const ppi_map *file, pp_vec size)
{
    if (pp_min(size.x, size.y) < 1 || pp_max(size.x, size.y) > PPI_MAX_MAP_SIDE)
        return false;
    const pp_vec pixels = ppi_picture_size(file, size);
    return pp_max(pixels.x, pixels.y) <= PPI_MAX_MAP_PIXELS &&
           size.x * size.y * count_tile_layers(file) <= PPI_MAX_MAP_CELLS;
}

/* The file may have been saved since, without that cell or that tile. */
static void apply_run(void *user, const ppi_run *run)
{
    version *v = user;
    const ppi_map *map = &v->map;
    if (run->layer >= map->layer_count || !map->layers[run->layer].cells || run->row >= map->size.y)
        return;
    ppi_layer *layer = &v->layers[run->layer];
    int surveyed = 0;
    for (int x = run->column; x < pp_min(run->column + run->count, map->size.x); x++) {
        const int index = run->row * map->size.x + x;
        ppi_code code = run->codes[x - run->column];
        if (!ppi_has_tile(map, code >> PPI_FLIP_BITS))
            code = v->made_size.x ? 0 : v->file->layers[run->layer].cells[index];
        if (code && code != surveyed) {
            layer->is_plain &= ppi_prepare_tile(map, code);
            if (map->has_misfits)
                layer->is_plain &= ppi_measure_tile(map, code, &layer->reach);
            surveyed = code;
        }
        layer->cells[index] = code;
        map->traits[index] = (uint8_t)ppi_layered_traits(map, &ppi_unchanged, x, run->row);
    }
}

static version *make_version(const ppi_map *file, pp_vec made_size)
{
    const bool is_made = made_size.x != 0;
    const pp_vec size = is_made ? made_size : file->size;
    const size_t cells = (size_t)size.x * (size_t)size.y;
    const int tile_layers = count_tile_layers(file);
    const bool needs_layer = tile_layers == 0 && is_made && file->layer_count < PPI_MAX_LAYERS;
    const int layer_count = file->layer_count + needs_layer;
    const size_t bytes = sizeof(version) + (size_t)layer_count * sizeof(ppi_layer) +
                         (size_t)(tile_layers + needs_layer) * cells * sizeof(ppi_code) + cells;
    version *v = ppi_memory_for_changes(bytes);
    *v = (version){.map = *file, .file = file, .made_size = made_size, .bytes = bytes};
    ppi_code *room = (void *)(v->layers + layer_count);
    for (int i = 0; i < layer_count; i++) {
        const ppi_layer ground = {.name = "ground",
                                  .cells = room,
                                  .is_plain = file->orientation == PPI_ORTHOGONAL,
                                  .parallax = {PP_ONE, PP_ONE}};
        ppi_layer *layer = &v->layers[i];
        *layer = i < file->layer_count ? file->layers[i] : ground;
        if (is_made) {
            layer->object_count = 0;
            layer->pieces = NULL;
        }
        if (!layer->cells)
            continue;
        if (!is_made)
            memcpy(room, layer->cells, cells * sizeof *room);
        layer->cells = room;
        layer->size = size;
        room += cells;
    }
    v->map.size = size;
    v->map.layers = v->layers;
    v->map.layer_count = layer_count;
    v->map.traits = (uint8_t *)room;
    v->map.versions = v;
    if (is_made) {
        v->map.object_count = 0;
        v->map.cut_size = (pp_vec){0, 0};
    } else {
        memcpy(v->map.traits, file->traits, cells);
    }
    return v;
}

static void drop_idle_versions(ppi_map *file)
{
    size_t bytes = 0;
    for (version **link = &file->versions; *link;) {
        version *v = *link;
        const bool is_in_use = ppi_host->context->tick - v->last_tick <= 1;
        if (bytes == 0 || (bytes + v->bytes <= BUDGET && is_in_use)) {
            bytes += v->bytes;
            link = &v->next;
        } else {
            *link = v->next;
            free(v);
        }
    }
}

static bool is_of(const version *v, const pp_tilemap *changes)
{
    return v->seal[0] == changes->history.seal[0] && v->seal[1] == changes->history.seal[1] &&
           v->made_size.x == changes->made_size.x && v->made_size.y == changes->made_size.y;
}

const ppi_map *ppi_version_of(ppi_map *file, const pp_tilemap *changes)
{
    ppi_check_history(changes);
    version **link = &file->versions;
    while (*link && !is_of(*link, changes))
        link = &(*link)->next;
    version *v = *link;
    if (v) {
        *link = v->next;
    } else {
        if (changes->made_size.x && !ppi_can_make_map(file, changes->made_size))
            return NULL;
        drop_idle_versions(file);
        v = make_version(file, changes->made_size);
        ppi_read_history(changes->history.page, 0, apply_run, v);
        memcpy(v->seal, changes->history.seal, sizeof v->seal);
    }
    v->next = file->versions;
    v->last_tick = ppi_host->context->tick;
    file->versions = v;
    return &v->map;
}

void ppi_advance_version(const ppi_map *map, pp_tilemap *changes)
{
    const uint32_t earlier = changes->history.page;
    ppi_turn_page(changes);
    if (!earlier && !changes->made_size.x)
        return;
    version *v = map->versions;
    ppi_read_history(changes->history.page, earlier, apply_run, v);
    memcpy(v->seal, changes->history.seal, sizeof v->seal);
}

void ppi_free_versions(ppi_map *file)
{
    for (version *v; (v = file->versions) != NULL; free(v))
        file->versions = v->next;
}
