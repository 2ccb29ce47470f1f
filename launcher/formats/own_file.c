#include "own_file.h"

#include "../../sdk/src/core/versions.h"
#include "base/files.h"
#include "base/log.h"

#include <protoplay/format.h>

#include <string.h>

/* The byte that an escape such as %0A stands for, or 0 if there is none here. */
static int escaped_byte(const char *text)
{
    static const char digits[] = "0123456789ABCDEF";
    const char *high = text[0] == '%' && text[1] ? strchr(digits, text[1]) : NULL;
    const char *low = high && text[2] ? strchr(digits, text[2]) : NULL;
    return low ? (int)((high - digits) * 16 + (low - digits)) : 0;
}

void text_write_quoted(buffer *line, const char *text)
{
    buffer_add(line, "\"", 1);
    while (*text) {
        const char *start = text;
        const uint32_t character = pp_utf8_next(&text);
        /* The reader refuses what is not UTF-8, and drops a byte-order mark. */
        if (character < ' ' || character == 0xfffd || character == 0xfeff || escaped_byte(start))
            while (start < text)
                buffer_print(line, "%%%02X", (uint8_t)*start++);
        else if (character == '"')
            buffer_add(line, "\"\"", 2);
        else
            buffer_add(line, start, (size_t)(text - start));
    }
    buffer_add(line, "\"", 1);
}

const char *text_read_quoted(pp_reader *reader, const char *what)
{
    const char *word = pp_read_word(reader, what);
    if (!*word)
        return word;
    /* The word lies in the reader's own buffer, and only gets shorter. */
    char *to = reader->words + (word - reader->words);
    for (const char *from = word; *from;) {
        const int byte = escaped_byte(from);
        *to++ = (char)(byte ? byte : *from);
        from += byte ? 3 : 1;
    }
    *to = '\0';
    return word;
}

static own_file_result set_aside(const char *path, const char *why)
{
    enum { MAX_KEPT = 100 };
    buffer aside = {0};
    buffer_print(&aside, "%s.damaged", path);
    for (int i = 2; i < MAX_KEPT && platform_file_exists(aside.bytes); i++) {
        buffer_set_length(&aside, 0);
        buffer_print(&aside, "%s.damaged-%d", path, i);
    }
    const bool moved = platform_rename(path, aside.bytes);
    if (moved)
        log_warning("%s; the file is set aside as %s", why, path_base_name(aside.bytes));
    else
        log_warning("%s; the file is not used", why);
    buffer_free(&aside);
    return moved ? OWN_FILE_NONE : OWN_FILE_UNTOUCHED;
}

own_file_result own_file_read(const char *path, int newest_version,
                              void (*parse)(pp_reader *reader, void *into), void *into)
{
    buffer bytes = {0};
    pp_error error;
    const file_result found = platform_read_file(path, &bytes, &error);
    own_file_result result = found == FILE_MISSING ? OWN_FILE_NONE : OWN_FILE_UNTOUCHED;
    bool damaged = false;
    if (found == FILE_READ) {
        pp_reader reader;
        pp_reader_start(&reader, path, bytes.bytes, bytes.length, newest_version);
        reader.warn = log_reader_warning;
        parse(&reader, into);
        if (pp_reader_finish(&reader, &error))
            result = OWN_FILE_READ;
        damaged = reader.failed && !reader.too_new;
    }
    buffer_free(&bytes);
    if (damaged)
        return set_aside(path, error.message);
    if (result == OWN_FILE_UNTOUCHED)
        log_warning("%s; the file is left as it is", error.message);
    return result;
}

bool own_file_may_replace(const char *path, int newest_version, pp_error *error)
{
    buffer old = {0};
    const bool may = platform_is_stream(path) ||
                     platform_read_file(path, &old, NULL) != FILE_READ ||
                     ppi_may_replace(path, old.bytes, old.length, newest_version, error);
    buffer_free(&old);
    return may;
}
