#include "export.h"

#include <math.h>

enum { WORK_BETWEEN_REPORTS = 4000000, MOST_PIXELS = 64 << 20 };

static const char stopped[] = "stopped before the end";

bool export_survey(figure *f)
{
    for (int round = 0; !f->is_surveyed; round++) {
        if (round > 0 &&
            !pp_progress("Measuring", (uint32_t)f->extent.segments, (uint32_t)f->size.segments)) {
            f->mistake = (pp_lsystem_note){0};
            pp_copy_text(f->mistake.message, sizeof f->mistake.message, stopped);
            return false;
        }
        if (!figure_survey(f, WORK_BETWEEN_REPORTS))
            return false;
    }
    return true;
}

static bool is_animation(const export_settings *s) { return s->format >= EXPORT_SHEET; }

static double margin_for(const look *l, int longer_side)
{
    return 1 + longer_side / 100.0 + l->hairline / (2.0 * PP_ONE);
}

pp_vec export_size(const figure *f, const export_settings *s)
{
    if (s->size.y > 0)
        return s->size;
    const int side = s->size.x > 0     ? s->size.x
                     : is_animation(s) ? EXPORT_FRAME_SIZE
                                       : EXPORT_STILL_SIZE;
    const pp_lsystem_extent *e = &f->extent;
    const double margin = margin_for(&s->look, side);
    const double scale = figure_fit(f, (pp_vec){side, side}, margin).scale;
    const double width = e->right - e->left, height = e->top - e->bottom;
    const int shorter =
        (int)fmin(ceil((fmin(width, height) + e->widest) * scale + 2 * margin), side);
    return width > height ? (pp_vec){side, shorter} : (pp_vec){shorter, side};
}

bool export_trace(figure *f, const look *l, pp_vec size, pp_fixed growth, plotter to)
{
    tracing t;
    tracing_start(&t, f, l, figure_fit(f, size, margin_for(l, pp_max(size.x, size.y))), growth, to);
    do
        tracing_step(&t, f, WORK_BETWEEN_REPORTS);
    while (!t.is_done && pp_progress("Drawing", (uint32_t)t.passed, (uint32_t)f->extent.segments));
    return t.is_done;
}

/* ---- Pixels ---- */

typedef struct {
    figure *f;
    const char *text;
    export_settings settings; /* without zeros */
    pp_canvas frame;
} job;

static bool draw_figure(job *j, figure *f, pp_fixed growth, pp_error *error)
{
    const export_settings *s = &j->settings;
    pp_clear(&j->frame, 0);
    if (!export_trace(f, &s->look, s->size, growth, canvas_plotter(&j->frame)))
        return pp_fail(error, stopped);
    if (s->look.background)
        pen_compose(&j->frame, &j->frame, s->look.background);
    return true;
}

static bool draw_frame(job *j, int index, pp_error *error)
{
    const export_settings *s = &j->settings;
    if (s->frames > 1 && !pp_progress("Growing", (uint32_t)index, (uint32_t)s->frames))
        return pp_fail(error, stopped);
    if (!s->by_generations || index == s->frames - 1)
        return draw_figure(j, j->f, (index + 1) * PP_ONE / s->frames, error);
    figure younger;
    const bool is_drawn = figure_open(&younger, j->text, index, 0) && export_survey(&younger)
                              ? draw_figure(j, &younger, PP_ONE, error)
                              : pp_fail(error, "generation %d: %s", index, younger.mistake.message);
    figure_free(&younger);
    return is_drawn;
}

static bool create(pp_canvas *canvas, int64_t width, int64_t height, pp_error *error)
{
    if (width > PP_MAX_CANVAS_SIDE || height > PP_MAX_CANVAS_SIDE || width * height > MOST_PIXELS)
        return pp_fail(error, "%ld x %ld pixels are over the limit of %d a side and %d megapixels",
                       (long)width, (long)height, PP_MAX_CANVAS_SIDE, MOST_PIXELS >> 20);
    *canvas = pp_canvas_create(PP_PREMULTIPLIED, (int)width, (int)height);
    return canvas->pixels || pp_fail(error, "there is not enough memory for the picture");
}

static bool encode(const pp_canvas *canvas, pp_writer *out, pp_error *error)
{
    const pp_pixels pixels = pp_canvas_pixels(canvas);
    out->bytes = pp_encode_image(&pixels, PP_PNG, &out->length, error);
    return out->bytes;
}

static bool make_sheet(job *j, pp_writer *out, pp_error *error)
{
    const export_settings *s = &j->settings;
    pp_canvas sheet = {0};
    bool is_good = create(&sheet, (int64_t)s->columns * s->size.x,
                          (int64_t)((s->frames - 1) / s->columns + 1) * s->size.y, error);
    for (int i = 0; is_good && i < s->frames; i++) {
        is_good = draw_frame(j, i, error);
        pp_draw_canvas(&sheet, &j->frame, i % s->columns * s->size.x, i / s->columns * s->size.y,
                       NULL);
    }
    is_good = is_good && encode(&sheet, out, error);
    pp_canvas_free(&sheet);
    return is_good;
}

/* It rests for a second on the last frame. */
static bool make_gif(job *j, pp_writer *out, pp_error *error)
{
    const export_settings *s = &j->settings;
    const pp_pixels pixels = pp_canvas_pixels(&j->frame);
    pp_gif *gif = pp_gif_start(s->size.x, s->size.y, s->fps,
                               s->look.background >> 24 == 255 ? 0 : PP_GIF_TRANSPARENT, error);
    bool is_good = gif;
    for (int i = 0; is_good && i < s->frames + s->fps - 1; i++)
        is_good = (i >= s->frames || draw_frame(j, i, error)) && pp_gif_add(gif, &pixels, error);
    out->bytes = is_good ? pp_gif_finish(gif, &out->length, error) : NULL;
    pp_gif_free(gif);
    return out->bytes;
}

/* ---- Files ---- */

static bool write_sheet(const job *j, const char *path, const pp_writer *image, pp_error *message)
{
    const export_settings *s = &j->settings;
    const point origin =
        figure_fit(j->f, s->size, margin_for(&s->look, pp_max(s->size.x, s->size.y))).origin;
    const pp_sheet_layout layout = {.frame = s->size,
                                    .origin = {(int32_t)fmin(fmax(origin.x, 0), s->size.x),
                                               (int32_t)fmin(fmax(origin.y, 0), s->size.y)},
                                    .frames = s->frames,
                                    .fps = s->fps,
                                    .once = true};
    return pp_write_sheet(path, image->bytes, image->length, &layout, message);
}

static export_settings completed(const figure *f, export_settings s)
{
    s.size = export_size(f, &s);
    if (!is_animation(&s))
        s.frames = 1;
    else if (s.by_generations)
        s.frames = pp_min(f->settings.generations, EXPORT_MOST_FRAMES - 1) + 1;
    s.frames = s.frames > 0 ? s.frames : EXPORT_FRAMES;
    s.fps = s.fps > 0 ? s.fps : s.by_generations ? EXPORT_GENERATION_FPS : EXPORT_FPS;
    s.columns = s.columns > 0 ? pp_min(s.columns, s.frames) : (int)ceil(sqrt(s.frames));
    return s;
}

static bool make_file(job *j, const char *title, pp_writer *out, pp_error *error)
{
    const export_settings *s = &j->settings;
    if (s->format == EXPORT_SVG)
        return export_svg(j->f, title, &s->look, s->size, out, error);
    if (!pp_has_codecs(error) || !create(&j->frame, s->size.x, s->size.y, error))
        return false;
    if (s->format == EXPORT_PNG)
        return draw_frame(j, 0, error) && encode(&j->frame, out, error);
    return s->format == EXPORT_GIF ? make_gif(j, out, error) : make_sheet(j, out, error);
}

bool export_file(figure *f, const char *text, const char *title, const export_settings *settings,
                 const char *path, pp_error *error)
{
    job j = {.f = f, .text = text, .settings = completed(f, *settings)};
    pp_writer out = {0};
    error->message[0] = '\0';
    const bool is_written =
        (make_file(&j, title, &out, error) || pp_fail(error, "%s: %s", path, error->message)) &&
        (settings->format == EXPORT_SHEET ? write_sheet(&j, path, &out, error)
                                          : pp_write_file(path, out.bytes, out.length, error));
    pp_free(out.bytes);
    pp_canvas_free(&j.frame);
    return is_written;
}
