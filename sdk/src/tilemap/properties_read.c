/* The properties of a .tilemap file, and the numbers that they stand for. */
#include "../core/ascii.h"
#include "loader.h"

#include <string.h>

/* The reader that knows what a number looks like has a go at the text, once for each kind. */
static void find_number(pp_properties *property)
{
    enum { WHOLE, FRACTION, TRUTH };
    const size_t length = strlen(property->text);
    for (int kind = WHOLE; kind <= TRUTH && !property->is_number; kind++) {
        pp_reader reader;
        pp_reader_start(&reader, "", property->text, length, 1);
        if (!pp_read_line(&reader) || pp_has_number(&reader) == (kind == TRUTH))
            continue;
        if (kind == FRACTION) {
            property->fixed = pp_read_fixed(&reader, PP_FIXED_MIN, PP_FIXED_MAX);
            property->whole = pp_round(property->fixed);
        } else {
            property->whole =
                kind == WHOLE ? pp_read_int(&reader, INT32_MIN, INT32_MAX) : pp_read_bool(&reader);
            property->fixed = pp_saturate((int64_t)property->whole * PP_ONE);
        }
        property->is_number = !pp_read_line(&reader) && !reader.failed;
    }
}

static bool take_sign(const char **text)
{
    const bool is_negative = **text == '-';
    *text += is_negative || **text == '+';
    return is_negative;
}

/* Reads 12.5 as 125 and a power of ten of -1. Digits beyond the 13th cannot matter. */
static int64_t take_digits(const char **text, int *power)
{
    int64_t digits = 0;
    for (bool in_fraction = false; ppi_is_digit(**text) || (**text == '.' && !in_fraction);
         ++*text) {
        if (**text == '.') {
            in_fraction = true;
        } else if (digits < 1000000000000) {
            digits = digits * 10 + (**text - '0');
            *power -= in_fraction;
        } else {
            *power += !in_fraction;
        }
    }
    return digits;
}

/* For what that reader does not take and Tiled writes: 1e+06, and numbers too large for one of the
 * two kinds, which saturate. */
static void find_wide_number(pp_properties *property)
{
    const char *text = property->text;
    const bool is_negative = take_sign(&text);
    if (!ppi_is_digit(*text))
        return;
    int power = 0, exponent = 0;
    int64_t value = take_digits(&text, &power) * PP_ONE;
    if (*text == 'e' || *text == 'E') {
        text++;
        const bool is_small = take_sign(&text);
        if (!ppi_is_digit(*text))
            return;
        for (; ppi_is_digit(*text); text++)
            exponent = pp_min(exponent * 10 + (*text - '0'), 9999);
        power += is_small ? -exponent : exponent;
    }
    if (*text)
        return;
    for (; power > 0 && value > 0 && value < INT64_MAX / 16; power--)
        value *= 10;
    for (; power < 0 && value > 0; power++)
        value = (value + (power == -1 ? 5 : 0)) / 10;
    value = is_negative ? -value : value;
    property->fixed = pp_saturate(value);
    property->whole = pp_saturate((value + PP_HALF) >> 16);
    property->is_number = true;
}

static void attach(ppi_loader *in, const pp_properties **list, pp_properties property)
{
    pp_properties *kept = ppi_map_note(in, sizeof *kept);
    if (!kept)
        return;
    *kept = property;
    kept->next = *list;
    *list = kept;
}

/* Tiles that had the same properties go on sharing them. */
static void attach_to_tiles(ppi_loader *in, pp_properties property)
{
    const pp_properties *last = NULL;
    for (int number = in->first_tile; number <= in->last_tile; number++) {
        const pp_properties **list = &in->map->tiles[number].properties;
        if (last && last->next == *list)
            *list = last;
        else
            attach(in, list, property);
        last = *list;
    }
}

/* Words are joined by spaces, and the word \n breaks the line. */
static const char *read_value(ppi_loader *in)
{
    char text[PP_MAX_LINE + 1];
    size_t length = 0;
    for (bool needs_space = false; pp_has_word(in->reader);) {
        const bool breaks = pp_accept_word(in->reader, "\\n");
        const char *word = breaks ? "\n" : pp_read_word(in->reader, "a value");
        if (needs_space && !breaks)
            text[length++] = ' ';
        while (*word)
            text[length++] = *word++;
        needs_space = !breaks;
    }
    text[length] = '\0';
    return ppi_map_text(in, text);
}

void ppi_read_property(ppi_loader *in)
{
    ppi_map *map = in->map;
    pp_properties property = {.name = ppi_map_text(in, pp_read_word(in->reader, "a name"))};
    property.text = read_value(in);
    find_number(&property);
    if (!property.is_number)
        find_wide_number(&property);
    if (in->owner == PPI_OF_MAP)
        attach(in, &map->properties, property);
    else if (in->owner == PPI_OF_LAYER)
        attach(in, &map->layers[map->layer_count - 1].properties, property);
    else if (in->owner == PPI_OF_OBJECT)
        attach(in, &map->objects[map->object_count - 1].properties, property);
    else
        attach_to_tiles(in, property);
}
