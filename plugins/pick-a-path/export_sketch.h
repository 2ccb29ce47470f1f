/* The picture of a map, drawn through a pen so that the SVG and the PNG show the same thing. */
#ifndef PICK_EXPORT_SKETCH_H
#define PICK_EXPORT_SKETCH_H

#include <protoplay.h>

#define SKETCH_GROUND PP_INK

/* Positions and sizes are the map's own. */
typedef struct sketch_page {
    pp_vec corner;         /* the top left */
    int64_t width, height; /* margins included */
    pp_fixed zoom;         /* pixels of the picture to one of the map */
    pp_vec pixels;
    pp_fixed unit; /* a node's radius, by which all else is sized */
} sketch_page;

typedef struct sketch_pen {
    void (*line)(void *user, const pp_edge *edge, pp_fixed width, pp_color color);
    void (*dot)(void *user, pp_vec center, pp_fixed radius, pp_color color);
    void (*triangle)(void *user, const pp_vec corners[3], pp_color color);
    void (*label)(void *user, pp_vec middle, const char *text, pp_color color);
    void *user;
} sketch_pen;

/* A page for the graph, and for `beneath` unless that is empty. */
sketch_page sketch_layout(const pp_paths *paths, pp_rect beneath);

/* The least rectangle that holds the graph and `beneath`. */
pp_rect sketch_bounds(const pp_paths *paths, pp_rect beneath);

/* A jump's line is dashed. */
void sketch_draw(const pp_paths *paths, const sketch_page *page, const sketch_pen *pen);

#endif
