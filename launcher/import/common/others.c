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

bool import_fetch_pixels(const import_source *source, const char *name, pp_pixels *pixels,
                         buffer *storage, pp_error *error)
{
    pp_bytes file;
    if (!source->fetch(source->user, name, &file, error) ||
        !importer_check_use(name, &file, FORM_IMAGE, error))
        return false;
    const importer *row = importer_of(name, &file);
    buffer form = {0};
    import_part *parts = NULL;
    bool well = true;
    /* An image's importer fetches nothing, so the bytes last. */
    if (row->import && row->form == FORM_IMAGE) {
        import_source image = *source;
        image.name = name;
        image.bytes = file;
        image.wanted = "";
        image.parts = &parts;
        well = row->import(&image, &form, error);
        file = (pp_bytes){form.bytes, (uint32_t)form.length};
    }
    pp_error why;
    *pixels = (pp_pixels){.size = sizeof *pixels};
    well = well && (platform_decode_image(file.data, file.length, pixels, storage, &why) ||
                    pp_fail(error, "%s: %s", name, why.message));
    import_free_parts(&parts);
    buffer_free(&form);
    return well;
}
