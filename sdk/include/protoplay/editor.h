/* What editors share beside the document (docs/tools.md): a view that pans and zooms, a smooth pen,
 * the comments of a file, and exported pictures. */
#ifndef PROTOPLAY_EDITOR_H
#define PROTOPLAY_EDITOR_H

#include "files.h"
#include "ui.h"
#include "writer.h"

PPI_BEGIN_C

/* ---- Panning and zooming ---- */

/* A place shows at the middle of `area`, plus (place - center) * zoom. The tool sets the limits
 * once and `area` in each tick, and fits its work in by setting `center` and `zoom`. */
typedef struct pp_view {
    pp_rect area;   /* in pixels of the screen */
    pp_vec center;  /* in pp_fixed, like all places */
    pp_fixed zoom;  /* pixels of the screen to one of the tool's */
    bool is_fitted; /* for the tool to set; any move clears it */

    pp_fixed least_zoom, most_zoom;
    pp_fixed reach;    /* no place is further from 0, along either axis */
    bool stops_at_one; /* zooming does not jump over PP_ONE */
} pp_view;

typedef struct pp_view_motion {
    pp_vec pan;          /* pixels by which the picture moves */
    int notches;         /* each magnifies by a quarter, or if negative undoes that */
    const pp_vec *about; /* the pixel that stays as it zooms; default the middle */
} pp_view_motion;

/* Pans and then zooms, within the view's limits. */
void pp_view_move(pp_view *view, pp_view_motion motion);

/* What the arrows, + and - ask for in this tick. */
pp_view_motion pp_view_keys(pp_ui *ui);

/* The place that shows at a pixel of the screen. */
pp_vec pp_view_place(const pp_view *view, pp_vec pixel);

/* ---- The pen ---- */

/* In pixels of the canvas, whose middles are at the halves. It may lie far outside. */
typedef struct pp_stroke {
    double from_x, from_y, to_x, to_y, width;
    pp_color color;
} pp_stroke;

/* Draws a line with smooth edges on a PP_PREMULTIPLIED canvas, inside its clip and without its
 * camera. Where the canvas was transparent, the edges of strokes that overlap do not add up, so
 * joints leave no beads. Returns about how many pixels it had to look at. */
int pp_draw_stroke(pp_canvas *canvas, pp_stroke stroke);

/* A stroke in whole 256ths of a pixel. */
typedef struct pp_fine_stroke {
    pp_vec from, to;
    int32_t radius; /* half the width, up to 8,000 pixels */
    pp_color color;
    bool has_flat_ends; /* otherwise they are round, so with no length it is a disc or a ring */
    int32_t hollow;     /* a disc's inner radius, within which all is left as it is */
} pp_fine_stroke;

/* As pp_draw_stroke, and far quicker without an FPU. */
int pp_draw_fine_stroke(pp_canvas *canvas, pp_fine_stroke stroke);

/* ---- A file of the common format as it was typed, for a writer that keeps comments ---- */

/* The indent is before `words`, and the line's ending lies between `end` and `next`. Spaces before
 * the comment lie between `words_end` and `comment`, which is `end` if there is none. */
typedef struct pp_typed_line {
    const char *start, *words, *words_end, *comment, *end, *next;
} pp_typed_line;

/* A copy of a file in which UTF-16 has become UTF-8. Its `bytes` are for pp_free, and are not NULL
 * unless it failed. */
pp_writer pp_typed_text(const char *bytes, size_t length);

/* Moves on from a line, or from one that is all zero to the first. Returns false at the end. */
bool pp_next_typed_line(const pp_writer *text, pp_typed_line *line);

/* ---- Exports. They need pp_has_codecs. ---- */

/* Writes a canvas as a TIFF if the name ends in .tif or .tiff, and otherwise as a PNG. */
bool pp_write_image(const char *path, const pp_canvas *canvas, pp_error *error);

typedef enum pp_frames_form {
    PP_FRAMES_SHEET,  /* one image, as by pp_write_image */
    PP_FRAMES_SPRITE, /* a PNG and its .cfg, as by pp_write_sheet */
    PP_FRAMES_GIF
} pp_frames_form;

typedef struct pp_frames {
    pp_frames_form form;
    pp_sheet_layout layout; /* a GIF always loops */
    int columns;            /* of a sheet, which must fit on a canvas */
    int rest;               /* how many more times a GIF shows its last frame */
    bool is_opaque;         /* a GIF then needs no transparency */

    /* Gives each frame in turn, from 0, as a PP_PREMULTIPLIED canvas of the layout's size; or NULL
     * with `error` filled in, which ends the export. */
    const pp_canvas *(*draw)(void *user, int index, pp_error *error);
    void *user;
} pp_frames;

/* Writes an animation, once all its frames are drawn. On success `message` is a warning, or "". */
bool pp_write_frames(const char *path, const pp_frames *frames, pp_error *message);

PPI_END_C

#endif
