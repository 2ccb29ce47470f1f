/* The look that the launcher's screens share. */
#ifndef SCREENS_THEME_H
#define SCREENS_THEME_H

#include "platform.h"

#include <protoplay/text.h>

/* That of the launcher's own canvases: as deep as the screen. */
pp_pixel_format theme_format(void);

/* Makes `surface` cover the screen, magnified as a canvas of the size `least` would be. It is kept
 * if it does already. */
void theme_fit_surface(pp_canvas *surface, platform_screen screen, pp_vec least);

void theme_backdrop(pp_canvas *canvas);
void theme_panel(pp_canvas *canvas, pp_rect box);

/* The bar behind the chosen row of a list. */
void theme_highlight(pp_canvas *canvas, pp_rect row, pp_color color);

/* A bar that is `percent` full. */
void theme_meter(pp_canvas *canvas, pp_rect box, int percent, pp_color color);

/* A key's cap and what it does, from (x, y). Returns where the next may start. */
int theme_hint(pp_canvas *canvas, int x, int y, const char *key, const char *action);
int theme_hint_width(const char *key, const char *action);

/* A line of text in the middle of a row's height, cut to its width. */
void theme_row_text(pp_canvas *canvas, const char *text, pp_rect row, pp_text_style style);

/* Draws a whole canvas over `place`. Shrinking averages, so that thin lines do not vanish. */
void theme_stretch(pp_canvas *canvas, const pp_canvas *source, pp_rect place);

/* Writes a problem such as "it crashed" as a sentence. It lasts as pp_format's results do. */
const char *theme_sentence(const char *problem);

#endif
