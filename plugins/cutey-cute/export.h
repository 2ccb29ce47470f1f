/* Writing an effect as pictures or as a .particles file. The file's name says which:
 *
 *     f%03d.png, f%d.tiff   a file for each frame, numbered from 0
 *     sheet.png             a sprite sheet, and sheet.cfg for pp_get_sprite
 *     sheet.tiff            a sheet alone
 *     x.gif                 an animated GIF
 *     x.particles           the effect itself, the only kind that needs no pp_has_codecs
 *
 * Frame k, from 0, is the playback after k + 1 steps. */
#ifndef CUTEY_EXPORT_H
#define CUTEY_EXPORT_H

#include "notes.h"

#define EXPORT_MAX_FRAMES 1000000
#define EXPORT_MAX_FPS 1000 /* a sheet's .cfg holds 120, and a GIF is slowed to 50 */
#define EXPORT_MAX_SIDE 8192
#define EXPORT_MAX_SKIP 600

/* Zero means the default in every field. The options and the sliders keep them within those. */
typedef struct export_settings {
    int frames;  /* default: the whole effect up to 10 seconds, or 2 seconds of an endless one */
    int fps;     /* default 60, and 50 for a GIF */
    int columns; /* of a sheet; default: about as many as rows */
    pp_vec size; /* of a frame; default: just what the effect needs, up to 1024 a side */
    bool has_origin;
    pp_vec origin; /* where in a frame the effect starts; default: the middle of a given size */
    pp_fixed zoom; /* default PP_ONE */
    pp_fixed skip; /* seconds that pass before the first frame */
    uint32_t seed; /* as in playback_options */
    bool loop;     /* the first frame follows on from the last */
    pp_color background; /* default transparent */
    pp_effect_file file; /* whose comments a .particles file keeps */
} export_settings;

typedef struct export_report {
    export_settings used; /* with every default filled in */
    pp_rect needed;       /* around all that the frames draw, from where the effect starts */
    uint32_t born;        /* by the last frame, and alive in it */
    int alive;
    notes warnings;
} export_report;

/* Whether the name and the settings make sense together, whatever the effect. `path` may be NULL.
 */
bool export_check(const char *path, const export_settings *settings, pp_error *error);

/* Checks, plays and writes, calling pp_progress on the way. With a NULL `path` it only fills in the
 * report, which a .particles file leaves empty but for the warnings. `source` is the effect's own
 * file, for textures beside it, or NULL. */
bool export_effect(const pp_effect *effect, const char *source, const char *path,
                   const export_settings *settings, export_report *report, pp_error *error);

/* How many files of a numbered export are there already. */
int export_count_existing(const char *path, int frames);

/* What a sheet has unless the settings say: the fewest that make it no taller than wide. */
int export_usual_columns(int frames);

bool export_cuts_off(pp_rect frame, pp_rect needed);

#endif
