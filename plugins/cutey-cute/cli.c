#include "cli.h"

#include "export.h"
#include "load.h"
#include "names.h"

#include <stdio.h>
#include <string.h>

enum { DONE, FAILED, WRONG_USAGE, MAX_ZOOM = 64, MAX_ORIGIN = 32767 };

const char cli_usage[] =
    "FILE                 opens a .particles, .pex or .plist file in the editor\n"
    "FILE --out NAME      exports it, or a preset of that name, with no window:\n"
    "    sheet.png        a sprite sheet, and sheet.cfg to load it with\n"
    "    f%03d.png        a file for each frame, from 0; or .tiff\n"
    "    x.gif            an animated GIF\n"
    "    x.particles      the effect itself\n"
    "FILE --stats         prints born= and alive= as of the last frame\n"
    "\n"
    "--frames N           default: the whole effect, or 2 seconds of an endless one\n"
    "--fps N              frames a second; default 60, and 50 for a GIF\n"
    "--size WxH           of a frame; default: what the effect needs\n"
    "--origin X,Y         where in a frame it starts; default: the middle of --size\n"
    "--zoom N             such as 0.5 or 2\n"
    "--columns N          of a sheet\n"
    "--loop               the first frame follows on from the last\n"
    "--skip SECONDS       lets it run before the first frame\n"
    "--seed N             other random numbers; default 1\n"
    "--background COLOUR  RRGGBB, black, white or none (the default)\n"
    "--flip               mirrors the motion, for an import that comes out upside down";

typedef struct {
    const char *file, *out;
    bool stats, flip;
    export_settings settings;
} command;

static bool read_number(const char *text, double low, double high, double *number)
{
    return names_number(text, number) && *number >= low && *number <= high;
}

static bool read_whole(const char *text, int64_t low, int64_t high, int64_t *whole)
{
    double number;
    if (strpbrk(text, ".,") || !read_number(text, (double)low, (double)high, &number))
        return false;
    *whole = (int64_t)number;
    return (double)*whole == number;
}

/* Each reader of a value leaves what it expected in `expected` when it fails. */
static bool read_count(const char *text, int high, int *count, const char **expected)
{
    int64_t whole = 0;
    *expected = pp_format("a whole number from 1 to %d", high);
    const bool read = read_whole(text, 1, high, &whole);
    *count = (int)whole;
    return read;
}

static bool read_fixed(const char *text, double low, int high, pp_fixed *value)
{
    double number;
    if (!read_number(text, low, high, &number))
        return false;
    *value = names_fixed(number);
    return true;
}

static bool read_pair(const char *text, const char *separators, int low, int high, pp_vec *pair)
{
    const int length = (int)strcspn(text, separators);
    int64_t x, y;
    if (!text[length] || !read_whole(pp_format("%.*s", length, text), low, high, &x) ||
        !read_whole(text + length + 1, low, high, &y))
        return false;
    *pair = (pp_vec){(int32_t)x, (int32_t)y};
    return true;
}

static bool read_color(const char *text, pp_color *color)
{
    *color = 0;
    if (names_equal(text, "none") || names_equal(text, "transparent"))
        return true;
    text = names_equal(text, "black")   ? "000000"
           : names_equal(text, "white") ? "ffffff"
                                        : text + (text[0] == '#');
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
        return false;
    for (*color = 255; *text; text++)
        *color = *color << 4 | (uint32_t)(*text <= '9' ? *text - '0' : (*text | 32) - 'a' + 10);
    return true;
}

/* Those from OUT on take a value. */
typedef enum {
    STATS,
    LOOP,
    FLIP,
    OUT,
    FRAMES,
    FPS,
    COLUMNS,
    SIZE,
    ORIGIN,
    ZOOM,
    SKIP,
    SEED,
    BACKGROUND
} option;
static const char *const option_names[] = {
    "--stats", "--loop",   "--flip", "--out",  "--frames", "--fps",       "--columns",
    "--size",  "--origin", "--zoom", "--skip", "--seed",   "--background"};

static bool take_option(command *c, option which, const char *value, const char **expected)
{
    export_settings *s = &c->settings;
    int64_t seed = 0;
    switch (which) {
    case STATS: c->stats = true; break;
    case LOOP: s->loop = true; break;
    case FLIP: c->flip = true; break;
    case OUT:
        *expected = "one file name";
        if (c->out || !value[0])
            return false;
        c->out = value;
        break;
    case FRAMES: return read_count(value, EXPORT_MAX_FRAMES, &s->frames, expected);
    case FPS: return read_count(value, EXPORT_MAX_FPS, &s->fps, expected);
    case COLUMNS: return read_count(value, PP_MAX_CANVAS_SIDE, &s->columns, expected);
    case SIZE:
        *expected = pp_format("a size such as 64x64, up to %d a side", EXPORT_MAX_SIDE);
        return read_pair(value, "xX", 1, EXPORT_MAX_SIDE, &s->size);
    case ORIGIN:
        *expected = "a place such as 32,60";
        s->has_origin = true;
        return read_pair(value, ",", -MAX_ORIGIN, MAX_ORIGIN, &s->origin);
    case ZOOM:
        *expected = pp_format("a number from 0.01 to %d", MAX_ZOOM);
        return read_fixed(value, 0.01, MAX_ZOOM, &s->zoom);
    case SKIP:
        *expected = pp_format("0 to %d seconds", EXPORT_MAX_SKIP);
        return read_fixed(value, 0, EXPORT_MAX_SKIP, &s->skip);
    case SEED:
        *expected = "a whole number from 0 to 4294967295";
        if (!read_whole(value, 0, UINT32_MAX, &seed))
            return false;
        s->seed = (uint32_t)seed;
        break;
    case BACKGROUND:
        *expected = "RRGGBB, black, white or none";
        return read_color(value, &s->background);
    }
    return true;
}

/* Reads the option at *index, as --name VALUE or --name=VALUE, and leaves *index on its last word.
 */
static bool read_option(command *c, int *index, pp_error *error)
{
    const char *word = pp_argument(*index);
    const size_t length = strcspn(word, "=");
    for (option which = 0; which <= BACKGROUND; which++) {
        const char *name = option_names[which], *expected = "";
        if (strlen(name) != length || strncmp(name, word, length) != 0)
            continue;
        if (which < OUT && word[length])
            return pp_fail(error, "%s takes no value", name);
        const char *value = which < OUT    ? ""
                            : word[length] ? word + length + 1
                                           : pp_argument(++*index);
        if (!value)
            return pp_fail(error, "%s needs a value", name);
        return take_option(c, which, value, &expected) ||
               pp_fail(error, "%s: expected %s, not \"%.100s\"", name, expected, value);
    }
    return pp_fail(error, "unknown option %.100s", word);
}

static bool read_command(command *c, pp_error *error)
{
    for (int i = 0; i < pp_argument_count(); i++) {
        const char *word = pp_argument(i);
        if (word[0] == '-' && !read_option(c, &i, error))
            return false;
        if (word[0] != '-' && c->file)
            return pp_fail(error, "expected one file, not both %s and %s", c->file, word);
        if (word[0] != '-')
            c->file = word;
    }
    if (!c->file)
        return pp_fail(error, "name an effect's file");
    if (!c->out && !c->stats)
        return pp_fail(error, "these options need --out NAME or --stats");
    return export_check(c->out, &c->settings, error);
}

typedef struct {
    const char *wanted;
    char asset[PP_FORMAT_SIZE];
} preset_search;

static void match_preset(void *user, const char *asset)
{
    preset_search *search = user;
    if (names_equal(names_base(asset), pp_format("%s.particles", search->wanted)))
        pp_copy_text(search->asset, sizeof search->asset, asset);
}

static bool load_named(pp_effect *effect, const char *name, notes *warnings, pp_error *error)
{
    size_t length;
    char *file = pp_read_file(name, &length, error);
    const char *bytes = file;
    if (!file) {
        preset_search search = {.wanted = name};
        pp_list_assets("", match_preset, &search);
        bytes = search.asset[0] ? pp_get_text(search.asset, &length) : NULL;
    }
    const bool loaded =
        bytes && load_effect(effect, name, bytes, length, warnings, error) != PP_LOAD_FAILED;
    pp_free(file);
    return loaded;
}

static bool run_command(const command *c, pp_effect *effect, pp_error *error)
{
    export_report report = {0};
    if (!load_named(effect, c->file, &report.warnings, error))
        return false;
    notes_log(&report.warnings);
    if (c->flip)
        load_flip(effect);
    if (!export_effect(effect, c->file, c->out, &c->settings, &report, error))
        return false;
    notes_log(&report.warnings);
    const bool played = !c->out || !names_end_with(c->out, ".particles");
    if (c->stats && !played && !export_effect(effect, c->file, NULL, &c->settings, &report, error))
        return false;
    if (c->stats)
        printf("born=%lu\nalive=%d\n", (unsigned long)report.born, report.alive);
    return true;
}

bool cli_run(void)
{
    if (pp_argument_count() == 0 || (pp_argument_count() == 1 && pp_argument(0)[0] != '-'))
        return false;
    command c = {0};
    pp_error error = {"there is not enough memory for the effect"};
    if (!read_command(&c, &error)) {
        pp_log_error("%s\nSee: protoplay cutey-cute --help", error.message);
        pp_quit(WRONG_USAGE);
        return true;
    }
    pp_effect *effect = pp_alloc(sizeof *effect);
    const bool done = effect && run_command(&c, effect, &error);
    pp_free(effect);
    if (!done)
        pp_log_error("%s", error.message);
    pp_quit(done ? DONE : FAILED);
    return true;
}
