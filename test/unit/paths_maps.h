/* Graphs from text and back, for the tests of paths. */
#ifndef TEST_PATHS_MAPS_H
#define TEST_PATHS_MAPS_H

#include "support/check.h"

#include <protoplay.h>

#define AT(x, y) ((pp_vec){PP_FIX(x), PP_FIX(y)})

#define assert_near(position, across, down)                                                        \
    do {                                                                                           \
        assert_between((position).x, PP_FIX(across) - 64, PP_FIX(across) + 64);                    \
        assert_between((position).y, PP_FIX(down) - 64, PP_FIX(down) + 64);                        \
    } while (0)

static inline void keep_warning(void *user, const char *message) { pp_fail(user, "%s", message); }

/* `message` gets the mistake, or the last warning. */
static inline pp_paths *try_map(const char *text, pp_error *message)
{
    pp_reader reader;
    pp_reader_start(&reader, "a.paths", text, strlen(text), PP_PATHS_VERSION);
    reader.warn = keep_warning;
    reader.user = message;
    message->message[0] = '\0';
    pp_paths *paths = pp_paths_read(&reader);
    assert_int_equal(pp_reader_finish(&reader, message), paths != NULL);
    return paths;
}

static inline pp_paths *map_of(const char *text)
{
    pp_error message;
    pp_paths *paths = try_map(text, &message);
    assert_string_equal(message.message, "");
    return paths;
}

/* For pp_free. */
static inline char *text_of(const pp_paths *paths)
{
    pp_writer out = {0};
    pp_paths_write(paths, &out);
    assert_false(out.failed);
    return out.bytes;
}

static inline pp_way way_between(const pp_paths *paths, pp_node_id from, pp_node_id to)
{
    static pp_way_scratch scratch[PP_WAY_ROOM(100)];
    return pp_find_way(paths, from, to, NULL, 0, scratch, sizeof scratch);
}

#endif
