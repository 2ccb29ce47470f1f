/* The layout is that of WebAssembly's tool conventions, "Linking". Only flag bits change. */
#include "linker_parts.h"

#include <string.h>

enum { HEADER_SIZE = 8, CUSTOM_SECTION = 0, SYMBOL_TABLE = 8 };
enum { FUNCTION = 0, DATA = 1, SECTION = 3 };
enum { WEAK = 1, LOCAL = 2, UNDEFINED = 0x10, EXPLICIT_NAME = 0x40 };

/* Reading past the end yields zeros and empty parts. */
typedef struct {
    uint8_t *at, *end;
} cursor;

static uint64_t take_number(cursor *c)
{
    uint64_t value = 0;
    for (int shift = 0; c->at < c->end && shift < 64; shift += 7) {
        value |= (uint64_t)(*c->at & 0x7f) << shift;
        if (!(*c->at++ & 0x80))
            break;
    }
    return value;
}

/* A length and that many bytes: a name, or a section's contents. */
static cursor take_part(cursor *c)
{
    const uint64_t length = take_number(c);
    uint8_t *start = c->at;
    c->at = length < (uint64_t)(c->end - start) ? start + length : c->end;
    return (cursor){start, c->at};
}

static bool reads(cursor part, const char *text)
{
    const size_t length = strlen(text);
    return (size_t)(part.end - part.at) == length && memcmp(part.at, text, length) == 0;
}

static bool localise(cursor table, const char *kept)
{
    bool found = false;
    for (uint64_t count = take_number(&table); count > 0 && table.at < table.end; count--) {
        const uint64_t kind = take_number(&table);
        uint8_t *low_flags = table.at;
        const uint64_t flags = take_number(&table);
        const bool defined = !(flags & UNDEFINED);
        if (kind != DATA)
            take_number(&table); /* its index */
        const bool named = kind == DATA || (kind != SECTION && (defined || flags & EXPLICIT_NAME));
        const cursor name = named ? take_part(&table) : (cursor){table.at, table.at};
        for (int i = 0; kind == DATA && defined && i < 3; i++)
            take_number(&table); /* its segment, offset and size */

        if (!defined || name.at == name.end || (kind != FUNCTION && kind != DATA))
            continue;
        if (reads(name, kept))
            found = true;
        else
            *low_flags = (uint8_t)((*low_flags & ~WEAK) | LOCAL);
    }
    return found;
}

bool wasm_keep_one_name(uint8_t *bytes, size_t length, const char *kept)
{
    if (length < HEADER_SIZE || memcmp(bytes, "\0asm", 4) != 0)
        return false;
    for (cursor file = {bytes + HEADER_SIZE, bytes + length}; file.at < file.end;) {
        const uint64_t id = take_number(&file);
        cursor section = take_part(&file);
        if (id != CUSTOM_SECTION || !reads(take_part(&section), "linking"))
            continue;
        take_number(&section); /* its version */
        while (section.at < section.end) {
            const uint64_t type = take_number(&section);
            const cursor part = take_part(&section);
            if (type == SYMBOL_TABLE)
                return localise(part, kept);
        }
    }
    return false;
}
