/* Paths, folders and listings, on top of platform.h. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "buffer.h"
#include "platform.h"

/* Writes folder/name. Returns false, leaving "", if that is too long. */
bool path_join(char path[PATH_SIZE], const char *folder, const char *name);

/* Writes a full path as it is, and any other name as path_join does. False if it is too long. */
bool path_resolve(char path[PATH_SIZE], const char *folder, const char *name);

/* Resolves "." and ".." and backslashes. Returns false if the name leads out of its folder. */
bool path_tidy(char tidy[PATH_SIZE], const char *name);

/* What follows the last slash. */
const char *path_base_name(const char *path);

bool path_is_inside(const char *path, const char *folder);

/* Whether a name ends in `ending`, which is in small letters, in any letter case. */
bool path_ends_with(const char *path, const char *ending);

/* Whether a file has these characters at that offset. */
bool file_has_mark(const pp_bytes *file, size_t offset, const char *mark);

/* Makes the folders above a file. */
bool file_make_folders_for(const char *path, pp_error *error);

/* Writes a file as platform_write_file does, first making the folders above it. */
bool file_write_with_folders(const char *path, const void *bytes, size_t length, pp_error *error);

/* A pp_name_visitor that adds each name to a buffer; then two ways to have such names in order,
 * once each. */
void names_collect(void *names, const char *name);
void names_sort(buffer *names);
void names_visit_sorted(const buffer *names, pp_name_visitor *visit, void *user);

enum { MAX_WALK_DEPTH = 16, MAX_WALK_ENTRIES = 20000 };

typedef enum walk_result { WALK_WHOLE, WALK_UNREADABLE, WALK_PAST_LIMIT } walk_result;

/* Adds the names of all but the folders under a folder to `names`, in order and from that folder.
 * It leaves out litter, and the folders at the top that `skipped` names; that ends with NULL, or is
 * NULL. A folder that does not exist is empty. It goes on past a folder that is unreadable or too
 * deep, and `error` tells of the first failure. */
walk_result folder_walk(const char *folder, const char *const *skipped, buffer *names,
                        pp_error *error);

#endif
