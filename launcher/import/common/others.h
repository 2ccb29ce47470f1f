/* The other files that a source names, such as a tileset's image or a font's page. */
#ifndef COMMON_OTHERS_H
#define COMMON_OTHERS_H

#include "base/importer.h"
#include "platform.h"

/* Writes the name, for `fetch`, of the file that `path` means in the file `owner`. */
void import_name_beside(char name[PATH_SIZE], const char *owner, const char *path);

/* The pixels of an image of any kind in the table, an Aseprite file too. They point into `storage`,
 * or into the file if a build has imported it. The message starts with the name. */
bool import_decode_image(const char *name, const pp_bytes *file, pp_pixels *pixels, buffer *storage,
                         pp_error *error);

/* The same for a file that is fetched. The pixels last until the next fetch. */
bool import_fetch_pixels(const import_source *source, const char *name, pp_pixels *pixels,
                         buffer *storage, pp_error *error);

#endif
