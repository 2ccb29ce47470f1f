/* The look that the cards, the menu and the dialogue box share. Not public. */
#ifndef PPI_PANEL_H
#define PPI_PANEL_H

#include <protoplay/canvas.h>

/* A rectangle without its corner pixels. */
void ppi_fill_tile(pp_canvas *canvas, int x, int y, int width, int height, pp_color color);

/* Its shadow takes two more rows below the box. */
void ppi_draw_panel(pp_canvas *canvas, pp_rect box, pp_color accent);

/* A raised key whose lowest `depth` rows are its side. */
void ppi_draw_raised(pp_canvas *canvas, pp_rect box, int depth, pp_color color);

/* A triangle, `size` rows high, whose base has its middle at `base`. `way` is -1 up, or 1 down. */
void ppi_draw_arrow(pp_canvas *canvas, pp_vec base, int size, int way, pp_color color);

/* `area`, or if that is empty all of the running plugin's canvas. */
pp_rect ppi_area_or_canvas(pp_rect area);

#endif
