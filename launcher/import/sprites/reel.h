/* The outputs of a file that holds whole frames, such as Aseprite's or a GIF. The main one is the
 * first frame, as an image. The part "sprite" describes them all, and the part "sheet" holds each
 * different frame once, without its clear edges. */
#ifndef SPRITES_REEL_H
#define SPRITES_REEL_H

#include "base/importer.h"
#include "draft.h"
#include "import/images/color_table.h"

enum { REEL_MAX_MEGAPIXELS = 512 }; /* that an importer may paint to make all the frames */

typedef struct reel {
    const import_source *source;
    buffer *out;
    pp_vec size;
    sprite_draft draft; /* for the importer's tags and slices */
    pp_color *canvas;   /* for the importer to paint on; clear at first */

    /* Private from here on. */
    int frames_seen;
    struct reel_picture *pictures, **buckets, **of_frame;
    int picture_count;
    int64_t area;
    color_table palette;
    bool has_many_colors;
} reel;

/* No message here names the file. Call reel_free whatever happens. */
bool reel_open(reel *r, const import_source *source, buffer *out, pp_vec size, pp_error *error);

/* False once the frames so far are all that was asked for. */
bool reel_wants_more(const reel *r);

/* Takes the canvas as the next frame. A clear pixel must be 0, as must all outside `painted`. */
bool reel_add_frame(reel *r, pp_rect painted, int milliseconds, pp_error *error);

/* Adds the two parts, if they were asked for. */
bool reel_finish(reel *r, pp_error *error);

void reel_free(reel *r);

#endif
