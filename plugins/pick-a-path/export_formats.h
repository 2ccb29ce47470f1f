/* The writers behind export_map. */
#ifndef PICK_EXPORT_FORMATS_H
#define PICK_EXPORT_FORMATS_H

#include "comments.h"

/* A length or coordinate as a decimal of at most `places` places, in pp_format's pool. */
const char *export_number(int64_t value, int places);

/* Now and then in a long loop, calls pp_progress. */
void export_progress(int done, int total);

/* Writes what is in `out` as a file, unless memory ran out, and frees it. */
bool export_bytes(const char *path, pp_writer *out, pp_error *error);

bool export_three_files(const pp_paths *paths, const comments *notes, const char *path,
                        pp_error *error);
bool export_json(const pp_paths *paths, const char *path, pp_error *error);
bool export_svg(const pp_paths *paths, const char *path, pp_error *error);
bool export_png(const pp_paths *paths, const char *path, pp_error *error);

#endif
