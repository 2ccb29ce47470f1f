/* A card that is kept in a folder of the host's. */
#include "card_private.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void host_path(const card *c, const char *path, char result[PATH_MAX])
{
    snprintf(result, PATH_MAX, "%s/%s", c->mirror.bytes, path);
}

static bool import_file(card *c, const char *path, const char *on_host)
{
    FILE *stream = fopen(on_host, "rb");
    if (!stream)
        return false;
    buffer bytes = {0};
    buffer_add(&bytes, "", 0);
    char chunk[4096];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        buffer_add(&bytes, chunk, length);
    card_put(c, path, bytes.bytes, bytes.length);
    buffer_free(&bytes);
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
            is_fine = card_create(c, path, true) == 0 && import_folder(c, path);
    }
    if (listing)
        closedir(listing);
    return is_fine;
}

bool card_mirror(card *c, const char *folder)
{
    buffer_print(&c->mirror, "%s", folder);
    bool is_fine = import_folder(c, "");
    card_settle(c);
    buffer_set_length(&c->journal, 0);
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
void card_export_changes(card *c)
{
    char on_host[PATH_MAX];
    for (card_file *old = c->removed; old; old = old->next) {
        host_path(c, old->path, on_host);
        if (old->path[0] && !card_find(c, old->path) && !passes_a_link(c, old->path))
            remove(on_host);
        old->path[0] = '\0';
    }
    for (const card_file *file = c->cached; file; file = file->next) {
        host_path(c, file->path, on_host);
        if (strstr(c->journal.bytes, file->path) &&
            (passes_a_link(c, file->path) || !export_file(file, on_host)))
            fprintf(stderr, "%s: cannot be written\n", on_host);
    }
}
