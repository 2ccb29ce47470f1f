/* The XML of both formats. A .pex element's name followed by an attribute's is the .plist key:
 * <startColor red="1"/> is startColorRed. So one table serves both. */
#include "import.h"
#include "load.h"
#include "names.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FILE_MB = 16, MAX_PARTICLES = 1000000, FAR = 30000, KEY_SIZE = 64 };

typedef struct {
    const char *key;
    size_t offset;
    double limit; /* either side of zero */
} field;

/* clang-format off */
#define FIELD(key, member, limit) {key, offsetof(import_fields, member), limit}
#define VARIED(key, variance_key, member, limit) \
    FIELD(key, member, limit), \
    {variance_key, offsetof(import_fields, member) + offsetof(import_varied, variance), limit}
#define CHANNEL(key, member, channel) \
    {(key), offsetof(import_fields, member) + offsetof(import_color, channel), FAR}
#define COLOR(key, member) \
    CHANNEL(#key "Red", member, red), CHANNEL(#key "Green", member, green), \
    CHANNEL(#key "Blue", member, blue), CHANNEL(#key "Alpha", member, alpha)
/* clang-format on */

static const field known_fields[] = {
    FIELD("maxParticles", max_particles, MAX_PARTICLES),
    FIELD("duration", duration, 3600),
    FIELD("emitterType", emitter_type, FAR),
    FIELD("positionType", position_type, FAR),
    FIELD("yCoordFlipped", y_flipped, FAR),
    FIELD("sourcePositionVariancex", box_x, FAR),
    FIELD("sourcePositionVariancey", box_y, FAR),
    FIELD("gravityx", gravity_x, FAR),
    FIELD("gravityy", gravity_y, FAR),
    FIELD("blendFuncSource", blend_source, FAR),
    FIELD("blendFuncDestination", blend_destination, FAR),
    VARIED("particleLifespan", "particleLifespanVariance", life, 120),
    VARIED("speed", "speedVariance", speed, FAR),
    VARIED("angle", "angleVariance", angle, FAR - 180),
    VARIED("radialAcceleration", "radialAccelVariance", radial, FAR),
    VARIED("tangentialAcceleration", "tangentialAccelVariance", tangential, FAR),
    VARIED("maxRadius", "maxRadiusVariance", start_radius, FAR),
    VARIED("minRadius", "minRadiusVariance", end_radius, FAR),
    VARIED("rotatePerSecond", "rotatePerSecondVariance", orbit, FAR),
    VARIED("startParticleSize", "startParticleSizeVariance", start_size, 2048),
    VARIED("finishParticleSize", "finishParticleSizeVariance", end_size, 2048),
    VARIED("rotationStart", "rotationStartVariance", start_rotation, FAR),
    VARIED("rotationEnd", "rotationEndVariance", end_rotation, FAR),
    COLOR(startColor, start_color),
    COLOR(startColorVariance, start_color_variance),
    COLOR(finishColor, end_color),
    COLOR(finishColorVariance, end_color_variance),
};

/* What the engines themselves leave to the game, or never read. */
static const char *const idle_keys[] = {"sourcePositionx", "sourcePositiony", "absolutePosition",
                                        "configName", "blendAdditive"};

typedef struct {
    import_file file;
    int root_line;
    char key[KEY_SIZE]; /* the .plist key whose value comes next */
    char unknown[200];  /* keys, with commas between */
    bool seen[PP_COUNT(known_fields)];
} importer;

static bool take_text(char **kept, const char *text, pp_error *error)
{
    pp_free(*kept);
    const size_t size = strlen(text) + 1;
    *kept = pp_alloc(size);
    if (!*kept)
        return pp_fail(error, "there is not enough memory to read it");
    memcpy(*kept, text, size);
    return true;
}

static bool take_number(importer *im, const field *f, const char *text, int line, pp_error *error)
{
    double value;
    if (!names_number(text, &value))
        return pp_fail(error, "%s: expected a number, not \"%.40s\"", f->key, text);
    if (f->offset == offsetof(import_fields, max_particles) && (value < 0 || value > f->limit))
        return pp_fail(error, "%s: expected 0 to %d, not %.40s", f->key, MAX_PARTICLES, text);
    if (f->offset == offsetof(import_fields, emitter_type) && value != 0 && value != 1)
        return pp_fail(error, "%s: expected 0 (gravity) or 1 (radial), not %.40s", f->key, text);
    if (value > f->limit || value < -f->limit) {
        value = value < 0 ? -f->limit : f->limit;
        notes_add(im->file.warnings, "%s:%d: %s is beyond the limit, and became %d", im->file.path,
                  line, f->key, (int)value);
    }
    memcpy((char *)&im->file.fields + f->offset, &value, sizeof value);
    im->seen[f - known_fields] = true;
    return true;
}

static void note_unknown(importer *im, const char *key)
{
    const size_t length = strlen(im->unknown);
    if (length + strlen(key) + sizeof ", " <= sizeof im->unknown)
        snprintf(im->unknown + length, sizeof im->unknown - length, "%s%s", length ? ", " : "",
                 key);
}

static bool take(importer *im, const char *key, const char *text, int line, pp_error *error)
{
    if (names_equal(key, "textureName") || names_equal(key, "textureFileName"))
        return take_text(&im->file.texture_name, text, error);
    if (names_equal(key, "textureData") || names_equal(key, "textureImageData"))
        return take_text(&im->file.texture_data, text, error);
    for (int i = 0; i < PP_COUNT(known_fields); i++)
        if (names_equal(key, known_fields[i].key))
            return take_number(im, &known_fields[i], text, line, error);
    for (int i = 0; i < PP_COUNT(idle_keys); i++)
        if (names_equal(key, idle_keys[i]))
            return true;
    note_unknown(im, key);
    return true;
}

static bool visit_pex(importer *im, const pp_xml_element *element, pp_error *error)
{
    for (const char *const *pair = element->attributes; *pair; pair += 2) {
        char key[KEY_SIZE];
        pp_copy_text(
            key, sizeof key,
            pp_format("%s%s", element->name, names_equal(pair[0], "value") ? "" : pair[0]));
        if (!take(im, key, pair[1], element->line, error))
            return false;
    }
    return true;
}

static bool visit_plist(importer *im, const pp_xml_element *element, pp_error *error)
{
    if (names_equal(element->name, "key")) {
        if (im->key[0])
            return pp_fail(error, "expected a value for %s, not another <key>", im->key);
        pp_copy_text(im->key, sizeof im->key, element->text);
        return true;
    }
    if (!im->key[0])
        return pp_fail(error, "expected a <key> before <%.40s>", element->name);
    const char *text = names_equal(element->name, "true") ? "1" : element->text;
    if (names_equal(element->name, "false"))
        text = "0";
    const bool taken = take(im, im->key, text, element->line, error);
    im->key[0] = '\0';
    return taken;
}

static int32_t visit(void *user, const pp_xml_element *element, pp_error *error)
{
    importer *im = user;
    if (element->depth == 0) {
        im->root_line = element->line;
        im->file.is_plist = names_equal(element->name, "plist");
        return im->file.is_plist || names_equal(element->name, "particleEmitterConfig") ||
               pp_fail(error, "expected <particleEmitterConfig> or <plist>, not <%.40s>",
                       element->name);
    }
    if (im->file.is_plist)
        return element->depth != 2 || !element->closing || visit_plist(im, element, error);
    return element->depth != 1 || visit_pex(im, element, error);
}

static bool read_fields(importer *im, const char *bytes, size_t length, pp_error *error)
{
    const char *path = im->file.path;
    if (length > (size_t)MAX_FILE_MB << 20)
        return pp_fail(error, "%s: it is larger than the limit of %d MB", path, MAX_FILE_MB);
    if (length >= 6 && memcmp(bytes, "bplist", 6) == 0)
        return pp_fail(error, "%s: this is a binary .plist; `plutil -convert xml1` makes it XML",
                       path);
    if (!pp_parse_xml(path, bytes, length, visit, im, error))
        return false;
    if (!im->seen[0])
        return pp_fail(error, "%s:%d: this is not a particle effect: it has no %s", path,
                       im->root_line, known_fields[0].key);
    if (im->unknown[0])
        notes_add(im->file.warnings, "%s: unknown keys were left out: %s", path, im->unknown);
    return true;
}

bool import_recognizes(const char *path, const char *bytes, size_t length)
{
    /* Past any byte-order mark, blank space, and the zeros of UTF-16. */
    size_t i = 0;
    while (i < length && strchr("\xef\xbb\xbf\xff\xfe \t\r\n", bytes[i]))
        i++;
    return (i < length && bytes[i] == '<') || pp_file_has_extension(path, ".pex") ||
           pp_file_has_extension(path, ".plist");
}

bool import_effect(pp_effect *effect, const char *path, const char *bytes, size_t length,
                   notes *warnings, pp_error *error)
{
    importer im = {.file = {.path = path, .warnings = warnings}};
    im.file.fields = (import_fields){.duration = -1,
                                     .blend_source = 770,
                                     .blend_destination = 771,
                                     .start_color = {1, 1, 1, 1},
                                     .end_color = {1, 1, 1, 1}};
    const bool read = read_fields(&im, bytes, length, error);
    if (read) {
        memset(effect, 0, sizeof *effect);
        effect->emitters[effect->emitter_count++] = import_emitter(&im.file);
        import_texture(effect, &im.file);
        if (im.file.is_plist || im.file.fields.y_flipped == 1)
            load_flip(effect);
        pp_effect_tidy(effect);
    }
    pp_free(im.file.texture_name);
    pp_free(im.file.texture_data);
    return read;
}
