/* A game's own rows in the launcher's pause menu (docs/menus.md). List them in the callback that
 * PP_PLUGIN has as `.pause_menu`:
 *
 *     static void pause_menu(State *s)
 *     {
 *         pp_pause_switch("Screen shake", &s->shakes);
 *         if (pp_pause_action("Retry level")) start_level(s);
 *     }
 *
 * It is called to see the rows, and then nothing that it does is kept; and once for each use of a
 * row, which is input like any other. A menu has up to 6 rows. Replays know a row by its label,
 * which has 1 to 47 bytes and is like no other row's. */
#ifndef PROTOPLAY_PAUSE_H
#define PROTOPLAY_PAUSE_H

#include "base.h"

PPI_BEGIN_C

/* A row that is on or off. Returns true when the player has just set `*on`. */
bool pp_pause_switch(const char *label, bool *on);

/* A row that steps through `names`, which end with NULL. Returns true when the player has just set
 * `*chosen` to the index of one. */
bool pp_pause_choice(const char *label, int32_t *chosen, const char *const *names);

/* A row that closes the menu. Returns true when the player has just picked it. */
bool pp_pause_action(const char *label);

PPI_END_C

#endif
