/* Words that pop up where something happened, such as "+100", and soon go.
 *
 *     state:   pp_popups popups;                    all zero is ready to use, and empties it
 *     tick:    pp_show_popup(&s->popups, "+100", x, y, NULL);
 *              pp_tick_popups(&s->popups);
 *     render:  pp_draw_popups(canvas, &s->popups);  with the camera of the world that they are in
 */
#ifndef PROTOPLAY_POPUPS_H
#define PROTOPLAY_POPUPS_H

#include "canvas.h"

PPI_BEGIN_C

#define PP_MAX_POPUPS 8

/* Zero means the default in every field. */
typedef struct pp_popup_style {
    pp_color color; /* default PP_WHITE */
    int32_t scale;  /* magnification, 1 to 8 */
    int32_t ticks;  /* how long it stays; default 50 */
    pp_fixed drift; /* pixels to the right in each tick, to go along with something that moves */
} pp_popup_style;

/* Plain data for a game's state. */
typedef struct pp_popups { /* Private from here on. */
    struct {
        char text[32];
        pp_rect box;
        pp_popup_style style;
        int32_t age;
    } items[PP_MAX_POPUPS];
    int32_t next;
} pp_popups;

/* Adds a line of up to 31 bytes, which rises until the middle of its top is at (x, y) in whole
 * pixels, or higher if another is there. A longer line ends in "...". When they are too many the
 * oldest gives way. `style` may be NULL. */
void pp_show_popup(pp_popups *popups, const char *text, int x, int y, const pp_popup_style *style);

/* Ages them. Call once a tick. */
void pp_tick_popups(pp_popups *popups);

/* Draws them. One whose place is in view is moved in from the clip's sides and top, to be read. */
void pp_draw_popups(pp_canvas *canvas, const pp_popups *popups);

PPI_END_C

#endif
