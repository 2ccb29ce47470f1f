#include "command.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char command_usage[] =
    "[FILE]               a .lsys file, a Fractint .l file, or a name from the gallery\n"
    "--entry NAME         which entry of a .l file; default: the first\n"
    "--axiom S\n"
    "--rule 'F -> FF'     as often as needed; it replaces FILE's with the same left side\n"
    "--draw SYMBOLS       those that step and draw, such as AB; default: F and G\n"
    "--angle DEGREES\n"
    "--heading DEGREES    0 is right; default: 90, up\n"
    "-n GENERATIONS\n"
    "--seed N\n"
    "\n"
    "The editor opens, unless there is one of these:\n"
    "--list               an entry's name on each line; with no FILE, the gallery's\n"
    "--string             the rewritten string\n"
    "--stats              segments=, symbols=, and width= and height= with a first step of 1\n"
    "--out x.svg          joined strokes, for a pen plotter\n"
    "      x.png          a picture; with --frames or --grow, a sprite sheet and x.cfg\n"
    "      x.gif          its growth\n"
    "      x.lsys         the system itself\n"
    "\n"
    "--size N|WxH         the longer side, or both; default: 1024, and 256 for a frame\n"
    "--color HOW          file (the default), depth, order, distance, auto or one\n"
    "--ramp NAME          file, aurora, sunset, forest or rainbow\n"
    "--background COLOUR  RRGGBB, black, white or none (the default)\n"
    "--line PIXELS        the width of lines that have none; default: 1\n"
    "--grow HOW           branches (the default) or generations\n"
    "--frames N  --fps N  --columns N";

typedef bool value_reader(command *c, const char *value);

static bool is_number(const char *text, double low, double high, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end > text && !*end && *number >= low && *number <= high;
}

static bool is_digits(const char *text) { return text[0] && !text[strspn(text, "0123456789")]; }

static bool read_count(const char *text, int most, int32_t *count)
{
    double number;
    if (!is_digits(text) || !is_number(text, 1, most, &number))
        return false;
    *count = (int32_t)number;
    return true;
}

static bool read_choice(const char *text, const char *const *choices, int *chosen)
{
    for (*chosen = 0; choices[*chosen]; ++*chosen)
        if (strcmp(text, choices[*chosen]) == 0)
            return true;
    return false;
}

static bool is_one_line(const char *text)
{
    return text[strspn(text, " \t")] && !strpbrk(text, "\r\n");
}

static bool read_entry(command *c, const char *value) { return (c->entry = value)[0]; }
static bool read_axiom(command *c, const char *value) { return is_one_line(c->axiom = value); }
static bool read_draw(command *c, const char *value) { return is_one_line(c->draw = value); }
static bool read_generations(command *c, const char *value)
{
    return is_digits(c->generations = value);
}
static bool read_seed(command *c, const char *value) { return is_digits(c->seed = value); }

/* The parser judges the rest of a formula. */
static bool is_degrees(const char *text)
{
    return is_one_line(text) && strpbrk(text, "0123456789");
}
static bool read_angle(command *c, const char *value) { return is_degrees(c->angle = value); }
static bool read_heading(command *c, const char *value) { return is_degrees(c->heading = value); }

static bool read_rule(command *c, const char *value)
{
    pp_write_text(&c->rules, "%s\n", value);
    return value[strspn(value, " \t\r\n")];
}

static bool read_out(command *c, const char *value)
{
    const bool is_first = !c->out;
    c->out = value;
    return is_first && (has_ending(value, ".svg") || has_ending(value, ".png") ||
                        has_ending(value, ".gif") || has_ending(value, ".lsys"));
}

static bool read_size(command *c, const char *value)
{
    const int length = (int)strcspn(value, "xX");
    c->picture.size.y = 0;
    return read_count(pp_format("%.*s", length, value), PP_MAX_CANVAS_SIDE, &c->picture.size.x) &&
           (!value[length] ||
            read_count(value + length + 1, PP_MAX_CANVAS_SIDE, &c->picture.size.y));
}

static bool read_coloring(command *c, const char *value)
{
    static const char *const names[] = {"auto", "file", "depth", "order", "distance", "one", NULL};
    return read_choice(value, names, &c->picture.look.coloring);
}

static bool read_ramp(command *c, const char *value)
{
    static const char *const names[] = {"file", "aurora", "sunset", "forest", "rainbow", NULL};
    return read_choice(value, names, &c->picture.look.ramp);
}

static bool read_background(command *c, const char *value)
{
    static const pp_color colors[] = {0, PP_RGB(0, 0, 0), PP_RGB(255, 255, 255)};
    int named;
    value += value[0] == '#';
    if (read_choice(value, (const char *const[]){"none", "black", "white", NULL}, &named))
        c->picture.look.background = colors[named];
    else if (strlen(value) == 6 && strspn(value, "0123456789abcdefABCDEF") == 6)
        c->picture.look.background = 0xff000000u | (pp_color)strtoul(value, NULL, 16);
    else
        return false;
    return true;
}

static bool read_line_width(command *c, const char *value)
{
    double pixels;
    if (!is_number(value, 0.05, 200, &pixels))
        return false;
    c->picture.look.hairline = (pp_fixed)lround(pixels * PP_ONE);
    return true;
}

static bool read_growth(command *c, const char *value)
{
    c->picture.format = EXPORT_SHEET;
    c->picture.by_generations = strcmp(value, "generations") == 0;
    return c->picture.by_generations || strcmp(value, "branches") == 0;
}

static bool read_frames(command *c, const char *value)
{
    c->picture.format = EXPORT_SHEET;
    return read_count(value, EXPORT_MOST_FRAMES - 1, &c->picture.frames);
}

static bool read_fps(command *c, const char *value)
{
    return read_count(value, PP_MAX_GIF_RATE, &c->picture.fps);
}
static bool read_columns(command *c, const char *value)
{
    return read_count(value, EXPORT_MOST_FRAMES - 1, &c->picture.columns);
}

static const struct {
    const char *name;
    value_reader *read;
    const char *expected;
    bool is_for_picture;
} options[] = {
    {"--entry", read_entry, "a name", false},
    {"--axiom", read_axiom, "symbols on one line", false},
    {"--rule", read_rule, "a rule such as 'F -> FF'", false},
    {"--draw", read_draw, "symbols on one line", false},
    {"--angle", read_angle, "degrees, such as 22.5 or 360/7", false},
    {"--heading", read_heading, "degrees", false},
    {"-n", read_generations, "a whole number, 0 or more", false},
    {"--generations", read_generations, "a whole number, 0 or more", false},
    {"--seed", read_seed, "a whole number, 0 or more", false},
    {"--out", read_out, "one name that ends in .svg, .png, .gif or .lsys", false},
    {"--size", read_size, "a size such as 512 or 640x480, up to 16384 a side", true},
    {"--color", read_coloring, "file, depth, order, distance, auto or one", true},
    {"--ramp", read_ramp, "file, aurora, sunset, forest or rainbow", true},
    {"--background", read_background, "RRGGBB, black, white or none", true},
    {"--line", read_line_width, "0.05 to 200 pixels", true},
    {"--grow", read_growth, "branches or generations", true},
    {"--frames", read_frames, "a whole number from 1 to 1000", true},
    {"--fps", read_fps, "a whole number from 1 to 50", true},
    {"--columns", read_columns, "a whole number from 1 to 1000", true},
};

/* Reads --name VALUE or --name=VALUE, and leaves *index on its last word. */
static bool read_option(command *c, int *index, pp_error *error)
{
    const char *word = pp_argument(*index);
    bool *flag = strcmp(word, "--list") == 0     ? &c->list
                 : strcmp(word, "--string") == 0 ? &c->string
                 : strcmp(word, "--stats") == 0  ? &c->stats
                                                 : NULL;
    if (flag)
        return *flag = true;
    if (word[1] == 'n' && is_digits(word + 2))
        return read_generations(c, word + 2);
    const size_t length = strcspn(word, "=");
    for (int i = 0; i < PP_COUNT(options); i++) {
        const char *name = options[i].name;
        if (strlen(name) != length || strncmp(name, word, length) != 0)
            continue;
        const char *value = word[length] ? word + length + 1 : pp_argument(++*index);
        if (!value)
            return pp_fail(error, "%s needs a value", name);
        c->has_picture_option |= options[i].is_for_picture;
        return options[i].read(c, value) ||
               pp_fail(error, "%s: expected %s, not \"%.100s\"", name, options[i].expected, value);
    }
    return pp_fail(error, "unknown option %.100s", word);
}

bool command_read(command *c, pp_error *error)
{
    *c = (command){
        .picture = {.format = EXPORT_PNG, .look = {.coloring = COLOR_OWN, .hairline = PP_ONE}}};
    for (int i = 0; i < pp_argument_count(); i++) {
        const char *word = pp_argument(i);
        if (word[0] == '-' && !read_option(c, &i, error))
            return false;
        if (word[0] != '-' && c->file)
            return pp_fail(error, "expected one file, not both %s and %s", c->file, word);
        if (word[0] != '-')
            c->file = word;
    }
    if (c->entry && !c->file)
        return pp_fail(error, "--entry needs a Fractint file");
    if (c->has_picture_option && (!c->out || has_ending(c->out, ".lsys")))
        return pp_fail(error, "these options need --out with a picture's name");
    if (c->out && has_ending(c->out, ".svg") && c->picture.format == EXPORT_SHEET)
        return pp_fail(error, "the growth goes into a .png or a .gif, not an .svg");
    if (c->out && !has_ending(c->out, ".png"))
        c->picture.format = has_ending(c->out, ".gif") ? EXPORT_GIF : EXPORT_SVG;
    if ((c->out || c->string || c->stats) && !c->file && !c->axiom)
        return pp_fail(error, "there is no axiom: name a file, or give --axiom");
    return true;
}

bool command_is_job(const command *c) { return c->out || c->list || c->string || c->stats; }

/* What stands before the arrow, without spaces. It lasts as pp_format's results do. */
static const char *left_side(const char *line)
{
    const char *rule = pp_format("%.*s", (int)strcspn(line, "\n"), line), *arrow = NULL;
    static const char *const arrows[] = {"-->", "->", "→", "⇒", "="};
    for (int i = 0; i < PP_COUNT(arrows) && !arrow; i++)
        arrow = strstr(rule, arrows[i]);
    char side[PP_FORMAT_SIZE], *out = side;
    for (; *rule && rule != arrow; rule++)
        if (*rule != ' ')
            *out++ = *rule;
    return pp_format("%.*s", (int)(out - side), side);
}

static const char *line_after(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool apply_rules(const char *rules, pp_writer *text)
{
    char *old = source_values(text->bytes, "rule");
    pp_writer all = source_copy(rules);
    for (const char *line = old; line && *line; line = line_after(line)) {
        const char *given = rules;
        while (*given && strcmp(left_side(given), left_side(line)) != 0)
            given = line_after(given);
        if (!*given)
            pp_write_bytes(&all, line, (size_t)(line_after(line) - line));
    }
    const bool is_done = old && !all.failed && source_set(text, "rule", all.bytes);
    pp_free(all.bytes);
    pp_free(old);
    return is_done;
}

bool command_apply(const command *c, pp_writer *text)
{
    return (!c->axiom || source_set(text, "axiom", c->axiom)) &&
           (c->rules.length == 0 || apply_rules(c->rules.bytes, text)) &&
           (!c->draw || source_set(text, "draw", c->draw)) &&
           (!c->angle || source_set(text, "angle", c->angle)) &&
           (!c->heading || source_set(text, "heading", c->heading)) &&
           (!c->generations || source_set(text, "generations", c->generations)) &&
           (!c->seed || source_set(text, "seed", c->seed));
}
