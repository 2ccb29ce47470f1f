#include "web_storage.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/log.h"

#include <protoplay/format.h>
#include <protoplay/reader.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { VERSION = 1 };

static bool parse(const char *path, const buffer *text, char name[WEB_STORAGE_SIZE],
                  pp_error *error)
{
    static const char *const only[] = {"name", NULL};
    pp_reader reader;
    name[0] = '\0';
    pp_reader_start(&reader, path, text->bytes, text->length, VERSION);
    while (pp_read_line(&reader)) {
        pp_read_choice(&reader, only);
        const char *word = pp_read_word(&reader, "a name");
        if (name[0])
            pp_reader_fail(&reader, "this is a second name; keep the one that was uploaded");
        else if (strlen(word) >= WEB_STORAGE_SIZE || strchr(word, '/'))
            pp_reader_fail(&reader, "a name has at most %d bytes, and no /", WEB_STORAGE_SIZE - 1);
        pp_copy_text(name, WEB_STORAGE_SIZE, word);
    }
    return pp_reader_finish(&reader, error) &&
           (name[0] || pp_fail(error, "%s: it needs a line such as \"name 5f2c9a\"", path));
}

/* A hash and not a random number, so that two checkouts of one commit agree. */
static bool create(const char *path, const char *program, char name[WEB_STORAGE_SIZE],
                   pp_error *error)
{
    buffer bytes = {0}, text = {0};
    if (platform_read_file(program, &bytes, error) != FILE_READ)
        return false;
    snprintf(name, WEB_STORAGE_SIZE, "%016" PRIx64, hash_bytes(bytes.bytes, bytes.length));
    buffer_print(&text,
                 "# Players' browsers keep this game's scores and settings under this name.\n"
                 "# Keep the file with the sources: a page with another name does not find them.\n"
                 "version %d\nname %s\n",
                 VERSION, name);
    /* A game in a folder that cannot be written, such as an installed example, can be packed. */
    pp_error why;
    if (platform_write_file(path, text.bytes, text.length, &why))
        fprintf(stderr,
                "protoplay: made %s; keep it with your sources, so that players' scores outlast "
                "a new upload\n",
                path);
    else
        log_warning("%s; before you upload a changed game, give it that file with \"name %s\"",
                    why.message, name);
    buffer_free(&bytes);
    buffer_free(&text);
    return true;
}

bool web_storage_name(const char *folder, const char *program, char name[WEB_STORAGE_SIZE],
                      pp_error *error)
{
    char path[PATH_SIZE];
    buffer text = {0};
    path_join(path, folder, "web-storage.cfg");
    const file_result result = platform_read_file(path, &text, error);
    const bool well = result == FILE_MISSING
                          ? create(path, program, name, error)
                          : result == FILE_READ && parse(path, &text, name, error);
    buffer_free(&text);
    return well;
}
