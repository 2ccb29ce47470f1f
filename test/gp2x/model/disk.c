#include "disk.h"

#include <stdlib.h>
#include <string.h>

static sector *find(sector *list, sector_kind kind, int number)
{
    while (list && (list->kind != kind || list->number != number))
        list = list->next;
    return list;
}

static void put(sector **list, const sector *from)
{
    while (*list && ((*list)->kind != from->kind || (*list)->number != from->number))
        list = &(*list)->next;
    if (!*list)
        *list = must_alloc(sizeof **list);
    sector *to = *list, *next = to->next;
    buffer_free(&to->data);
    *to = *from;
    to->next = next;
    to->data = (buffer){0};
    buffer_add(&to->data, from->data.length ? from->data.bytes : "", from->data.length);
}

static void free_list(sector **list)
{
    while (*list) {
        sector *first = *list;
        *list = first->next;
        buffer_free(&first->data);
        free(first);
    }
}

void disk_free(disk *d)
{
    free_list(&d->written);
    free_list(&d->waiting);
}

const sector *disk_read(const disk *d, sector_kind kind, int number)
{
    const sector *waiting = find(d->waiting, kind, number);
    return waiting ? waiting : find(d->written, kind, number);
}

void disk_write(disk *d, const sector *from) { put(&d->waiting, from); }

void disk_flush(disk *d)
{
    for (const sector *s = d->waiting; s; s = s->next)
        put(&d->written, s);
    free_list(&d->waiting);
}

int disk_first_free(const disk *d, sector_kind kind)
{
    for (int number = 1;; number++) {
        const sector *s = disk_read(d, kind, number);
        if (!s || (!s->path[0] && s->size == 0))
            return number;
    }
}

void disk_copy_written(disk *to, const disk *from, uint32_t arrived)
{
    for (const sector *s = from->written; s; s = s->next)
        put(&to->written, s);
    for (const sector *s = from->waiting; s; s = s->next, arrived >>= 1)
        if (arrived & 1)
            put(&to->written, s);
}

int disk_waiting_count(const disk *d)
{
    int count = 0;
    for (const sector *s = d->waiting; s; s = s->next)
        count++;
    return count;
}

static bool is_within(const disk *part, const disk *whole)
{
    for (const sector *a = part->written; a; a = a->next) {
        const sector *b = find(whole->written, a->kind, a->number);
        if (!b || strcmp(a->path, b->path) != 0 || a->is_folder != b->is_folder ||
            a->chain != b->chain || a->size != b->size || a->data.length != b->data.length ||
            memcmp(a->data.bytes, b->data.bytes, a->data.length) != 0)
            return false;
    }
    return true;
}

bool disk_equals(const disk *a, const disk *b) { return is_within(a, b) && is_within(b, a); }
