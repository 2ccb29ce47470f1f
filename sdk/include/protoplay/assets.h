/* The files of a plugin's data folder, by name: "hero.png", "levels/1.cfg". A name that starts with
 * "/", "./" or "../" is a path on disk instead.
 *
 * Each is loaded on first use and once only, so ask for it where you need it. A missing or broken
 * one is reported once in the log. What these functions return lasts until the callback returns:
 * in the state, keep a name or a pp_asset. */
#ifndef PROTOPLAY_ASSETS_H
#define PROTOPLAY_ASSETS_H

#include "reader.h"
#include "sprite.h"
#include "text.h"

PPI_BEGIN_C

/* A hash of an asset's name, which may be kept in the state. 0 is no asset. */
typedef uint32_t pp_asset;

/* From a name to its handle and back. The name of 0 or of an unknown handle is "". */
pp_asset pp_asset_id(const char *name);
const char *pp_asset_name(pp_asset id);

/* An image of any kind in docs/assets.md, or the first frame of a GIF or an Aseprite file. Never
 * NULL: a chequered placeholder stands in for a bad one. */
const pp_image *pp_get_image(const char *name);

/* The colours of an image file exactly as it has them, row by row: (x, y) is at y * size->x + x.
 * NULL, with a size of 0 x 0, for a bad one. */
const pp_color *pp_get_pixels(const char *name, pp_vec *size);

/* An Aseprite file, an atlas's .json, a GIF, a sheet's .cfg, or an image as a sprite of one frame.
 * Never NULL, likewise. */
const pp_sprite *pp_get_sprite(const char *name);

/* A TTF, OTF or BMFont file at `size` pixels to the em, up to PP_MAX_FONT_SIZE, for a style's
 * `font`. A size of 0 is a BMFont's or a pixel font's own, and otherwise 16. A bad file gives NULL,
 * which in a style is the built-in font. */
const pp_font *pp_get_font(const char *name, int size);

/* Any file's bytes with a zero after them, or NULL if it is missing. `length` may be NULL.
 * A file that is text throughout comes as UTF-8 with no byte-order mark and '\n' at the end of each
 * line, however it was saved. Any other, such as one with a zero byte, comes exactly as it is. */
const char *pp_get_text(const char *name, size_t *length);

/* Starts a reader on an asset, with its warnings going to the log. If the asset is missing, the
 * reader has failed already and says so. */
void pp_read_asset(pp_reader *reader, const char *name, int newest_version);

/* Calls `visit` with the full name of each asset that starts with `prefix`, in order. */
void pp_list_assets(const char *prefix, pp_name_visitor *visit, void *user);

PPI_END_C

#endif
