/* What a loss of power leaves on the card. */
#include "card_private.h"

#include <protoplay/debug.h>

#include <string.h>

/* Every choice among the waiting sectors is tried, so they must be few. */
enum { MOST_WAITING = 12 };

/* A name whose clusters are free, or not yet filled, is as good as lost: the next file that is
 * written takes them. */
static void read_inode(card *c, const sector *entry)
{
    card_file *file = card_add_inode(c, entry->path, entry->is_folder);
    file->entry = entry->number;
    file->chain = entry->chain;
    if (!entry->chain && !entry->is_folder)
        return;
    const sector *chain = disk_read(&c->sectors, SECTOR_FAT, entry->chain);
    const sector *data = disk_read(&c->sectors, SECTOR_DATA, entry->chain);
    file->is_broken = !chain || !data || chain->size == 0 || chain->size < entry->size ||
                      data->data.length < entry->size;
    for (size_t i = 0; i < entry->size; i++)
        buffer_add(&file->bytes, file->is_broken ? "?" : data->data.bytes + i, 1);
}

static void mount(card *c)
{
    for (const sector *s = c->sectors.written; s; s = s->next)
        if (s->kind == SECTOR_ENTRY && s->path[0])
            read_inode(c, s);
}

void card_cut_power(card *c)
{
    while (c->cached) {
        card_file *file = c->cached;
        c->cached = file->next;
        file->path[0] = '\0';
        file->next = c->removed;
        c->removed = file;
    }
    disk left = {0};
    disk_copy_written(&left, &c->sectors, 0);
    disk_free(&c->sectors);
    c->sectors = left;
    c->is_changed = false;
    mount(c);
}

bool card_is_intact(const card *c, const char *path)
{
    for (const card_file *file = c->cached; file; file = file->next) {
        const size_t length = strlen(file->path);
        if (file->is_broken && strncasecmp(path, file->path, length) == 0 &&
            (path[length] == '/' || !path[length]))
            return false;
    }
    return true;
}

void card_record_cuts(card *c)
{
    c->records_cuts = true;
    card_note_cuts(c);
}

int card_cut_count(const card *c) { return (int)(c->cuts.length / sizeof(disk)); }

card *card_after_cut(const card *c, int number)
{
    card *left = card_new();
    disk_copy_written(&left->sectors, (const disk *)c->cuts.bytes + number, 0);
    mount(left);
    return left;
}

static void note_every_order(card *c, const disk *d)
{
    const int waiting = disk_waiting_count(d);
    PP_ASSERT(waiting <= MOST_WAITING);
    for (uint32_t arrived = 0; arrived < 1u << waiting; arrived++) {
        disk left = {0};
        disk_copy_written(&left, d, arrived);
        bool is_new = true;
        for (int i = 0; is_new && i < card_cut_count(c); i++)
            is_new = !disk_equals(&left, (const disk *)c->cuts.bytes + i);
        if (is_new)
            buffer_add(&c->cuts, &left, sizeof left);
        else
            disk_free(&left);
    }
}

void card_flush(card *c)
{
    if (c->records_cuts)
        note_every_order(c, &c->sectors);
    disk_flush(&c->sectors);
}

void card_note_cuts(card *c)
{
    if (!c->records_cuts)
        return;
    disk updated = {0};
    disk_copy_written(&updated, &c->sectors, 0);
    for (const sector *s = c->sectors.waiting; s; s = s->next)
        disk_write(&updated, s);
    for (const card_file *file = c->cached; file; file = file->next)
        card_write_inode(&updated, file);
    note_every_order(c, &updated);
    disk_free(&updated);
}
