#include "json.h"

#include "../../../sdk/src/core/encodings.h"
#include "base/buffer.h"
#include "base/files.h"

#include <protoplay/format.h>

#include <string.h>

/* UTF-16 is turned into UTF-8 in `storage`. A byte-order mark is left out. */
static pp_bytes as_utf8(const pp_bytes *file, buffer *storage)
{
    if (file_has_mark(file, 0, "\xef\xbb\xbf"))
        return (pp_bytes){(const char *)file->data + 3, file->length - 3};
    size_t length;
    if ((file_has_mark(file, 0, "\xff\xfe") || file_has_mark(file, 0, "\xfe\xff")) &&
        ppi_plain_text(file->data, file->length, NULL, &length) &&
        buffer_reserve(storage, length)) {
        ppi_plain_text(file->data, file->length, storage->bytes, &length);
        return (pp_bytes){storage->bytes, (uint32_t)length};
    }
    return *file;
}

static const char *past_blanks(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n'))
        at++;
    return at;
}

/* From an opening quote to its closing one, or to the last byte if there is none. */
static const char *closing_quote(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        if (*at == '\\' && at + 1 < end)
            at++;
    return at < end ? at : end - 1;
}

static bool has_key(const char *at, const char *end, int wanted_depth, const char *key)
{
    const size_t length = strlen(key);
    at = past_blanks(at, end);
    if (at == end || *at != '{')
        return false;
    for (int depth = 0; at < end; at++) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at != '"')
            continue;
        const char *text = at + 1;
        at = closing_quote(at, end);
        if ((!wanted_depth || depth == wanted_depth) && at - text == (ptrdiff_t)length &&
            memcmp(text, key, length) == 0) {
            const char *next = past_blanks(at + 1, end);
            if (next < end && *next == ':')
                return true;
        }
    }
    return false;
}

bool json_file_has_key(const pp_bytes *file, int depth, const char *key)
{
    buffer storage = {0};
    const pp_bytes text = as_utf8(file, &storage);
    const char *start = text.data;
    const bool found = text.length && has_key(start, start + text.length, depth, key);
    buffer_free(&storage);
    return found;
}

/* Jansson takes some 40 bytes for a value and 250 for an object, so they are counted first. */
static bool check_limits(const char *name, const char *at, const char *end, pp_error *error)
{
    int values = 0, containers = 0, depth = 0;
    for (; at < end && depth <= JSON_MAX_DEPTH; at++) {
        if (*at == '"') {
            at = closing_quote(at, end);
        } else if (*at == ',') {
            values++;
        } else if (*at == '{' || *at == '[') {
            containers++;
            depth++;
        } else if (*at == '}' || *at == ']') {
            depth--;
        }
    }
    if (depth > JSON_MAX_DEPTH)
        return pp_fail(error, "%s: its JSON is nested deeper than the limit of %d", name,
                       JSON_MAX_DEPTH);
    if (values > JSON_MAX_VALUES || containers > JSON_MAX_CONTAINERS)
        return pp_fail(error, "%s: its JSON passes the limit of %d values, or %d objects and lists",
                       name, JSON_MAX_VALUES, JSON_MAX_CONTAINERS);
    return true;
}

json_t *json_read(const char *name, const pp_bytes *file, pp_error *error)
{
    if (file->length == 0 || file->length > (uint32_t)JSON_MAX_MB << 20) {
        pp_fail(error, "%s: it has %u bytes; a JSON file may have from 1 byte to %d MB", name,
                file->length, JSON_MAX_MB);
        return NULL;
    }
    buffer storage = {0};
    const pp_bytes text = as_utf8(file, &storage);
    const char *start = text.data;
    json_t *root = NULL;
    json_error_t why;
    if (check_limits(name, start, start + text.length, error) &&
        !(root = json_loadb(start, text.length, 0, &why)))
        pp_fail(error, "%s:%d: the JSON is damaged (%s); export it again", name,
                pp_max(why.line, 1), why.text);
    buffer_free(&storage);
    return root;
}
