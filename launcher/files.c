#include "files.h"

#include "log.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool path_join(char path[PATH_SIZE], const char *folder, const char *name)
{
    const size_t folder_length = strlen(folder), name_size = strlen(name) + 1;
    if (folder_length + 1 + name_size > PATH_SIZE) {
        path[0] = '\0';
        return false;
    }
    memmove(path, folder, folder_length + 1);
    path[folder_length] = '/';
    memcpy(path + folder_length + 1, name, name_size);
    return true;
}

bool path_tidy(char tidy[PATH_SIZE], const char *name)
{
    size_t length = 0;
    while (*name) {
        const size_t part = strcspn(name, "/\\");
        if (part == 2 && strncmp(name, "..", 2) == 0) {
            if (length == 0)
                return false;
            while (length > 0 && tidy[--length] != '/') {
            }
        } else if (part > 1 || (part == 1 && name[0] != '.')) {
            if (length + part + 2 > PATH_SIZE)
                return false;
            if (length > 0)
                tidy[length++] = '/';
            memcpy(tidy + length, name, part);
            length += part;
        }
        name += part + (name[part] != '\0');
    }
    tidy[length] = '\0';
    return length > 0;
}

const char *path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_inside(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

bool path_ends_with(const char *path, const char *ending)
{
    if (strlen(path) < strlen(ending))
        return false;
    for (path += strlen(path) - strlen(ending); *path; path++, ending++)
        if ((*path >= 'A' && *path <= 'Z' ? *path - 'A' + 'a' : *path) != *ending)
            return false;
    return true;
}

bool file_make_folders_for(const char *path, pp_error *error)
{
    char folder[PATH_SIZE];
    if (!*path || !pp_copy_text(folder, sizeof folder, path))
        return pp_fail(error, "%.200s: the path is empty or too long", path);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!platform_make_folder(folder, error))
            return false;
        *slash = '/';
    }
    return true;
}

bool file_write_with_folders(const char *path, const void *bytes, size_t length, pp_error *error)
{
    return file_make_folders_for(path, error) && platform_write_file(path, bytes, length, error);
}

void names_collect(void *names, const char *name) { buffer_add_string(names, name); }

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void names_visit_sorted(const buffer *names, pp_visitor *visit, void *user)
{
    size_t count = 0;
    for (const char *name = NULL; (name = buffer_next_string(names, name));)
        count++;
    const char **sorted = must_alloc(count * sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = buffer_next_string(names, i ? sorted[i - 1] : NULL);
    qsort(sorted, count, sizeof *sorted, by_name);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(sorted[i], sorted[i - 1]) != 0)
            visit(user, sorted[i]);
    free(sorted);
}

/* The byte that an escape such as %0A stands for, or 0 if there is none here. */
static int escaped_byte(const char *text)
{
    static const char digits[] = "0123456789ABCDEF";
    const char *high = text[0] == '%' && text[1] ? strchr(digits, text[1]) : NULL;
    const char *low = high && text[2] ? strchr(digits, text[2]) : NULL;
    return low ? (int)((high - digits) * 16 + (low - digits)) : 0;
}

void text_write_quoted(buffer *line, const char *text)
{
    buffer_add(line, "\"", 1);
    while (*text) {
        const char *start = text;
        const uint32_t character = pp_utf8_next(&text);
        /* The reader refuses what is not UTF-8, and drops a byte-order mark. */
        if (character < ' ' || character == 0xfffd || character == 0xfeff || escaped_byte(start))
            while (start < text)
                buffer_print(line, "%%%02X", (uint8_t)*start++);
        else if (character == '"')
            buffer_add(line, "\"\"", 2);
        else
            buffer_add(line, start, (size_t)(text - start));
    }
    buffer_add(line, "\"", 1);
}

const char *text_read_quoted(pp_reader *reader, const char *what)
{
    const char *word = pp_read_word(reader, what);
    if (!*word)
        return word;
    /* The word lies in the reader's own buffer, and only gets shorter. */
    char *to = reader->words + (word - reader->words);
    for (const char *from = word; *from;) {
        const int byte = escaped_byte(from);
        *to++ = (char)(byte ? byte : *from);
        from += byte ? 3 : 1;
    }
    *to = '\0';
    return word;
}

static kept_result set_aside(const char *path, const char *why)
{
    enum { MAX_KEPT = 100 };
    buffer aside = {0};
    buffer_print(&aside, "%s.damaged", path);
    for (int i = 2; i < MAX_KEPT && platform_file_exists(aside.bytes); i++) {
        buffer_set_length(&aside, 0);
        buffer_print(&aside, "%s.damaged-%d", path, i);
    }
    const bool moved = platform_rename(path, aside.bytes);
    if (moved)
        log_warning("%s; the file is set aside as %s", why, path_base_name(aside.bytes));
    else
        log_warning("%s; the file is not used", why);
    buffer_free(&aside);
    return moved ? KEPT_NONE : KEPT_UNTOUCHED;
}

kept_result kept_file_read(const char *path, int newest_version,
                           void (*parse)(pp_reader *reader, void *into), void *into)
{
    buffer bytes = {0};
    pp_error error;
    const file_result found = platform_read_file(path, &bytes, &error);
    kept_result result = found == FILE_MISSING ? KEPT_NONE : KEPT_UNTOUCHED;
    bool damaged = false;
    if (found == FILE_READ) {
        pp_reader reader;
        pp_reader_start(&reader, path, bytes.bytes, bytes.length, newest_version);
        reader.warn = log_reader_warning;
        parse(&reader, into);
        if (pp_reader_finish(&reader, &error))
            result = KEPT_READ;
        damaged = reader.failed && !reader.too_new;
    }
    buffer_free(&bytes);
    if (damaged)
        return set_aside(path, error.message);
    if (result == KEPT_UNTOUCHED)
        log_warning("%s; the file is left as it is", error.message);
    return result;
}
