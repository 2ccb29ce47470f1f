/* Making sprites, for the asset cache. Not public. */
#ifndef PPI_SPRITE_FILE_H
#define PPI_SPRITE_FILE_H

#include <protoplay/reader.h>
#include <protoplay/sprite.h>

/* The parts of an imported file (the launcher's base/importer.h). "hero.aseprite#sprite" is its
 * .cfg text, or is empty for a plain image. That text may call "hero.aseprite#sheet" just "#sheet".
 */
#define PPI_SPRITE_PART "sprite"
#define PPI_SHEET_PART "sheet"

/* Fetches the image that a .cfg names; `path` is as written there. The pixels last until the
 * sprite has been made. */
typedef bool ppi_pixel_source(void *user, const char *path, pp_pixels *pixels, pp_error *error);

/* Reads a sprite's .cfg to its end. Returns NULL after a mistake, which the reader holds. */
pp_sprite *ppi_sprite_read(pp_reader *reader, ppi_pixel_source *source, void *user);

/* A sprite of one frame with its origin at the top left, or NULL with `error` filled in. */
pp_sprite *ppi_sprite_from_pixels(const pp_pixels *pixels, pp_error *error);

/* NULL is allowed. */
void ppi_sprite_free(pp_sprite *sprite);

/* Chequered stand-ins of 16 x 16 pixels. They need no memory and are never freed. Every animation
 * and frame of the sprite shows the image. */
const pp_image *ppi_placeholder_image(void);
const pp_sprite *ppi_placeholder_sprite(void);

#endif
