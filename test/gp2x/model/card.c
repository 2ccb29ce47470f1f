/* The card's files, changed in the steps that Linux 2.4's fs/fat and fs/vfat take. */
#include "card_private.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Inodes ---- */

card_file *card_find(const card *c, const char *path)
{
    card_file *file = *path ? c->cached : (card_file *)&c->root;
    while (file && strcasecmp(file->path, path) != 0)
        file = file->next;
    return file;
}

card_file *card_add_inode(card *c, const char *path, bool is_folder)
{
    card_file **end = &c->cached;
    while (*end)
        end = &(*end)->next;
    card_file *file = *end = must_alloc(sizeof *file);
    snprintf(file->path, sizeof file->path, "%s", path);
    file->is_folder = is_folder;
    buffer_add(&file->bytes, "", 0);
    return file;
}

void card_write_inode(disk *d, const card_file *file)
{
    if (!file->entry || !file->is_dirty)
        return;
    sector entry = *disk_read(d, SECTOR_ENTRY, file->entry);
    entry.data = (buffer){0};
    entry.chain = file->chain;
    entry.size = file->bytes.length;
    disk_write(d, &entry);
}

/* A new entry has a name and nothing else, until its inode is written. */
static int add_entry(card *c, const char *path, bool is_folder)
{
    sector entry = {SECTOR_ENTRY, disk_first_free(&c->sectors, SECTOR_ENTRY),
                    .is_folder = is_folder};
    snprintf(entry.path, sizeof entry.path, "%s", path);
    disk_write(&c->sectors, &entry);
    return entry.number;
}

static void delete_entry(card *c, int number)
{
    disk_write(&c->sectors, &(sector){.kind = SECTOR_ENTRY, .number = number});
}

/* The FAT's buffers change at once, and the entry does not. */
static void set_chain(card *c, card_file *file, size_t size)
{
    if (!file->chain && size > 0)
        file->chain = disk_first_free(&c->sectors, SECTOR_FAT);
    if (file->chain)
        disk_write(&c->sectors, &(sector){SECTOR_FAT, file->chain, .size = size});
    if (size > 0)
        disk_write(&c->sectors, &(sector){SECTOR_DATA, file->chain, .data = file->bytes});
    else
        file->chain = 0;
    file->is_dirty = true;
}

/* A file that has lost its name keeps its clusters for as long as it is open. */
static void free_if_unused(card *c, card_file *file)
{
    if (!file->entry && file->opens == 0 && file->chain)
        set_chain(c, file, 0);
}

static void unlist(card *c, card_file *file)
{
    card_file **link = &c->cached;
    while (*link != file)
        link = &(*link)->next;
    *link = file->next;
    file->next = c->removed;
    c->removed = file;
    file->entry = 0;
    free_if_unused(c, file);
}

static card_file *add_file(card *c, const char *path, bool is_folder)
{
    card_file *file = card_add_inode(c, path, is_folder);
    file->entry = add_entry(c, path, is_folder);
    set_chain(c, file, is_folder ? 1 : 0);
    return file;
}

static void free_list(card_file *list)
{
    while (list) {
        card_file *file = list;
        list = file->next;
        buffer_free(&file->bytes);
        free(file);
    }
}

void card_settle(card *c)
{
    for (card_file *file = c->cached; file; file = file->next) {
        card_write_inode(&c->sectors, file);
        file->is_dirty = false;
    }
    card_flush(c);
    c->is_changed = false;
}

/* ---- As from a card reader ---- */

card *card_new(void)
{
    card *c = must_alloc(sizeof *c);
    c->root.is_folder = true;
    buffer_add(&c->journal, "", 0);
    return c;
}

void card_free(card *c)
{
    free_list(c->cached);
    free_list(c->removed);
    disk_free(&c->sectors);
    for (int i = 0; i < card_cut_count(c); i++)
        disk_free((disk *)c->cuts.bytes + i);
    buffer_free(&c->cuts);
    buffer_free(&c->journal);
    buffer_free(&c->mirror);
    free(c);
}

void card_put(card *c, const char *path, const void *bytes, size_t length)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[CARD_PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (!card_find(c, folder))
            add_file(c, folder, true);
    }
    card_file *file = card_find(c, path);
    if (!file)
        file = add_file(c, path, false);
    buffer_set_length(&file->bytes, 0);
    buffer_add(&file->bytes, bytes, length);
    set_chain(c, file, length);
    card_settle(c);
}

const buffer *card_get(const card *c, const char *path)
{
    const card_file *file = card_find(c, path);
    return file && !file->is_folder ? &file->bytes : NULL;
}

const char *card_journal(const card *c) { return c->journal.bytes; }

/* ---- For the kernel ---- */

/* Ends a step that changes the card. */
static void note(card *c, const char *action, const char *path)
{
    buffer_print(&c->journal, "%s %s\n", action, path);
    c->is_changed = true;
    card_note_cuts(c);
}

static const card_file *parent_of(const card *c, const char *path)
{
    char folder[CARD_PATH_SIZE];
    const char *slash = strrchr(path, '/');
    snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash - path) : 0, path);
    return card_find(c, folder);
}

const card_file *card_entry(const card *c, const card_file *folder, int index)
{
    for (const card_file *file = c->cached; file; file = file->next)
        if (parent_of(c, file->path) == folder && index-- == 0)
            return file;
    return NULL;
}

static int check_new_name(const card *c, const char *path)
{
    const card_file *parent = parent_of(c, path);
    if (!parent || !parent->is_folder)
        return parent ? -ENOTDIR : -ENOENT;
    return strpbrk(path, "*?<>|\":\\") ? -EINVAL : 0;
}

int card_create(card *c, const char *path, bool is_folder)
{
    int result = card_find(c, path) ? -EEXIST : check_new_name(c, path);
    if (result == 0) {
        add_file(c, path, is_folder);
        note(c, is_folder ? "mkdir" : "create", path);
    }
    return result;
}

void card_open(card_file *file) { file->opens++; }

void card_close(card *c, card_file *file)
{
    file->opens--;
    free_if_unused(c, file);
    card_note_cuts(c);
}

static void set_length(card_file *file, size_t length)
{
    while (file->bytes.length < length)
        buffer_add(&file->bytes, "", 1);
    buffer_set_length(&file->bytes, length);
}

void card_resize(card *c, card_file *file, size_t length)
{
    set_length(file, length);
    set_chain(c, file, length);
    note(c, "resize", file->path);
}

void card_write(card *c, card_file *file, size_t position, const void *bytes, size_t length)
{
    if (position + length > file->bytes.length)
        set_length(file, position + length);
    memcpy(file->bytes.bytes + position, bytes, length);
    set_chain(c, file, file->bytes.length);
    note(c, "write", file->path);
}

/* The old name is deleted in its buffer, but the inode is only marked as belonging to the new one.
 * Until it is written, that entry still has the clusters of the file that it replaces. */
int card_rename(card *c, const char *from, const char *to)
{
    card_file *file = card_find(c, from), *old = card_find(c, to);
    int result = file ? check_new_name(c, to) : -ENOENT;
    if (result != 0 || old == file)
        return result;
    /* Each inode here has its whole path, so only an empty folder can move. */
    if (card_entry(c, file, 0) || (old && (old->is_folder || file->is_folder)))
        return -EISDIR;
    const int entry = old ? old->entry : add_entry(c, to, file->is_folder);
    if (old)
        unlist(c, old);
    unlist(c, card_add_inode(c, from, file->is_folder)); /* tells a mirror that the name is gone */
    delete_entry(c, file->entry);
    file->entry = entry;
    file->is_dirty = true;
    snprintf(file->path, sizeof file->path, "%s", to);
    buffer_print(&c->journal, "rename %s ", from);
    note(c, "to", to);
    return 0;
}

int card_remove(card *c, const char *path, bool is_folder)
{
    card_file *file = *path ? card_find(c, path) : NULL;
    if (!file)
        return -ENOENT;
    if (file->is_folder != is_folder)
        return is_folder ? -ENOTDIR : -EISDIR;
    if (card_entry(c, file, 0))
        return -EBUSY;
    delete_entry(c, file->entry);
    unlist(c, file);
    note(c, "remove", path);
    return 0;
}

/* This file's inode, and then every buffer of the card. */
void card_sync_file(card *c, card_file *file)
{
    buffer_print(&c->journal, "fsync %s\n", file->path);
    card_write_inode(&c->sectors, file);
    file->is_dirty = false;
    card_flush(c);
}

/* The buffers go first, and only then the inodes. */
void card_sync(card *c)
{
    if (c->mirror.length && c->is_changed)
        card_export_changes(c);
    buffer_print(&c->journal, "sync\n");
    card_flush(c);
    card_settle(c);
}

bool card_is_synced(const card *c) { return !c->is_changed; }
