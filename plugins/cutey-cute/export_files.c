/* The files of each kind of export. */
#include "export_job.h"

#include <string.h>

enum { MAX_SHEET_FRAMES = 65536 };

export_kind export_kind_of(const char *path)
{
    if (pp_file_has_extension(path, ".png .tiff .tif"))
        return export_is_numbered(path) ? EXPORT_NUMBERED : EXPORT_SHEET;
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

static bool write_numbered(const export_job *job, void *user, int index, pp_error *error)
{
    (void)user;
    char path[NAMES_PATH_SIZE];
    if (!export_name_frame(path, job->path, index))
        return pp_fail(error, "%.200s: the path is too long", job->path);
    return write_image(path, &job->frame, error);
}

static bool write_all_numbered(export_job *job, pp_error *error)
{
    const export_earlier earlier = export_recall_frames(job->path);
    const bool written = export_draw(job, write_numbered, NULL, error);
    if (written)
        export_clear_leftovers(job->path, job->settings->frames, &earlier, &job->report->warnings);
    pp_free(earlier.stamps);
    return written;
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
    case EXPORT_NUMBERED: return write_all_numbered(job, error);
    case EXPORT_GIF: return write_gif(job, error);
    default: return write_sheet(job, error);
    }
}

/* ---- The effect itself ---- */

bool export_write_particles(const pp_effect *effect, const pp_effect_file *file, const char *path,
                            pp_error *error)
{
    if (!pp_may_replace_file(path, PP_EFFECT_VERSION, error))
        return false;
    pp_writer out = {0};
    pp_effect_rewrite(effect, file, &out);
    const bool written = out.failed
                             ? pp_fail(error, "%s: there is not enough memory to write it", path)
                             : pp_write_file(path, out.bytes, out.length, error);
    pp_free(out.bytes);
    return written;
}
