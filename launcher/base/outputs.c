#include "outputs.h"

#include "../../sdk/src/core/ascii.h"
#include "files.h"

#include <protoplay/format.h>

#include <string.h>

/* ---- Kinds ---- */

typedef struct {
    const char *opening, *noun;
} file_kind;

/* The first three are in the order of output_kind. */
static const file_kind binary_kinds[] = {
    {"\x89PNG", "a PNG image"},     {"GIF8", "a GIF image"},      {"PK\3\4", "a zip archive"},
    {"II*", "a TIFF image"},        {"MM", "a TIFF image"},       {"BM", "a BMP image"},
    {"\xff\xd8", "a JPEG image"},   {"8BPS", "a Photoshop file"}, {"gimp xcf", "a GIMP file"},
    {"RIFF", "a WAV or WebP file"}, {"OggS", "an Ogg recording"}, {"\177ELF", "a program"}};

/* All of those formats have a zero among their first bytes, and text that starts alike has none. */
static bool is_binary(const pp_bytes *bytes)
{
    enum { LOOKED_AT = 64 };
    return bytes->length &&
           memchr(bytes->data, 0, bytes->length < LOOKED_AT ? bytes->length : LOOKED_AT);
}

/* "" for text and for any format that is not in the table. */
static const char *noun_of(const pp_bytes *bytes)
{
    for (int i = 0; is_binary(bytes) && i < PP_COUNT(binary_kinds); i++)
        if (file_has_mark(bytes, 0, binary_kinds[i].opening))
            return binary_kinds[i].noun;
    return "";
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(path_base_name(path), '.');
    return dot ? dot : "";
}

/* A name without an ending says nothing about its file. */
static bool endings_differ(const char *first, const char *second)
{
    const char *a = ending_of(first), *b = ending_of(second);
    if (!*a || !*b)
        return false;
    while (*a && ppi_lower(*a) == ppi_lower(*b))
        a++, b++;
    return *a || *b;
}

/* A recording may have any name, and says at once whose it is. */
static bool is_replay(const char *real_path, const buffer *text)
{
    const char *second_line = strchr(text->bytes, '\n');
    return path_ends_with(real_path, ".replay") ||
           (strncmp(text->bytes, "version ", strlen("version ")) == 0 && second_line &&
            strncmp(second_line, "\nplugin ", strlen("\nplugin ")) == 0);
}

/* ---- Inputs ---- */

bool inputs_add(buffer *inputs, input_use use, const char *path)
{
    buffer entry = {0};
    buffer_print(&entry, "%c%s", (int)use, path);
    const bool is_new = buffer_add_new_string(inputs, entry.bytes);
    buffer_free(&entry);
    return is_new;
}

/* The file that is about to go. */
typedef struct {
    const char *path;
    file_identity identity;
    buffer contents;
    pp_bytes bytes;
} old_file;

static bool is_plugins_to_save(const old_file *old, input_use use, const char *read_as)
{
    return !endings_differ(old->path, read_as) &&
           (use == INPUT_DOCUMENT || (use == INPUT_ASSET && !is_binary(&old->bytes)));
}

static bool spares_inputs(const old_file *old, const buffer *inputs, bool by_plugin,
                          pp_error *error)
{
    file_identity input;
    for (const char *entry = NULL; inputs && (entry = buffer_next_string(inputs, entry));) {
        const char *read_as = entry + 1;
        if (!platform_identify_file(read_as, &input) || input.volume != old->identity.volume ||
            input.number != old->identity.number ||
            (by_plugin && is_plugins_to_save(old, (input_use)entry[0], read_as)))
            continue;
        if (strcmp(path_base_name(read_as), path_base_name(old->path)) == 0)
            return pp_fail(error, "%s: this run reads it, so it is not replaced", old->path);
        return pp_fail(error, "%s: this run reads it as %s, so it is not replaced", old->path,
                       read_as);
    }
    return true;
}

/* ---- The check ---- */

static bool read_old(old_file *old, pp_error *error)
{
    const bool is_read = platform_read_file(old->path, &old->contents, error) == FILE_READ;
    old->bytes = (pp_bytes){old->contents.bytes, (uint32_t)old->contents.length};
    return is_read;
}

static bool refuse_kind(const old_file *old, const char *wanted, pp_error *error)
{
    if (*noun_of(&old->bytes))
        return pp_fail(error, "%s: it is %s, so it is not replaced by %s", old->path,
                       noun_of(&old->bytes), *wanted ? wanted : "a file of another kind");
    return pp_fail(error, "%s: it is not %s, so it is not replaced by one", old->path, wanted);
}

static bool is_same_kind(const old_file *old, const char *noun, pp_error *error)
{
    if (old->bytes.length == 0)
        return true;
    if (strcmp(noun_of(&old->bytes), noun) != 0)
        return refuse_kind(old, noun, error);
    if (!*noun && endings_differ(old->path, old->identity.real_path))
        return pp_fail(error, "%s: it leads to %s, a file of another kind, which is not replaced",
                       old->path, old->identity.real_path);
    return true;
}

static bool is_of_kind(const old_file *old, output_kind kind, pp_error *error)
{
    if (kind != OUTPUT_REPLAY)
        return is_same_kind(old, binary_kinds[kind].noun, error);
    return old->bytes.length == 0 ||
           (!*noun_of(&old->bytes) && is_replay(old->identity.real_path, &old->contents)) ||
           refuse_kind(old, "a replay", error);
}

bool output_may_replace(const buffer *inputs, const char *path, output_kind kind, pp_error *error)
{
    old_file old = {.path = path};
    const bool may = !platform_identify_file(path, &old.identity) ||
                     (read_old(&old, error) && spares_inputs(&old, inputs, false, error) &&
                      is_of_kind(&old, kind, error));
    buffer_free(&old.contents);
    return may;
}

bool output_may_save(const buffer *inputs, const char *path, const pp_bytes *bytes, pp_error *error)
{
    old_file old = {.path = path};
    const bool may = !platform_identify_file(path, &old.identity) ||
                     (read_old(&old, error) && spares_inputs(&old, inputs, true, error) &&
                      (!bytes || is_same_kind(&old, noun_of(bytes), error)));
    buffer_free(&old.contents);
    return may;
}
