#include "contents.h"

#include "base/importer.h"

#include <protoplay/format.h>
#include <protoplay/reader.h>

#include <string.h>

/* Whether the name stands in quotes among the arguments of some call of the function. */
static bool is_passed_to(const char *code, const char *function, const char *name)
{
    const char *quoted = pp_format("\"%s\"", name);
    for (const char *call = code; (call = strstr(call, function)); call++)
        if (memmem(call, strcspn(call, ");"), quoted, strlen(quoted)))
            return true;
    return false;
}

/* Counts of lines. Those of the first three kinds have a sprite's key and its form too. */
typedef struct {
    int images, frames, animations, foreign;
} tally;

static bool has_two_numbers(pp_reader *reader)
{
    int count = 0;
    for (; pp_has_number(reader) && !reader->failed; count++)
        pp_read_word(reader, "a number");
    return count == 2 && !pp_has_word(reader);
}

static bool has_word(pp_reader *reader, const char *word)
{
    while (pp_has_word(reader) && !reader->failed) {
        if (pp_accept_word(reader, word))
            return true;
        pp_read_word(reader, "a word");
    }
    return false;
}

static bool accept_lesser_key(pp_reader *reader)
{
    static const char *const keys[] = {"origin",  "transparent", "margin",
                                       "spacing", "piece",       "box"};
    for (int i = 0; i < PP_COUNT(keys); i++)
        if (pp_accept_word(reader, keys[i]))
            return true;
    return false;
}

static void count_line(tally *t, pp_reader *reader)
{
    if (pp_accept_word(reader, "image") && pp_has_word(reader)) {
        const bool is_image = importer_for(pp_read_path(reader))->form == FORM_IMAGE;
        t->images += is_image;
        t->foreign += !is_image;
    } else if (pp_accept_word(reader, "frame")) {
        t->frames += has_two_numbers(reader);
    } else if (pp_accept_word(reader, "animation")) {
        t->animations += has_word(reader, "frames");
    } else if (!accept_lesser_key(reader)) {
        t->foreign++;
    }
    pp_skip_line(reader);
}

static bool reads_as_sprite(const char *name, const pp_bytes *bytes)
{
    tally t = {0};
    pp_reader reader;
    pp_reader_start(&reader, name, bytes->data, bytes->length, INT32_MAX);
    while (pp_read_line(&reader))
        count_line(&t, &reader);
    if (t.images > 1)
        return false;
    const int signs = t.images + (t.frames > 0) + (t.animations > 0);
    /* A sprite's file may have a misspelt line, but is not mostly something else. */
    return (t.images == 1 && t.foreign == 0) || (signs >= 2 && t.foreign < signs);
}

bool sprite_guess(const char *name, const pp_bytes *bytes, const char *code)
{
    if (is_passed_to(code, "pp_get_sprite", name))
        return true;
    if (is_passed_to(code, "pp_read_asset", name) || is_passed_to(code, "pp_get_text", name))
        return false;
    return reads_as_sprite(name, bytes);
}
