/* Finds an atlas's frames by name. A game may do so for everything that it draws. */
#include "sheet.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *first, const void *second)
{
    const ppi_frame_key *a = first, *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return a->frame - b->frame;
}

static void add_key(pp_sprite *sprite, int frame, const char *name)
{
    sprite->keys[sprite->key_count++] =
        (ppi_frame_key){pp_hash_text(name), (uint16_t)frame, (uint16_t)strlen(name)};
}

bool ppi_index_frame_names(pp_sprite *sprite)
{
    for (int i = 0; sprite->pieces && i < sprite->frame_count; i++) {
        char *name = sprite->pieces[i].name;
        if (!name)
            continue;
        if (!sprite->keys)
            sprite->keys = malloc(2 * (size_t)sprite->frame_count * sizeof *sprite->keys);
        if (!sprite->keys)
            return false;
        add_key(sprite, i, name);
        char *ending = strrchr(name, '.');
        if (ending) {
            *ending = '\0';
            add_key(sprite, i, name);
            *ending = '.';
        }
    }
    if (sprite->keys)
        qsort(sprite->keys, (size_t)sprite->key_count, sizeof *sprite->keys, compare_keys);
    return true;
}

int pp_find_frame(const pp_sprite *sprite, const char *name)
{
    const uint32_t hash = pp_hash_text(name);
    const size_t length = strlen(name);
    int low = 0, found = -1;
    for (int high = sprite->key_count; low < high;) {
        const int middle = (low + high) / 2;
        if (sprite->keys[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < sprite->key_count && sprite->keys[low].hash == hash; low++) {
        const ppi_frame_key key = sprite->keys[low];
        const char *whole = sprite->pieces[key.frame].name;
        if (key.length != length || memcmp(whole, name, length) != 0)
            continue;
        if (whole[length] == '\0')
            return key.frame;
        if (found < 0)
            found = key.frame;
    }
    return found;
}
