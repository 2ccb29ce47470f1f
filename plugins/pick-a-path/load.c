#include "load.h"

#include "tiles.h"

#include <string.h>

typedef enum format { OWN, THREE_FILES, TILES, MOVING_AI, TYPED_MAZE } format;

/* What is learnt beside the map. */
typedef struct findings {
    pp_error error, first; /* of the warnings */
    int count;
    bool wants_comments;
    comments notes;
    const pp_reader *reader;
    pp_writer lines; /* of that reader's file, as ints; each was left out, or merged with another */
} findings;

static void keep_warning(void *user, const char *message)
{
    findings *heard = user;
    if (heard->count++ == 0)
        pp_fail(&heard->first, "%s", message);
    if (heard->reader && heard->reader->line > 0)
        pp_write_bytes(&heard->lines, &heard->reader->line, sizeof heard->reader->line);
}

static void start(pp_reader *reader, const char *name, const char *bytes, size_t length,
                  findings *heard)
{
    pp_reader_start(reader, name, bytes, length, PP_PATHS_VERSION);
    reader->warn = keep_warning;
    reader->user = heard;
    heard->reader = reader;
    heard->lines.length = 0;
    reader->progress = pp_progress;
}

/* Grid maps go by many names, so what is in the file decides where the name does not. */
static format format_of(const char *path, const char *bytes, size_t length)
{
    if (!path || pp_file_has_extension(path, ".paths"))
        return OWN;
    if (name_part(path) >= 0)
        return THREE_FILES;
    if (tiles_is_map(path))
        return TILES;
    pp_reader reader;
    pp_reader_start(&reader, path, bytes, length, PP_PATHS_VERSION);
    if (import_looks_like_moving_ai(&reader))
        return MOVING_AI;
    pp_reader_start(&reader, path, bytes, length, PP_PATHS_VERSION);
    if (import_looks_like_typed_maze(&reader) || pp_file_has_extension(path, ".maze .txt"))
        return TYPED_MAZE;
    return pp_file_has_extension(path, ".map") ? MOVING_AI : OWN;
}

bool load_is_grid(const char *path, const char *bytes, size_t length)
{
    return format_of(path, bytes, length) >= MOVING_AI;
}

/* A .paths file, or with `key` one of the three files, which adds to `earlier`. */
static pp_paths *read_own(const char *name, const char *bytes, size_t length, pp_paths *earlier,
                          const char *key, findings *heard)
{
    pp_reader reader;
    start(&reader, name, bytes, length, heard);
    pp_paths *paths = pp_paths_read_part(&reader, earlier, key);
    if (pp_reader_finish(&reader, &heard->error) && heard->wants_comments)
        comments_read(&heard->notes, bytes, length, key, &heard->lines);
    return paths;
}

static pp_paths *read_unfinished(const char *path, findings *heard)
{
    size_t length;
    char *bytes = pp_read_file(path, &length, &heard->error);
    keep_warning(heard, pp_format("the export of these three files was cut short, so the map is "
                                  "taken from %s; export it again",
                                  pp_file_name(path)));
    pp_paths *paths = bytes ? read_own(path, bytes, length, NULL, NULL, heard) : NULL;
    pp_free(bytes);
    return paths;
}

static pp_paths *read_three_files(const char *path, const char *bytes, size_t length,
                                  findings *heard)
{
    char names[PART_COUNT][PP_MAX_PATH], unfinished[PP_MAX_PATH];
    pp_error *error = &heard->error;
    if (name_unfinished(path, unfinished, NULL) && name_exists(unfinished))
        return read_unfinished(unfinished, heard);
    if (!name_parts(path, names, error))
        return NULL;
    pp_paths *paths = NULL;
    for (int part = 0; part < PART_COUNT && (paths || part == 0); part++) {
        const bool is_given = part == name_part(path);
        size_t size = length;
        char *other = is_given ? NULL : pp_read_file(names[part], &size, error);
        if (!is_given && !other) {
            pp_fail(error, "%s; this map needs its .ndat, .edat and .cdat files together",
                    error->message);
            pp_paths_free(paths);
            return NULL;
        }
        paths =
            read_own(names[part], is_given ? bytes : other, size, paths, part_keys[part], heard);
        pp_free(other);
    }
    return paths;
}

pp_load_result load_map(pp_paths **paths, comments *notes, const char *path, const char *bytes,
                        size_t length, pp_error *message)
{
    const format kind = format_of(path, bytes, length);
    findings heard = {.wants_comments = notes};
    pp_paths *map;
    if (kind == OWN) {
        map = read_own(path ? path : "the map", bytes, length, NULL, NULL, &heard);
    } else if (kind == THREE_FILES) {
        map = read_three_files(path, bytes, length, &heard);
    } else if (kind == TILES) {
        map = tiles_import(path, &heard.error);
    } else {
        pp_reader reader;
        start(&reader, path, bytes, length, &heard);
        map = kind == MOVING_AI ? import_moving_ai(&reader) : import_typed_maze(&reader);
        pp_reader_finish(&reader, &heard.error);
    }
    pp_free(heard.lines.bytes);
    if (!map || heard.notes.records.failed) {
        pp_fail(message, "%s",
                heard.notes.records.failed ? "there is not enough memory for the map"
                                           : heard.error.message);
        pp_paths_free(map);
        comments_free(&heard.notes);
        return PP_LOAD_FAILED;
    }
    pp_fail(message, "%s%s", heard.first.message,
            heard.count > 1 ? pp_format(" (and %d more)", heard.count - 1) : "");
    pp_paths_free(*paths);
    *paths = map;
    if (notes) {
        comments_free(notes);
        *notes = heard.notes;
    }
    return kind == OWN ? PP_LOAD_DONE : PP_LOAD_IMPORTED;
}
