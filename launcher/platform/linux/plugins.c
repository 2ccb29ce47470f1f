/* Plugins as .so files: where they are looked for, and loading one. */
#include "base/files.h"
#include "linux.h"

#include <protoplay/format.h>

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ROOT/plugins/ID.so has its loose files in ROOT/data/ID. */
static bool find_checkout_data(const char *path, char loose[PATH_SIZE])
{
    char ours[PATH_SIZE], real[PATH_MAX];
    if (!installation_find(INSTALLED_PLUGINS, ours, NULL) || !realpath(path, real))
        return false;
    const char *name = path_base_name(real);
    const size_t length = strlen(ours);
    if (name != real + length + 1 || strncmp(real, ours, length) != 0 ||
        !path_ends_with(name, ".so"))
        return false;
    ours[path_base_name(ours) - ours - 1] = '\0';
    return path_join(loose, ours, pp_format("data/%.*s", (int)strlen(name) - 3, name)) &&
           platform_file_exists(loose);
}

bool platform_find_plugin(const char *path, plugin_source *source, pp_error *error)
{
    const os_file file = os_describe_file(path);
    if (file.kind == OS_NO_FILE)
        return pp_fail(error, "%s: cannot read it: %s", path, strerror(errno));
    if (file.kind != OS_PLAIN_FILE)
        return pp_fail(error, "%s: it is not a file; a plugin is a .so file", path);
    *source = (plugin_source){.stamp = file.stamp};
    pp_copy_text(source->path, sizeof source->path, path);
    if (!find_checkout_data(path, source->loose)) {
        /* One that was compiled by hand has no assets inside, so it gets the data beside it. */
        source->loose_if_bare = true;
        snprintf(source->loose, sizeof source->loose, "%.*sdata",
                 (int)(path_base_name(path) - path), path);
    }
    return true;
}

/* By real paths, so that a folder named twice is listed once. */
static void add_folder(buffer *folders, const char *folder)
{
    char real[PATH_MAX];
    if (realpath(folder, real))
        buffer_add_new_string(folders, real);
}

void platform_list_plugins(void (*visit)(void *user, const plugin_source *), void *user)
{
    buffer folders = {0};
    char path[PATH_SIZE];
    /* Unlike in PATH, an empty entry is not the current directory. */
    for (const char *list = getenv("PROTOPLAY_PLUGINS"); list && *list; list += *list == ':') {
        const size_t length = strcspn(list, ":");
        snprintf(path, sizeof path, "%.*s", (int)length, list);
        add_folder(&folders, path);
        list += length;
    }
    if (path_join(path, files_data_folder(), "plugins"))
        add_folder(&folders, path);
    if (installation_find(INSTALLED_PLUGINS, path, NULL))
        add_folder(&folders, path);
    for (const char *folder = NULL; (folder = buffer_next_string(&folders, folder));) {
        buffer names = {0};
        plugin_source source;
        platform_list_folder(folder, names_collect, &names, NULL);
        names_sort(&names);
        for (const char *name = NULL; (name = buffer_next_string(&names, name));)
            if (name[0] != '.' && path_ends_with(name, ".so") && path_join(path, folder, name) &&
                platform_find_plugin(path, &source, NULL))
                visit(user, &source);
        buffer_free(&names);
    }
    buffer_free(&folders);
}

/* A copy in memory cannot be overwritten while it runs. Its descriptor stays open: a second copy
 * under the same name would be taken for the first, and debuggers read symbols through it. */
static void *open_private_copy(const char *path, const buffer *bytes, pp_error *error)
{
    const int copy = worker_library_file(pp_format("%.200s", path_base_name(path)));
    if (copy < 0 || write(copy, bytes->bytes, bytes->length) != (ssize_t)bytes->length) {
        pp_fail(error, "it could not be copied into memory: %s", strerror(errno));
        return NULL;
    }
    char name[64];
    snprintf(name, sizeof name, "/proc/%ld/fd/%d", (long)getpid(), copy);
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *why = dlerror();
        const size_t length = strlen(name);
        pp_fail(error, "it cannot be loaded: %s",
                strncmp(why, name, length) ? why : why + length + 2);
        close(copy);
    }
    return library;
}

const pp_plugin *platform_load_plugin(const char *path, pp_error *error)
{
    buffer bytes = {0};
    void *library = NULL;
    if (platform_read_file(path, &bytes, error) != FILE_READ)
        pp_fail(error, "it cannot be read (%s)", error->message);
    else if (elf_check(bytes.bytes, bytes.length, error))
        library = open_private_copy(path, &bytes, error);
    buffer_free(&bytes);
    if (!library)
        return NULL;

    const void *symbol = dlsym(library, "pp_plugin_entry");
    const pp_plugin *(*entry)(void);
    memcpy(&entry, &symbol, sizeof entry);
    const pp_plugin *plugin = symbol ? entry() : NULL;
    if (!plugin)
        pp_fail(error, "it is not a Protoplay plugin: %s",
                symbol ? "its entry yields nothing"
                       : "it has no pp_plugin_entry, which PP_PLUGIN makes");
    return plugin;
}
