/* The words and lines of a converted map, for every editor's importer. Each word comes after a
 * space. */
#ifndef COMMON_MAP_WORDS_H
#define COMMON_MAP_WORDS_H

#include "base/buffer.h"

#include <protoplay/canvas.h>

enum { MAP_MAX_NAME = 400, MAP_MAX_PROPERTY = 3000, MAP_MAX_TEXT = 64 << 20 }; /* bytes */

void map_write_word(buffer *out, const char *text);
void map_write_number(buffer *out, double number);
void map_write_color(buffer *out, pp_color color);

/* Returns false if the line is longer than MAP_MAX_PROPERTY. */
bool map_write_property(buffer *out, const char *name, const char *value);

/* For whoever loads the map. */
void map_write_warning(buffer *out, const char *format, ...) PP_PRINTF(2, 3);

/* From #RRGGBB or #AARRGGBB, with or without the #. */
bool map_parse_color(const char *text, pp_color *color);

#endif
