#include "load_names.h"

#include "load.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *const part_extensions[PART_COUNT] = {".ndat", ".edat", ".cdat"};
const char *const part_keys[PART_COUNT] = {"node", "edge", "character"};

bool name_ends_in(const char *path, const char *extension)
{
    if (strlen(path) < strlen(extension))
        return false;
    for (path += strlen(path) - strlen(extension); *extension; path++, extension++)
        if (tolower((unsigned char)*path) != *extension)
            return false;
    return true;
}

const char *name_in_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int name_part(const char *path)
{
    for (int part = 0; part < PART_COUNT; part++)
        if (name_ends_in(path, part_extensions[part]))
            return part;
    return -1;
}

static void cross_out(void *user, const char *name)
{
    const char **sought = user;
    if (*sought && strcmp(*sought, name) == 0)
        *sought = NULL;
}

bool name_exists(const char *path)
{
    char folder[PP_MAX_PATH];
    const char *sought = name_in_folder(path);
    pp_copy_text(folder, (size_t)(sought - path) + 1, path);
    pp_list_files(*folder ? folder : ".", cross_out, (void *)&sought, NULL);
    return sought == NULL;
}

static void set_extension(char *name, int part, bool is_upper)
{
    char *extension = name + strlen(name) - strlen(part_extensions[part]);
    for (const char *c = part_extensions[part]; *c; c++)
        *extension++ = is_upper ? (char)toupper(*c) : *c;
}

bool name_parts(const char *path, char names[PART_COUNT][PP_MAX_PATH], pp_error *error)
{
    for (int part = 0; part < PART_COUNT; part++) {
        if (!pp_copy_text(names[part], PP_MAX_PATH, path))
            return pp_fail(error, "%.60s...: the path is too long", path);
        if (part == name_part(path))
            continue;
        /* In the letter case of the given one, unless it is there only in the other. */
        const bool is_upper = path[strlen(path) - 1] == 'T';
        set_extension(names[part], part, !is_upper);
        const bool has_other_case = name_exists(names[part]);
        set_extension(names[part], part, is_upper);
        if (has_other_case && !name_exists(names[part]))
            set_extension(names[part], part, !is_upper);
    }
    return true;
}

/* A full path without "." and "..", with a slash before each name; "" is the root. */
typedef struct full_path {
    char text[3 * PP_MAX_PATH];
} full_path;

/* Follows the first `length` bytes of `path` from there. */
static void follow(full_path *place, const char *path, size_t length)
{
    const char *end = path + (length < PP_MAX_PATH ? length : PP_MAX_PATH);
    if (length > 0 && *path == '/')
        place->text[0] = '\0';
    for (size_t step; path < end; path += step + 1) {
        step = strcspn(path, "/");
        const size_t used = strlen(place->text);
        if (step == 2 && strncmp(path, "..", 2) == 0 && used > 0)
            *strrchr(place->text, '/') = '\0';
        else if (step > 2 || strncmp(path, "..", step) != 0)
            snprintf(place->text + used, sizeof place->text - used, "/%.*s", (int)step, path);
    }
}

static void find_folder(full_path *folder, const char *file)
{
    folder->text[0] = '\0';
    follow(folder, pp_working_folder(), strlen(pp_working_folder()));
    if (file)
        follow(folder, file, (size_t)(name_in_folder(file) - file));
}

static const char *seen_from(const char *folder, const char *file)
{
    size_t shared = 0;
    for (size_t i = 0; file[i] && (i == 0 || folder[i - 1] == file[i - 1]); i++)
        if (file[i] == '/' && (folder[i] == '/' || folder[i] == '\0'))
            shared = i;
    const char *name = file + shared + (*file != '\0');
    for (const char *c = folder + shared; *c; c++)
        name = *c == '/' ? pp_format("../%s", name) : name;
    return name;
}

const char *load_full_path(char full[PP_MAX_PATH], const char *from, const char *name)
{
    full_path place;
    find_folder(&place, from);
    follow(&place, name, strlen(name));
    pp_copy_text(full, PP_MAX_PATH, place.text);
    return full;
}

bool load_carry_background(pp_paths **paths, const char *from, const char *to)
{
    pp_paths_settings settings = pp_paths_get_settings(*paths);
    if (!*settings.background)
        return true;
    full_path image, folder;
    find_folder(&image, from);
    follow(&image, settings.background, strlen(settings.background));
    find_folder(&folder, to);
    settings.background = to ? seen_from(folder.text, image.text) : image.text;
    return pp_paths_reserve(paths, (pp_paths_counts){0}, NULL) &&
           pp_paths_set_settings(*paths, &settings);
}
