/* The files of each kind of export. No name is ever used as a printf format. */
#include "export_job.h"
#include "names.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SHEET_FRAMES = 65536 };

/* Where a frame's number goes in a name, and in how many digits at least. */
typedef struct {
    const char *start, *end;
    int digits;
} number_place;

static bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

/* The last %d or %0Nd in the file's own name. "100%done.png" has none. */
static number_place find_number_place(const char *path)
{
    number_place place = {0};
    for (const char *c = pp_file_name(path); (c = strchr(c, '%')); c++) {
        const char *end = c + 1 + (c[1] == '0');
        const int digits = *end >= '1' && *end <= '9' ? *end++ - '0' : 1;
        if (end[0] == 'd' && (end > c + 1 || !is_letter(end[1])))
            place = (number_place){c, end + 1, digits};
    }
    return place;
}

export_kind export_kind_of(const char *path)
{
    if (pp_file_has_extension(path, ".png .tiff .tif"))
        return find_number_place(path).start ? EXPORT_NUMBERED : EXPORT_SHEET;
    return pp_file_has_extension(path, ".gif")         ? EXPORT_GIF
           : pp_file_has_extension(path, ".particles") ? EXPORT_PARTICLES
                                                       : EXPORT_UNKNOWN;
}

/* Takes the result of an encoder, which left its message in `why` if there is none. */
static bool write_and_free(const char *path, void *bytes, size_t length, const pp_error *why,
                           pp_error *error)
{
    if (!bytes)
        return pp_fail(error, "%s: %s", path, why->message);
    const bool written = pp_write_file(path, bytes, length, error);
    pp_free(bytes);
    return written;
}

static bool write_image(const char *path, const pp_canvas *canvas, pp_error *error)
{
    const pp_pixels pixels = pp_canvas_pixels(canvas);
    size_t length = 0;
    pp_error why;
    void *bytes = pp_encode_image(&pixels, pp_file_has_extension(path, ".png") ? PP_PNG : PP_TIFF,
                                  &length, &why);
    return write_and_free(path, bytes, length, &why, error);
}

static bool name_frame(char name[NAMES_PATH_SIZE], const char *pattern, int index)
{
    const number_place place = find_number_place(pattern);
    return snprintf(name, NAMES_PATH_SIZE, "%.*s%0*d%s", (int)(place.start - pattern), pattern,
                    place.digits, index, place.end) < NAMES_PATH_SIZE;
}

static bool write_numbered(const export_job *job, void *user, int index, pp_error *error)
{
    (void)user;
    char path[NAMES_PATH_SIZE];
    if (!name_frame(path, job->path, index))
        return pp_fail(error, "%.200s: the path is too long", job->path);
    return write_image(path, &job->frame, error);
}

typedef struct {
    const char *pattern; /* without its folder */
    int frames, found;
} frame_search;

/* The name may go on in digits after the number, so each length of number is tried. */
static void count_if_frame(void *user, const char *name)
{
    frame_search *search = user;
    const size_t start = (size_t)(find_number_place(search->pattern).start - search->pattern);
    if (strncmp(name, search->pattern, start) != 0)
        return;
    int index = 0;
    for (const char *digit = name + start; *digit >= '0' && *digit <= '9'; digit++) {
        char frame[NAMES_PATH_SIZE];
        index = index * 10 + *digit - '0';
        if (index >= search->frames)
            return;
        if (name_frame(frame, search->pattern, index) && strcmp(frame, name) == 0) {
            search->found++;
            return;
        }
    }
}

int export_count_existing(const char *path, int frames)
{
    if (export_kind_of(path) != EXPORT_NUMBERED)
        return 0;
    frame_search search = {pp_file_name(path), frames, 0};
    char folder[NAMES_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(search.pattern - path), path);
    pp_list_files(folder, count_if_frame, &search, NULL);
    return search.found;
}

/* ---- Sheets ---- */

static bool copy_to_sheet(const export_job *job, void *user, int index, pp_error *error)
{
    (void)error;
    const pp_canvas *sheet = user, *frame = &job->frame;
    const int left = index % job->settings->columns * frame->width;
    const int top = index / job->settings->columns * frame->height;
    for (int y = 0; y < frame->height; y++)
        memcpy((uint32_t *)sheet->pixels + (top + y) * sheet->width + left,
               (const uint32_t *)frame->pixels + y * frame->width, (size_t)frame->pitch);
    return true;
}

static bool write_sprite(const export_job *job, const pp_canvas *sheet, pp_error *error)
{
    const export_settings *s = job->settings;
    const pp_sheet_layout layout = {.frame = s->size,
                                    .origin = s->origin,
                                    .frames = s->frames,
                                    .fps = s->fps,
                                    .once =
                                        !s->loop && pp_effect_length(job->effect) != PP_ENDLESS};
    const pp_pixels pixels = pp_canvas_pixels(sheet);
    size_t length = 0;
    pp_error message;
    void *bytes = pp_encode_image(&pixels, PP_PNG, &length, &message);
    if (!bytes)
        return pp_fail(error, "%s: %s", job->path, message.message);
    const bool written = pp_write_sheet(job->path, bytes, length, &layout, &message);
    pp_free(bytes);
    if (!written)
        return pp_fail(error, "%s", message.message);
    if (message.message[0])
        notes_add(&job->report->warnings, "%s", message.message);
    return true;
}

static bool write_sheet(export_job *job, pp_error *error)
{
    const export_settings *s = job->settings;
    const int rows = (s->frames + s->columns - 1) / s->columns;
    const int64_t width = (int64_t)s->columns * s->size.x, height = (int64_t)rows * s->size.y;
    if (width > PP_MAX_CANVAS_SIDE || height > PP_MAX_CANVAS_SIDE ||
        width * height > EXPORT_MAX_SHEET_PIXELS || rows * s->columns > MAX_SHEET_FRAMES)
        return pp_fail(error,
                       "%s: %d columns and %d rows of %dx%d are too much for a sheet, which holds "
                       "%d pixels a side, %d megapixels and %d frames",
                       job->path, s->columns, rows, (int)s->size.x, (int)s->size.y,
                       PP_MAX_CANVAS_SIDE, EXPORT_MAX_SHEET_PIXELS >> 20, MAX_SHEET_FRAMES);
    pp_canvas sheet = pp_canvas_create(PP_PREMULTIPLIED, (int)width, (int)height);
    if (!sheet.pixels)
        return pp_fail(error, "%s: there is not enough memory for the sheet", job->path);
    const bool written =
        export_draw(job, copy_to_sheet, &sheet, error) &&
        (pp_file_has_extension(job->path, ".png") ? write_sprite(job, &sheet, error)
                                                  : write_image(job->path, &sheet, error));
    pp_canvas_free(&sheet);
    return written;
}

/* ---- GIFs ---- */

static bool add_to_gif(const export_job *job, void *gif, int index, pp_error *error)
{
    (void)index;
    const pp_pixels pixels = pp_canvas_pixels(&job->frame);
    return pp_gif_add(gif, &pixels, error);
}

static bool write_gif(export_job *job, pp_error *error)
{
    const export_settings *s = job->settings;
    pp_error why;
    size_t length = 0;
    pp_gif *gif = pp_gif_start(s->size.x, s->size.y, s->fps,
                               s->background >> 24 == 255 ? 0 : PP_GIF_TRANSPARENT, &why);
    void *bytes =
        gif && export_draw(job, add_to_gif, gif, &why) ? pp_gif_finish(gif, &length, &why) : NULL;
    pp_gif_free(gif);
    return write_and_free(job->path, bytes, length, &why, error);
}

bool export_write_frames(export_job *job, pp_error *error)
{
    switch (export_kind_of(job->path)) {
    case EXPORT_NUMBERED: return export_draw(job, write_numbered, NULL, error);
    case EXPORT_GIF: return write_gif(job, error);
    default: return write_sheet(job, error);
    }
}

/* ---- The effect itself ---- */

bool export_write_particles(const pp_effect *effect, const char *path, pp_error *error)
{
    if (!pp_may_replace_file(path, PP_EFFECT_VERSION, error))
        return false;
    pp_writer out = {0};
    pp_effect_write(effect, &out);
    const bool written = out.failed
                             ? pp_fail(error, "%s: there is not enough memory to write it", path)
                             : pp_write_file(path, out.bytes, out.length, error);
    pp_free(out.bytes);
    return written;
}
