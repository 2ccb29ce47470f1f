/* Gives pixels the indices of their exact colours, for as long as there are at most 256. */
#ifndef IMAGES_COLOR_TABLE_H
#define IMAGES_COLOR_TABLE_H

#include <protoplay/canvas.h>

/* All zero is empty. */
typedef struct color_table {
    pp_color colors[256];
    int count;
    uint16_t slots[1024]; /* by a colour's hash: its index + 1, or 0 */
} color_table;

/* False if a colour finds no room. The indices that were given before still hold. */
bool color_table_index(color_table *table, const pp_color *colors, int count, uint8_t *indices);

#endif
