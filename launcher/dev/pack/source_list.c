#include "linker_parts.h"

#include "base/files.h"
#include "dev/build/tree.h"

#include <glob.h>
#include <string.h>

static void add_matches(buffer *names, const char *root, const char *line)
{
    buffer pattern = {0};
    for (const char *c = root; *c; c++)
        buffer_print(&pattern, "%s%c", *c == '/' ? "" : "\\", *c);
    buffer_print(&pattern, "/%s", line);
    glob_t found = {0};
    glob(pattern.bytes, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        buffer_add_string(names, found.gl_pathv[i] + strlen(root) + 1);
    globfree(&found);
    buffer_free(&pattern);
}

static bool read_lines(const char *root, const char *list, buffer *named, buffer *left_out,
                       pp_error *error)
{
    buffer text = {0};
    bool well = tree_add_file(&text, root, list, error);
    for (char *rest = text.bytes; well && rest;) {
        const char *line = strsep(&rest, "\n");
        if (line[0] == '#' || line[0] == '\0')
            continue;
        if (line[0] == '!')
            add_matches(left_out, root, line + 1);
        else if (path_ends_with(line, ".list"))
            well = read_lines(root, line, named, left_out, error);
        else
            add_matches(named, root, line);
    }
    buffer_free(&text);
    return well;
}

bool source_list_read(const char *root, const char *list, buffer *sources, pp_error *error)
{
    buffer named = {0}, passed = {0};
    const bool well = read_lines(root, list, &named, &passed, error);
    for (const char *name = NULL; well && (name = buffer_next_string(&named, name));)
        if (buffer_add_new_string(&passed, name))
            buffer_add_string(sources, name);
    buffer_free(&named);
    buffer_free(&passed);
    return well;
}
