/* Tiled's maps, which become the text that the SDK reads (docs/tilemaps.md). */
#ifndef TILED_TILED_H
#define TILED_TILED_H

#include "base/importer.h"

bool tiled_convert(const import_source *source, buffer *out, pp_error *error);

#endif
