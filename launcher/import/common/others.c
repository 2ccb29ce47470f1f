#include "others.h"

#include "base/files.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <string.h>

void import_name_beside(char name[PATH_SIZE], const char *owner, const char *path)
{
    const int folder = platform_is_full_path(path) ? 0 : (int)(path_base_name(owner) - owner);
    while (folder == 0 && strncmp(path, "./", 2) == 0)
        path += 2;
    snprintf(name, PATH_SIZE, "%.*s%s", folder, owner, path);
}

static bool fetch_nothing(void *user, const char *name, pp_bytes *bytes, pp_error *error)
{
    (void)user, (void)bytes;
    return pp_fail(error, "%s: an image cannot name another file", name);
}

bool import_decode_image(const char *name, const pp_bytes *file, pp_pixels *pixels, buffer *storage,
                         pp_error *error)
{
    if (!importer_check_use(name, file, FORM_IMAGE, error))
        return false;
    const importer *row = importer_of(name, file);
    pp_bytes form = *file;
    if (row->import && row->form == FORM_IMAGE) {
        import_part *parts = NULL;
        const import_source source = {
            .name = name, .bytes = *file, .fetch = fetch_nothing, .wanted = "", .parts = &parts};
        /* What it yields is a raw image in full colour, which is used where it lies. */
        buffer_set_length(storage, 0);
        const bool imported = row->import(&source, storage, error);
        import_free_parts(&parts);
        if (!imported)
            return false;
        form = (pp_bytes){storage->bytes, (uint32_t)storage->length};
    }
    pp_error why;
    *pixels = (pp_pixels){.size = sizeof *pixels};
    return platform_decode_image(form.data, form.length, pixels, storage, &why) ||
           pp_fail(error, "%s: %s", name, why.message);
}

bool import_fetch_pixels(const import_source *source, const char *name, pp_pixels *pixels,
                         buffer *storage, pp_error *error)
{
    pp_bytes file;
    return source->fetch(source->user, name, &file, error) &&
           import_decode_image(name, &file, pixels, storage, error);
}
