/* The rows of a text field: its lines, or where it wraps, the parts of them. */
#include "../draw/text_layout.h"
#include "toolkit.h"

enum { INDENT = 8 };

/* A row that carries a line on is set in, so that it is not taken for a new one. */
static ppi_row row_from(const char *text, int start, int index, int wrap)
{
    ppi_row row = {.start = start, .index = index};
    row.indent = start > 0 && text[start - 1] != '\n' ? INDENT : 0;
    if (wrap <= 0) {
        row.end = ppi_line_end(text, start);
        return row;
    }
    const char *at = text + start, *after_space = NULL;
    for (int x = row.indent; *at && *at != '\n';) {
        const char *next = at;
        x += ppi_next_glyph(&next)->advance;
        if (x > wrap && at > text + start) {
            at = after_space ? after_space : at;
            break;
        }
        if (*at == ' ' && x > wrap / 2)
            after_space = next;
        at = next;
    }
    row.end = (int)(at - text);
    return row;
}

ppi_row ppi_next_row(const char *text, ppi_row row, int wrap)
{
    return row_from(text, row.end + (text[row.end] == '\n'), row.index + 1, wrap);
}

ppi_row ppi_nth_row(const char *text, int index, int wrap)
{
    ppi_row row = row_from(text, 0, 0, wrap);
    while (row.index < index && text[row.end])
        row = ppi_next_row(text, row, wrap);
    return row;
}

ppi_row ppi_row_holding(const char *text, int offset, int wrap)
{
    ppi_row row = row_from(text, 0, 0, wrap);
    while (text[row.end] && offset >= row.end + (text[row.end] == '\n'))
        row = ppi_next_row(text, row, wrap);
    return row;
}

int ppi_x_in_row(const char *text, ppi_row row, int offset)
{
    return row.indent + ppi_span_width((ppi_span){text + row.start, text + offset});
}

int ppi_offset_in_row(const char *text, ppi_row row, int x)
{
    const char *at = text + row.start, *end = text + row.end;
    for (x -= row.indent; at < end;) {
        const char *next = at;
        const int advance = ppi_next_glyph(&next)->advance;
        /* The end of a row that wraps is the start of the next. */
        if (x < (advance + 1) / 2 || (next == end && *end && *end != '\n'))
            break;
        x -= advance;
        at = next;
    }
    return (int)(at - text);
}
