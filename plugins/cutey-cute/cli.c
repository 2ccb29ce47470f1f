#include "editor.h"
#include "load.h"

#include <stdio.h>

enum { MAX_ZOOM = 64 };

const char cli_usage[] =
    "[FILE]               a .particles, .pex or .plist file, or a name from the gallery\n"
    "\n"
    "The editor opens, unless there is one of these:\n"
    "--list               the gallery's names, one on each line\n"
    "--stats              born= and alive= as of the last frame\n"
    "--out x.png          a sprite sheet, and x.cfg to load it with; or .tiff\n"
    "      x%03d.png      a file for each frame, from 0; or .tiff\n"
    "      x.gif          an animated GIF\n"
    "      x.particles    the effect itself\n"
    "\n"
    "--frames N           default: the whole effect, or 2 seconds of an endless one\n"
    "--fps N              frames a second; default 60, and 50 for a GIF\n"
    "--size N|WxH         of a frame; default: what the effect needs\n"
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
    bool list, stats, flip;
    export_settings settings;
} command;

enum {
    LIST,
    STATS,
    OUT,
    LOOP,
    FLIP,
    FRAMES,
    FPS,
    COLUMNS,
    SIZE,
    ORIGIN,
    ZOOM,
    SKIP,
    SEED,
    BACKGROUND
};
static const char *const options[] = {
    "--list", "--stats",  "--out",  "--loop", "--flip", "--frames",     "--fps", "--columns",
    "--size", "--origin", "--zoom", "--skip", "--seed", "--background", NULL};

static void take_option(command *c, pp_command *line, int option)
{
    export_settings *s = &c->settings;
    switch (option) {
    case LIST: c->list = true; break;
    case STATS: c->stats = true; break;
    case LOOP: s->loop = true; break;
    case FLIP: c->flip = true; break;
    case OUT:
        if (c->out)
            pp_command_fail(line, "--out is given twice");
        c->out = pp_option_text(line);
        break;
    case FRAMES: s->frames = pp_option_int(line, 1, EXPORT_MAX_FRAMES); break;
    case FPS: s->fps = pp_option_int(line, 1, EXPORT_MAX_FPS); break;
    case COLUMNS: s->columns = pp_option_int(line, 1, PP_MAX_CANVAS_SIDE); break;
    case SIZE:
        s->size = pp_option_size(line, EXPORT_MAX_SIDE);
        s->size.y = s->size.y ? s->size.y : s->size.x;
        break;
    case ORIGIN:
        s->has_origin = true;
        s->origin = pp_option_point(line);
        s->origin = (pp_vec){pp_floor(s->origin.x), pp_floor(s->origin.y)};
        break;
    case ZOOM: s->zoom = pp_option_fixed(line, PP_FIX(0.01), PP_FIX(MAX_ZOOM)); break;
    case SKIP: s->skip = pp_option_fixed(line, 0, PP_FIX(EXPORT_MAX_SKIP)); break;
    case SEED: s->seed = (uint32_t)pp_option_int(line, 0, INT32_MAX); break;
    default: s->background = pp_option_color(line);
    }
}

static void read_command(command *c, pp_command *line)
{
    for (int option; (option = pp_next_option(line, options)) >= 0;)
        take_option(c, line, option);
    c->file = line->file;
    pp_error error;
    if (line->option_count == 0 || (c->list && pp_argument_count() == 1))
        return;
    if (c->list)
        pp_command_fail(line, "--list stands alone");
    else if (!c->file)
        pp_command_fail(line, "name an effect's file");
    else if (!c->out && !c->stats)
        pp_command_fail(line, "these options need --out NAME or --stats");
    else if (!export_check(c->out, &c->settings, &error))
        pp_command_fail(line, "%s", error.message);
}

static bool use_file(command *c, const char *bytes, size_t length, pp_effect *effect,
                     pp_error *error)
{
    export_report report = {0};
    const pp_load_result result =
        load_effect(effect, c->file, bytes, length, &report.warnings, error);
    if (result == PP_LOAD_FAILED)
        return false;
    if (result == PP_LOAD_DONE)
        c->settings.file = load_origin(bytes, length);
    notes_log(&report.warnings);
    if (c->flip)
        load_flip(effect);
    if (!export_effect(effect, c->file, c->out, &c->settings, &report, error))
        return false;
    notes_log(&report.warnings);
    const bool played = !c->out || !pp_file_has_extension(c->out, ".particles");
    if (c->stats && !played && !export_effect(effect, c->file, NULL, &c->settings, &report, error))
        return false;
    if (c->stats)
        printf("born=%lu\nalive=%d\n", (unsigned long)report.born, report.alive);
    return true;
}

static bool run_command(command *c, pp_error *error)
{
    size_t length = 0;
    const char *asset = preset_standing_for(c->file);
    char *file = asset ? NULL : pp_read_file(c->file, &length, error);
    const char *bytes = asset ? pp_get_text(asset, &length) : file;
    pp_effect *effect = pp_alloc(sizeof *effect);
    const bool done = bytes && effect && use_file(c, bytes, length, effect, error);
    pp_free(effect);
    pp_free(file);
    return done;
}

bool cli_run(void)
{
    command c = {0};
    pp_command line = {0};
    read_command(&c, &line);
    if (!pp_command_finish(&line, "cutey-cute"))
        return true;
    if (line.option_count == 0)
        return false;
    for (int i = 0; c.list && i < PRESET_COUNT; i++)
        puts(presets[i].name);
    pp_error error = {"there is not enough memory for the effect"};
    const bool done = c.list || run_command(&c, &error);
    if (!done)
        pp_log_error("%s", error.message);
    pp_quit(!done);
    return true;
}
