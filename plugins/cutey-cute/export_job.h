/* One export, between its files: export.c plans it, export_frames.c plays and draws, and
 * export_files.c writes. */
#ifndef CUTEY_EXPORT_JOB_H
#define CUTEY_EXPORT_JOB_H

#include "export.h"
#include "names.h"
#include "playback.h"

#define EXPORT_MAX_SHEET_PIXELS (64 << 20)

typedef enum export_kind {
    EXPORT_UNKNOWN,
    EXPORT_NUMBERED,
    EXPORT_SHEET,
    EXPORT_GIF,
    EXPORT_PARTICLES
} export_kind;

typedef struct export_job {
    const char *path;
    const export_settings *settings; /* the report's */
    export_report *report;
    pp_prepared_effect *effect;
    bool adds_light; /* some emitter's blend is additive */
    int32_t lead_in; /* frames that pass before the first */
    playback playback;
    pp_canvas frame, over_white;
} export_job;

/* Plays all the frames without drawing, and fills in the report's counts and `needed`. */
bool export_measure(export_job *job, pp_error *error);

/* Plays them again: each call draws the next in `frame`, from 0. */
bool export_draw(export_job *job, int index, pp_error *error);

export_kind export_kind_of(const char *path);

/* Draws the frames, and writes them as the job's path says. */
bool export_write_frames(export_job *job, pp_error *error);

bool export_write_particles(const pp_effect *effect, const pp_effect_file *file, const char *path,
                            pp_error *error);

/* ---- export_numbered.c ---- */

bool export_is_numbered(const char *path);
bool export_write_numbered(export_job *job, pp_error *error);

#endif
