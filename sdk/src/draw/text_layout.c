#include "text_layout.h"

/* A line is broken at this width if at no other, so that its pixels can be counted in an int. */
enum { MAX_SCALE = 64, MAX_WIDTH = INT32_MAX / MAX_SCALE / 2 };

ppi_layout ppi_layout_start(const char *text, const pp_text_style *style)
{
    const int scale = pp_clamp(style->scale, 1, MAX_SCALE);
    int width = MAX_WIDTH;
    if (style->wrap_width > 0)
        width = pp_min(scale == 1 ? style->wrap_width : style->wrap_width / scale, MAX_WIDTH);
    /* The blank column after the last character need not fit. */
    return (ppi_layout){text, scale, style->bold, width + 1,
                        style->max_lines > 0 ? style->max_lines : -1};
}

/* Takes characters up to the end of the line or of the room. Returns their advances. */
static int take_characters(const char **text, int room, int bold)
{
    int used = 0;
    const char *end = *text;
    while (*end && *end != '\n') {
        const char *after = end;
        const int advance = ppi_advance(ppi_next_glyph(&after), bold);
        if (used + advance > room)
            break;
        used += advance;
        end = after;
    }
    *text = end;
    return used;
}

static int advances_of(const char *text, const char *end, int bold)
{
    int sum = 0;
    while (text < end)
        sum += ppi_advance(ppi_next_glyph(&text), bold);
    return sum;
}

static const char *past_invisible(const char *text)
{
    while (ppi_is_invisible(text))
        ppi_next_glyph(&text);
    return text;
}

static const char *without_last_spaces(const char *start, const char *end)
{
    while (end > start) {
        const char *last = end - 1;
        while (last > start && ((uint8_t)*last & 0xc0) == 0x80)
            last--;
        const char *after = last;
        const bool is_blank = ppi_next_glyph(&after)->advance == 0 || *last == ' ';
        if (!is_blank || after != end)
            break;
        end = last;
    }
    return end;
}

/* Moves the end of a line that ran out of room to a better place. Returns where the next starts. */
static const char *break_line(ppi_text_line *line)
{
    const char *space = line->end;
    while (space > line->start && *space != ' ')
        space--;
    space = without_last_spaces(line->start, space);
    if (space > line->start)
        line->end = space;
    else if (line->end == line->start)
        ppi_next_glyph(&line->end); /* too wide even alone, but the text must move on */
    const char *next = past_invisible(line->end);
    while (*next == ' ')
        next = past_invisible(next + 1);
    return next;
}

static int cut_short(const ppi_layout *layout, ppi_text_line *line)
{
    const int dots = 3 * ppi_advance(ppi_glyph_of('.'), layout->bold);
    const char *end = line->start;
    take_characters(&end, layout->room - dots, layout->bold);
    line->end = without_last_spaces(line->start, end < line->end ? end : line->end);
    line->ellipsis = true;
    return advances_of(line->start, line->end, layout->bold) + dots;
}

bool ppi_layout_line(ppi_layout *layout, ppi_text_line *line)
{
    if (!layout->next)
        return false;
    line->start = line->end = past_invisible(layout->next);
    line->ellipsis = false;
    int used = take_characters(&line->end, layout->room, layout->bold);
    const char *next = line->end;
    if (*next && *next != '\n') {
        const char *full = line->end;
        next = break_line(line);
        used +=
            advances_of(full, line->end, layout->bold) - advances_of(line->end, full, layout->bold);
    }
    layout->next = *next == '\n' ? next + 1 : *next ? next : NULL;
    if (layout->lines_left > 0 && --layout->lines_left == 0) {
        if (layout->next && *past_invisible(layout->next))
            used = cut_short(layout, line);
        layout->next = NULL;
    }
    line->width = pp_max(used - 1, 0);
    return true;
}

pp_vec pp_measure_text(const char *text, const pp_text_style *style)
{
    static const pp_text_style plain;
    ppi_layout layout = ppi_layout_start(text ? text : "", style ? style : &plain);
    int width = 0;
    int64_t height = 0;
    for (ppi_text_line line; ppi_layout_line(&layout, &line);) {
        width = pp_max(width, line.width);
        height += PP_LINE_HEIGHT * layout.scale;
    }
    return (pp_vec){width * layout.scale, pp_saturate(height)};
}
