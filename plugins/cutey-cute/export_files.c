/* The files of each kind of export. */
#include "export_job.h"

enum { MAX_SHEET_FRAMES = 65536 };

export_kind export_kind_of(const char *path)
{
    if (pp_file_has_extension(path, ".png .tiff .tif"))
        return export_is_numbered(path) ? EXPORT_NUMBERED : EXPORT_SHEET;
    if (pp_file_has_extension(path, ".gif"))
        return EXPORT_GIF;
    return pp_file_has_extension(path, ".particles") ? EXPORT_PARTICLES : EXPORT_UNKNOWN;
}

/* ---- Sheets and GIFs ---- */

static bool check_sheet(const export_job *job, pp_error *error)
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
    return true;
}

static const pp_canvas *draw_frame(void *user, int index, pp_error *error)
{
    export_job *job = user;
    if (export_draw(job, index, error))
        return &job->frame;
    if (export_kind_of(job->path) == EXPORT_GIF)
        pp_fail(error, "%s: %s", job->path, error->message);
    return NULL;
}

bool export_write_frames(export_job *job, pp_error *error)
{
    const export_kind kind = export_kind_of(job->path);
    if (kind == EXPORT_NUMBERED)
        return export_write_numbered(job, error);
    if (kind == EXPORT_SHEET && !check_sheet(job, error))
        return false;
    const pp_frames_form sheet =
        pp_file_has_extension(job->path, ".png") ? PP_FRAMES_SPRITE : PP_FRAMES_SHEET;
    const export_settings *s = job->settings;
    const bool once = !s->loop && pp_effect_length(job->effect) != PP_ENDLESS;
    const pp_frames frames = {.form = kind == EXPORT_GIF ? PP_FRAMES_GIF : sheet,
                              .layout = {s->size, s->origin, s->frames, s->fps, once},
                              .columns = s->columns,
                              .is_opaque = s->background >> 24 == 255,
                              .draw = draw_frame,
                              .user = job};
    pp_error message;
    if (!pp_write_frames(job->path, &frames, &message))
        return pp_fail(error, "%s", message.message);
    if (message.message[0])
        notes_add(&job->report->warnings, "%s", message.message);
    return true;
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
