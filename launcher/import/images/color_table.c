#include "color_table.h"

static int index_of(color_table *table, pp_color color)
{
    uint32_t slot = color * 0x9e3779b1u >> 22;
    while (table->slots[slot] && table->colors[table->slots[slot] - 1] != color)
        slot = (slot + 1) % PP_COUNT(table->slots);
    if (!table->slots[slot] && table->count < PP_COUNT(table->colors)) {
        table->colors[table->count++] = color;
        table->slots[slot] = (uint16_t)table->count;
    }
    return table->slots[slot] - 1;
}

bool color_table_index(color_table *table, const pp_color *colors, int count, uint8_t *indices)
{
    for (int x = 0; x < count;) {
        const pp_color color = colors[x];
        const int index = index_of(table, color);
        if (index < 0)
            return false;
        do
            indices[x++] = (uint8_t)index;
        while (x < count && colors[x] == color);
    }
    return true;
}
