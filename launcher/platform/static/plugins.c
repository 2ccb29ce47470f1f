/* The plugin part of platform.h, over the list that the build makes. */
#include "linked.h"

#include "base/files.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <string.h>

static const char *loose_folder;

void linked_use_loose_files(const char *folder) { loose_folder = folder; }

/* One that lacks an id goes by its folder, so that the launcher can say what is wrong with it. */
static const char *id_of(const linked_plugin *linked)
{
    const pp_plugin *plugin = linked->entry();
    return plugin && plugin->id ? plugin->id : linked->folder;
}

static void describe(const linked_plugin *linked, plugin_source *source)
{
    *source = (plugin_source){0};
    snprintf(source->path, sizeof source->path, "%s.so", id_of(linked));
    if (loose_folder)
        path_join(source->loose, loose_folder, id_of(linked));
}

static const linked_plugin *find(const char *path)
{
    for (const linked_plugin *linked = linked_plugins; linked->entry; linked++) {
        const char *id = id_of(linked);
        if (strncmp(path, id, strlen(id)) == 0 && strcmp(path + strlen(id), ".so") == 0)
            return linked;
    }
    return NULL;
}

void platform_list_plugins(void (*visit)(void *user, const plugin_source *), void *user)
{
    for (const linked_plugin *linked = linked_plugins; linked->entry; linked++) {
        plugin_source source;
        describe(linked, &source);
        /* A user's changed copy of a bundled game comes first, and takes its place. */
        if (find(source.path) == linked)
            visit(user, &source);
    }
}

bool platform_find_plugin(const char *path, plugin_source *source, pp_error *error)
{
    const linked_plugin *linked = find(path);
    if (!linked)
        return pp_fail(error, "%s: this program runs only its built-in plugins; `list` names them",
                       path);
    describe(linked, source);
    return true;
}

const pp_plugin *platform_load_plugin(const char *path, pp_error *error)
{
    const linked_plugin *linked = find(path);
    const pp_plugin *plugin = linked ? linked->entry() : NULL;
    if (!plugin)
        pp_fail(error, "it is not built into this program");
    return plugin;
}

const char *linked_only_plugin(void)
{
    static plugin_source source;
    if (!linked_plugins[0].entry || linked_plugins[1].entry)
        return NULL;
    describe(linked_plugins, &source);
    return source.path;
}
