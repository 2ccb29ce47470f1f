/* The menu: the list of plugins, and the chosen one's preview and description. */
#ifndef SCREENS_MENU_H
#define SCREENS_MENU_H

#include "preview.h"
#include "run/catalog.h"

typedef enum menu_action { MENU_NOTHING, MENU_LAUNCH, MENU_OPTIONS } menu_action;

typedef struct menu_layout {
    bool roomy; /* the preview is at full size */
    int row_height;
    pp_rect header, list, picture, details, footer, options_button;
} menu_layout;

/* All zero is a menu that has not been opened. */
typedef struct menu {
    catalog plugins;
    int chosen;      /* an index into the catalog, if any are shown */
    int scroll;      /* the first row that is seen */
    int32_t best;    /* the chosen game's best score, or 0 */
    preview preview; /* of the chosen one */
    menu_layout layout;

    char wanted_id[PLUGIN_ID_SIZE]; /* chosen when it appears, unless the user has moved */
    bool user_has_moved;
    plugin_source chosen_source;
    entry_state chosen_state;
    uint32_t changes_seen;
    uint64_t next_refresh;
} menu;

/* Starts or resumes it, with the plugin of this id chosen if there is one. */
void menu_open(menu *m, const char *id);

/* Stops the preview, while a plugin runs. */
void menu_hide(menu *m);
void menu_free(menu *m);

/* Follows the plugin folders and, if `animate`, the preview. Returns whether to draw again, and
 * lowers *wake to when to call again. */
bool menu_update(menu *m, bool animate, uint64_t *wake);

/* `pointer` is in the canvas's pixels. For MENU_LAUNCH, the plugin is `chosen_source`. */
menu_action menu_press(menu *m, pp_button button, pp_vec pointer);
void menu_move(menu *m, int rows, bool wrap);

/* The chosen plugin, or NULL if there is none that can be run. */
const plugin_info *menu_chosen_info(const menu *m);

/* menu_view.c */

/* The size of the layout that suits a screen. */
pp_vec menu_size(platform_screen screen);
void menu_draw(menu *m, pp_canvas *canvas);

/* The entry under a point, or -1. */
int menu_entry_at(const menu *m, pp_vec point);

#endif
