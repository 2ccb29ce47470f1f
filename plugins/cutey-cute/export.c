/* Planning an export: the defaults, the loop, the frame's size and the warnings. */
#include "export_job.h"
#include "load.h"
#include "names.h"

#include <string.h>

enum {
    ENDLESS_SECONDS = 2,
    MAX_DEFAULT_SECONDS = 10,
    MAX_DEFAULT_SIDE = 1024,
    MAX_SHEET_FPS = 120
};

int export_usual_columns(int frames)
{
    int columns = 1;
    while (columns * columns < frames)
        columns++;
    return columns;
}

bool export_check(const char *path, const export_settings *settings, pp_error *error)
{
    const export_kind kind = path ? export_kind_of(path) : EXPORT_PARTICLES;
    if (kind == EXPORT_UNKNOWN)
        return pp_fail(error, "%s: the name must end in .png, .tiff, .gif or .particles", path);
    const bool has_cfg = kind == EXPORT_SHEET && pp_file_has_extension(path, ".png");
    return !has_cfg || settings->fps <= MAX_SHEET_FPS ||
           pp_fail(error, "a sprite's frames a second may be at most %d, not %d", MAX_SHEET_FPS,
                   settings->fps);
}

/* A particle that draws a life below zero has none. */
static double mean_life(pp_varied life)
{
    const double value = (double)life.value / PP_ONE, variance = (double)life.variance / PP_ONE;
    const double longest = value + variance;
    if (value >= variance)
        return value;
    return longest <= 0 ? 0 : longest * longest / (4 * variance);
}

/* A loop starts the effect again and again, and an endless emitter must not show it. So it gets no
 * delay, and one that its cap holds back gets the steady rate that keeps as many alive. */
static void make_steady(pp_effect *effect)
{
    for (pp_emitter *e = effect->emitters; e < effect->emitters + effect->emitter_count; e++) {
        if (e->duration != PP_ENDLESS || e->rate == 0)
            continue;
        e->delay = 0;
        const double life = mean_life(e->life);
        if (e->max_count == 0 || life * e->rate / PP_ONE <= e->max_count)
            continue;
        e->rate = names_fixed(e->max_count / life);
        for (int i = 0; i < e->burst_count; i++)
            if (e->bursts[i].time == 0 && e->bursts[i].every == 0)
                e->bursts[i].count = 0;
    }
}

static bool plan_time(export_job *job, export_kind kind, pp_error *error)
{
    export_settings *s = &job->report->used;
    if (kind == EXPORT_GIF && s->fps > PP_MAX_GIF_RATE)
        notes_add(&job->report->warnings, "a GIF cannot play %d frames a second, so it has %d",
                  s->fps, PP_MAX_GIF_RATE);
    s->fps = s->fps ? s->fps : PP_TICKS_PER_SECOND;
    s->fps = kind == EXPORT_GIF ? pp_min(s->fps, PP_MAX_GIF_RATE) : s->fps;

    const pp_fixed length = pp_effect_length(job->effect);
    const pp_fixed shown = length == PP_ENDLESS
                               ? PP_FIX(ENDLESS_SECONDS)
                               : pp_clamp(length - s->skip, 1, PP_FIX(MAX_DEFAULT_SECONDS));
    if (!s->frames && length != PP_ENDLESS && length - s->skip > shown)
        notes_add(&job->report->warnings,
                  "these are its first %d seconds; all of it takes %d frames", MAX_DEFAULT_SECONDS,
                  (int)playback_frames(length - s->skip, s->fps));
    s->frames = s->frames ? s->frames : playback_frames(shown, s->fps);
    job->lead_in = (int32_t)(((int64_t)s->skip * s->fps + PP_HALF) / PP_ONE);
    if (!s->loop)
        return true;

    /* All the earlier rounds that still have particles alive must have been played. */
    const pp_fixed span = length == PP_ENDLESS ? pp_effect_longest_life(job->effect) : length;
    const int32_t rounds = (playback_frames(span, s->fps) + s->frames - 1) / s->frames;
    if (rounds + 2 > PP_MAX_PLAYING)
        return pp_fail(error, "a loop of %d frames is too short for an effect that lasts so long",
                       s->frames);
    job->lead_in += rounds * s->frames;
    return true;
}

/* One axis of the frame. `low` and `extent` are what the effect needs, and `most` is the largest
 * default size. */
static void plan_side(int32_t *size, int32_t *origin, bool has_origin, int32_t low, int32_t extent,
                      int32_t most)
{
    if (has_origin) {
        *size = *size ? *size : pp_clamp(*origin + low + extent, 1, most);
    } else if (*size) {
        *origin = *size / 2;
    } else {
        /* What does not fit is lost far from the start. */
        *size = pp_clamp(extent, 1, most);
        *origin = -pp_clamp(-*size / 2, low, low + pp_max(extent, 1) - *size);
    }
}

static int32_t largest_default_side(const export_settings *s, export_kind kind)
{
    const int64_t cells = (int64_t)(s->frames + s->columns - 1) / s->columns * s->columns;
    int32_t side = MAX_DEFAULT_SIDE;
    while (kind == EXPORT_SHEET && cells * side * side > EXPORT_MAX_SHEET_PIXELS && side > 1)
        side--;
    return side;
}

static void plan_frame(export_report *report, export_kind kind)
{
    export_settings *s = &report->used;
    if (s->columns == 0)
        s->columns = export_usual_columns(s->frames);
    const pp_rect needed = report->needed;
    const int32_t most = largest_default_side(s, kind);
    plan_side(&s->size.x, &s->origin.x, s->has_origin, needed.x, needed.width, most);
    plan_side(&s->size.y, &s->origin.y, s->has_origin, needed.y, needed.height, most);
    s->has_origin = true;
}

bool export_cuts_off(pp_rect frame, pp_rect needed)
{
    const pp_rect kept = pp_rect_intersection(needed, frame);
    return kept.width != needed.width || kept.height != needed.height;
}

static void warn_of_frame(export_report *report)
{
    const pp_rect needed = report->needed;
    const pp_vec origin = report->used.origin, size = report->used.size;
    if (needed.width == 0)
        notes_add(&report->warnings, "the effect draws nothing in these frames");
    else if (export_cuts_off((pp_rect){-origin.x, -origin.y, size.x, size.y}, needed))
        notes_add(&report->warnings,
                  "the %dx%d frame cuts the effect off; it needs %dx%d with the origin at %d,%d",
                  (int)size.x, (int)size.y, (int)needed.width, (int)needed.height, (int)-needed.x,
                  (int)-needed.y);
}

/* `effect` is the job's own copy. */
static bool run(export_job *job, pp_effect *effect, const char *source, pp_error *error)
{
    notes *warnings = &job->report->warnings;
    const export_kind kind = job->path ? export_kind_of(job->path) : EXPORT_UNKNOWN;
    if (kind == EXPORT_PARTICLES) {
        load_carry_textures(effect, source, job->path, warnings);
        return export_write_particles(effect, &job->settings->file, job->path, error);
    }
    if (job->path && !pp_has_codecs(error))
        return false;
    if (job->settings->loop)
        make_steady(effect);
    for (int i = 0; i < effect->emitter_count; i++)
        job->adds_light |= effect->emitters[i].blend == PP_BLEND_ADD;
    job->effect = load_prepare(effect, source, warnings);
    if (!job->effect)
        return pp_fail(error, "there is not enough memory for the effect");
    if (!plan_time(job, kind, error) || !export_measure(job, error))
        return false;
    plan_frame(job->report, kind);
    if (!job->path)
        return true;
    warn_of_frame(job->report);
    return export_write_frames(job, error);
}

bool export_effect(const pp_effect *effect, const char *source, const char *path,
                   const export_settings *settings, export_report *report, pp_error *error)
{
    *report = (export_report){.used = *settings};
    report->used.zoom = settings->zoom ? settings->zoom : PP_ONE;
    if (!export_check(path, &report->used, error))
        return false;
    pp_effect *copy = pp_alloc(sizeof *copy);
    if (!copy)
        return pp_fail(error, "there is not enough memory for the effect");
    export_job job = {.path = path, .settings = &report->used, .report = report};
    const bool done = run(&job, memcpy(copy, effect, sizeof *copy), source, error);
    playback_free(&job.playback);
    pp_canvas_free(&job.frame);
    pp_canvas_free(&job.over_white);
    pp_prepared_effect_free(job.effect);
    pp_free(copy);
    return done;
}
