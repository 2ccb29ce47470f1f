/* Pictures of a system in files. Long work shows its progress, and the user can stop it. */
#ifndef LSYS_EXPORT_H
#define LSYS_EXPORT_H

#include "figure.h"

enum { EXPORT_MOST_FRAMES = 1001, EXPORT_STILL_SIZE = 1024, EXPORT_FRAME_SIZE = 256 };
enum { EXPORT_FRAMES = 32, EXPORT_FPS = 20, EXPORT_GENERATION_FPS = 2 };

typedef enum export_format { EXPORT_SVG, EXPORT_PNG, EXPORT_SHEET, EXPORT_GIF } export_format;

/* Zero means the default in all but `format` and `look`. */
typedef struct export_settings {
    int format;
    look look;
    pp_vec size; /* with no y, x is the longer side and the other follows the drawing */
    int32_t frames, fps, columns;
    bool by_generations; /* a frame for each, instead of growth along the branches */
} export_settings;

/* Refuses an open figure that is too much for the format, before a survey that may be long. */
bool export_may_fit(const figure *f, const export_settings *settings, const char *path,
                    pp_error *error);

/* Surveys an open figure to the end. If the user stops it, that is its mistake. */
bool export_survey(figure *f);

/* The size of a surveyed figure's picture, or of each frame. */
pp_vec export_size(const figure *f, const export_settings *settings);

/* `f` is `text`, opened and surveyed. On success `error` holds a warning, or "". */
bool export_file(figure *f, const char *text, const char *title, const export_settings *settings,
                 const char *path, pp_error *error);

/* ---- Between the exports' own files ---- */

/* Traces a whole figure, fitted to `size`. Returns false if the user stopped it. */
bool export_trace(figure *f, const look *l, pp_vec size, pp_fixed growth, plotter to);

bool export_svg(figure *f, const char *title, const look *l, pp_vec size, pp_writer *out,
                pp_error *error);

#endif
