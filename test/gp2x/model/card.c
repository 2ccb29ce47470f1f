#include "card.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct card {
    card_file root;
    card_file *cached;  /* what the kernel sees */
    card_file *durable; /* what a loss of power would leave */
    card_file *removed; /* the program may still have these open */
    bool is_changed;
    buffer journal;
    buffer mirror; /* the host's folder */
};

/* ---- Lists of files ---- */

static card_file *find(card_file *list, const char *path)
{
    while (list && strcasecmp(list->path, path) != 0)
        list = list->next;
    return list;
}

static card_file *find_or_add(card_file **list, const char *path, bool is_folder)
{
    card_file *file = find(*list, path);
    if (file)
        return file;
    while (*list)
        list = &(*list)->next;
    *list = file = must_alloc(sizeof *file);
    snprintf(file->path, sizeof file->path, "%s", path);
    file->is_folder = is_folder;
    buffer_add(&file->bytes, "", 0);
    return file;
}

static void set_bytes(card_file *file, const void *bytes, size_t length)
{
    buffer_set_length(&file->bytes, 0);
    buffer_add(&file->bytes, bytes, length);
}

static void free_list(card_file **list)
{
    while (*list) {
        card_file *file = *list;
        *list = file->next;
        buffer_free(&file->bytes);
        free(file);
    }
}

static void copy_list(card_file **to, const card_file *from)
{
    free_list(to);
    for (; from; from = from->next)
        set_bytes(find_or_add(to, from->path, from->is_folder), from->bytes.bytes,
                  from->bytes.length);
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
    free_list(&c->cached);
    free_list(&c->durable);
    free_list(&c->removed);
    buffer_free(&c->journal);
    buffer_free(&c->mirror);
    free(c);
}

void card_put(card *c, const char *path, const void *bytes, size_t length)
{
    card_file **lists[] = {&c->cached, &c->durable};
    for (int i = 0; i < PP_COUNT(lists); i++) {
        for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
            char folder[CARD_PATH_SIZE];
            snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
            find_or_add(lists[i], folder, true);
        }
        set_bytes(find_or_add(lists[i], path, false), bytes, length);
    }
}

const buffer *card_get(const card *c, const char *path)
{
    const card_file *file = find(c->cached, path);
    return file && !file->is_folder ? &file->bytes : NULL;
}

const char *card_journal(const card *c) { return c->journal.bytes; }

void card_cut_power(card *c)
{
    copy_list(&c->cached, c->durable);
    c->is_changed = false;
}

/* ---- The host's folder ---- */

static void host_path(const card *c, const char *path, char result[PATH_MAX])
{
    snprintf(result, PATH_MAX, "%s/%s", c->mirror.bytes, path);
}

static bool import_file(card *c, const char *path, const char *on_host)
{
    FILE *stream = fopen(on_host, "rb");
    if (!stream)
        return false;
    card_file *file = find_or_add(&c->cached, path, false);
    char chunk[4096];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        buffer_add(&file->bytes, chunk, length);
    return fclose(stream) == 0;
}

static bool import_folder(card *c, const char *folder)
{
    char on_host[PATH_MAX];
    host_path(c, folder, on_host);
    DIR *listing = opendir(on_host);
    bool is_fine = listing != NULL;
    for (const struct dirent *entry; is_fine && (entry = readdir(listing)) != NULL;) {
        char path[CARD_PATH_SIZE];
        struct stat about;
        int length =
            snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", entry->d_name);
        host_path(c, path, on_host);
        if (entry->d_name[0] == '.' || length >= CARD_PATH_SIZE || lstat(on_host, &about) != 0)
            continue;
        if (S_ISREG(about.st_mode))
            is_fine = import_file(c, path, on_host);
        else if (S_ISDIR(about.st_mode))
            is_fine = import_folder(c, find_or_add(&c->cached, path, true)->path);
    }
    if (listing)
        closedir(listing);
    return is_fine;
}

bool card_mirror(card *c, const char *folder)
{
    buffer_print(&c->mirror, "%s", folder);
    bool is_fine = import_folder(c, "");
    copy_list(&c->durable, c->cached);
    return is_fine;
}

/* A link on the host could lead out of the folder. */
static bool passes_a_link(const card *c, const char *path)
{
    for (size_t end = 1; end <= strlen(path); end++) {
        char on_host[PATH_MAX];
        struct stat about;
        snprintf(on_host, sizeof on_host, "%s/%.*s", c->mirror.bytes, (int)end, path);
        if ((path[end] == '/' || !path[end]) && lstat(on_host, &about) == 0 &&
            S_ISLNK(about.st_mode))
            return true;
    }
    return false;
}

static bool export_file(const card_file *file, const char *on_host)
{
    if (file->is_folder)
        return mkdir(on_host, 0777) == 0 || errno == EEXIST;
    FILE *stream = fopen(on_host, "wb");
    if (!stream)
        return false;
    bool is_whole = fwrite(file->bytes.bytes, 1, file->bytes.length, stream) == file->bytes.length;
    return fclose(stream) == 0 && is_whole;
}

/* Only what the program touched is written, so a file edited on the host meanwhile stays. */
static void export_changes(const card *c)
{
    char on_host[PATH_MAX];
    for (const card_file *old = c->durable; old; old = old->next) {
        host_path(c, old->path, on_host);
        if (!find(c->cached, old->path) && !passes_a_link(c, old->path))
            remove(on_host);
    }
    for (const card_file *file = c->cached; file; file = file->next) {
        host_path(c, file->path, on_host);
        if (strstr(c->journal.bytes, file->path) &&
            (passes_a_link(c, file->path) || !export_file(file, on_host)))
            fprintf(stderr, "%s: cannot be written\n", on_host);
    }
}

/* ---- For the kernel ---- */

static void note(card *c, const char *action, const char *path)
{
    buffer_print(&c->journal, "%s %s\n", action, path);
    c->is_changed = true;
}

static void spoil(card *c, const char *path)
{
    card_file *old = find(c->durable, path);
    if (old)
        set_bytes(old, "", 0);
}

card_file *card_find(const card *c, const char *path)
{
    return *path ? find(c->cached, path) : (card_file *)&c->root;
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
        find_or_add(&c->cached, path, is_folder)->is_dirty = !is_folder;
        note(c, is_folder ? "mkdir" : "write", path);
    }
    return result;
}

void card_resize(card *c, card_file *file, size_t length)
{
    if (!file->is_dirty)
        note(c, "write", file->path);
    file->is_dirty = true;
    spoil(c, file->path);
    while (file->bytes.length < length)
        buffer_add(&file->bytes, "", 1);
    buffer_set_length(&file->bytes, length);
}

void card_write(card *c, card_file *file, size_t position, const void *bytes, size_t length)
{
    size_t end = position + length;
    card_resize(c, file, end > file->bytes.length ? end : file->bytes.length);
    memcpy(file->bytes.bytes + position, bytes, length);
}

static void unlist(card *c, card_file *file)
{
    card_file **link = &c->cached;
    while (*link != file)
        link = &(*link)->next;
    *link = file->next;
    file->next = c->removed;
    c->removed = file;
}

int card_rename(card *c, const char *from, const char *to)
{
    card_file *file = find(c->cached, from), *old = card_find(c, to);
    int result = file ? check_new_name(c, to) : -ENOENT;
    if (result != 0)
        return result;
    if (file->is_folder || (old && old->is_folder))
        return -EISDIR;
    if (old && old != file)
        unlist(c, old);
    if (file->is_dirty)
        spoil(c, to);
    buffer_print(&c->journal, "rename %s %s\n", from, to);
    c->is_changed = true;
    snprintf(file->path, sizeof file->path, "%s", to);
    return 0;
}

int card_remove(card *c, const char *path, bool is_folder)
{
    card_file *file = find(c->cached, path);
    if (!file)
        return -ENOENT;
    if (file->is_folder != is_folder)
        return is_folder ? -ENOTDIR : -EISDIR;
    if (card_entry(c, file, 0))
        return -EBUSY;
    note(c, "remove", path);
    unlist(c, file);
    return 0;
}

void card_sync_file(card *c, card_file *file)
{
    buffer_print(&c->journal, "fsync %s\n", file->path);
    file->is_dirty = false;
    set_bytes(find_or_add(&c->durable, file->path, file->is_folder), file->bytes.bytes,
              file->bytes.length);
}

void card_sync(card *c)
{
    if (c->mirror.length && c->is_changed)
        export_changes(c);
    buffer_print(&c->journal, "sync\n");
    for (card_file *file = c->cached; file; file = file->next)
        file->is_dirty = false;
    copy_list(&c->durable, c->cached);
    c->is_changed = false;
}

bool card_is_synced(const card *c) { return !c->is_changed; }
