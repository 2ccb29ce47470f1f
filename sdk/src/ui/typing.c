/* What keys do to a text. Places in it are byte offsets at the edges of characters. */
#include "../draw/text_layout.h"
#include "toolkit.h"

enum { ZERO_WIDTH_SPACE = 0x200b, BYTE_ORDER_MARK = 0xfeff };

/* A CR with its LF counts as one, and so does a character with the invisible ones after it. */
static bool is_inside_character(const char *text, int offset)
{
    if (offset == 0)
        return false;
    const char *at = text + offset;
    if (*at == '\n')
        return at[-1] == '\r';
    return ((uint8_t)*at & 0xc0) == 0x80 || (*at != '\r' && at[-1] != '\n' && ppi_is_invisible(at));
}

static int step(const char *text, int offset, int direction)
{
    if (direction < 0 ? offset == 0 : !text[offset])
        return offset;
    do
        offset += direction;
    while (is_inside_character(text, offset));
    return offset;
}

static bool is_word(char byte)
{
    return (uint8_t)byte >= 0x80 || byte == '_' || (byte >= '0' && byte <= '9') ||
           ((byte | 32) >= 'a' && (byte | 32) <= 'z');
}

/* To the start of the word before, or the end of the word after. */
static int step_word(const char *text, int offset, int direction)
{
    const int ahead = direction < 0 ? -1 : 0;
    for (int in_word = 0; in_word <= 1; in_word++)
        while (offset + ahead >= 0 && text[offset + ahead] &&
               is_word(text[offset + ahead]) == in_word)
            offset += direction;
    return offset;
}

int ppi_line_start(const char *text, int offset)
{
    while (offset > 0 && text[offset - 1] != '\n')
        offset--;
    return offset;
}

int ppi_line_end(const char *text, int offset)
{
    return offset + (int)strcspn(text + offset, "\n");
}

static int step_row(const char *text, int offset, int direction, int wrap)
{
    const ppi_row row = ppi_row_holding(text, offset, wrap);
    if (direction < 0 ? row.start == 0 : !text[row.end])
        return direction < 0 ? 0 : row.end;
    return ppi_offset_in_row(text, ppi_nth_row(text, row.index + direction, wrap),
                             ppi_x_in_row(text, row, offset));
}

void ppi_ui_select_word(pp_ui *ui, const char *text)
{
    int start = ui->typing.caret, end = start;
    while (start > 0 && is_word(text[start - 1]))
        start--;
    while (is_word(text[end]))
        end++;
    ui->typing.anchor = start;
    ui->typing.caret = start == end ? step(text, end, 1) : end;
}

void ppi_ui_start_typing(pp_ui *ui, uint32_t id, const char *text, bool many_lines)
{
    ui->typing.id = ui->focus.id = id;
    ui->typing.seen = true;
    ui->typing.caret = (int)strlen(text);
    ui->typing.anchor = many_lines ? ui->typing.caret : 0;
    ui->typing.scroll = ui->typing.screen_key = (pp_vec){0, 0};
    ui->typing.many_lines = many_lines;
    ui->typing.wrap = 0;
    ui->typing.shifted = false;
    ui->typing.moved_tick = ui->tick;
    ui->typing.can_restore = pp_copy_text(ui->typing.before, sizeof ui->typing.before, text);
}

static bool erase_selection(pp_ui *ui, char *text)
{
    const int start = pp_min(ui->typing.caret, ui->typing.anchor);
    const int end = pp_max(ui->typing.caret, ui->typing.anchor);
    memmove(text + start, text + end, strlen(text + end) + 1);
    ui->typing.caret = ui->typing.anchor = start;
    return end > start;
}

/* As much as fits, in whole characters. On one line, a line's end becomes a space. */
static bool insert(pp_ui *ui, char *text, int capacity, const char *typed)
{
    bool changed = erase_selection(ui, text);
    int length = (int)strlen(text);
    for (uint32_t character; (character = pp_utf8_next(&typed));) {
        if (character == BYTE_ORDER_MARK || character == ZERO_WIDTH_SPACE)
            continue; /* they come along with a paste, and would spoil a name or a number unseen */
        if (character == '\r' && *typed != '\n')
            character = '\n';
        if (character == '\n' && !ui->typing.many_lines)
            character = *typed ? ' ' : 0;
        else if (character == '\t')
            character = ' ';
        if ((character < ' ' && character != '\n') || character == 0x7f)
            continue;
        char bytes[4], *at = text + ui->typing.caret;
        const int size = pp_utf8_put(bytes, character);
        if (length + size >= capacity)
            break;
        memmove(at + size, at, (size_t)(length - ui->typing.caret) + 1);
        memcpy(at, bytes, (size_t)size);
        length += size;
        ui->typing.anchor = ui->typing.caret += size;
        changed = true;
    }
    return changed;
}

static void copy_selection(pp_ui *ui, const char *text)
{
    const int start = pp_min(ui->typing.caret, ui->typing.anchor);
    const int length = pp_abs(ui->typing.caret - ui->typing.anchor);
    pp_copy_text(ui->typing.clipboard, (size_t)pp_min(length + 1, PP_UI_MAX_FIELD), text + start);
    ui->typing.copied = length > 0;
}

/* Where a key takes the caret, or -1. */
static int caret_after_key(const pp_ui *ui, const char *text)
{
    const int caret = ui->typing.caret, anchor = ui->typing.anchor, key = ui->input.key;
    const bool far = ui->input.modifiers & PP_CTRL, selects = ui->input.modifiers & PP_SHIFT;
    const int direction = key == PP_KEY_LEFT || key == PP_KEY_UP ? -1 : 1;
    switch (key) {
    case PP_KEY_LEFT:
    case PP_KEY_RIGHT:
        if (caret != anchor && !selects && !far)
            return direction < 0 ? pp_min(caret, anchor) : pp_max(caret, anchor);
        return far ? step_word(text, caret, direction) : step(text, caret, direction);
    case PP_KEY_UP:
    case PP_KEY_DOWN: return step_row(text, caret, direction, ui->typing.wrap);
    case PP_KEY_HOME: return far ? 0 : ppi_line_start(text, caret);
    case PP_KEY_END: return far ? (int)strlen(text) : ppi_line_end(text, caret);
    default: return -1;
    }
}

static bool apply_key(pp_ui *ui, char *text, int capacity)
{
    const int key = ui->input.key, moved = caret_after_key(ui, text);
    const bool has_ctrl = ui->input.modifiers & PP_CTRL;
    if (moved >= 0) {
        ui->typing.caret = moved;
        if (!(ui->input.modifiers & PP_SHIFT))
            ui->typing.anchor = moved;
    } else if (key == PP_KEY_BACKSPACE || key == PP_KEY_DELETE) {
        const int caret = ui->typing.caret, direction = key == PP_KEY_DELETE ? 1 : -1;
        if (caret == ui->typing.anchor)
            ui->typing.anchor =
                has_ctrl ? step_word(text, caret, direction) : step(text, caret, direction);
        return erase_selection(ui, text);
    } else if (key == PP_KEY_ENTER) {
        return ui->typing.many_lines && insert(ui, text, capacity, "\n");
    } else if (has_ctrl && ppi_ui_key_is(ui, PP_KEY_A)) {
        ui->typing.anchor = 0;
        ui->typing.caret = (int)strlen(text);
    } else if (has_ctrl && (ppi_ui_key_is(ui, PP_KEY_C) || ppi_ui_key_is(ui, PP_KEY_X))) {
        copy_selection(ui, text);
        return ppi_ui_key_is(ui, PP_KEY_X) && erase_selection(ui, text);
    }
    return false;
}

/* The tool may have changed the text since the last tick. */
static int hold_inside(const char *text, int offset)
{
    offset = pp_min(offset, (int)strlen(text));
    while (is_inside_character(text, offset))
        offset--;
    return offset;
}

/* A field that was only clicked gives the keys back, or the tool's next one would replace it. */
static void stop_typing(pp_ui *ui)
{
    ui->typing.id = 0;
    if (!ui->focus.shows && ui->modal_layer == 0 && !ui->input.commit)
        ui->focus.id = ui->focus.by_layer[0] = 0;
}

/* An Escape that had nothing to take back goes on to close the dialog. */
static ppi_typing_result cancel(pp_ui *ui, char *text, int capacity, bool *changed)
{
    *changed = ui->typing.can_restore && strcmp(text, ui->typing.before) != 0;
    if (*changed)
        pp_copy_text(text, (size_t)capacity, ui->typing.before);
    if (*changed || ui->modal_layer == 0)
        ppi_ui_consume(ui);
    stop_typing(ui);
    return PPI_CANCELLED;
}

ppi_typing_result ppi_ui_type(pp_ui *ui, char *text, int capacity, bool *changed)
{
    ui->typing.caret = hold_inside(text, ui->typing.caret);
    ui->typing.anchor = hold_inside(text, ui->typing.anchor);
    *changed = false;
    if (ui->input.back)
        return cancel(ui, text, capacity, changed);
    const bool enters =
        ui->input.key == PP_KEY_ENTER && (!ui->typing.many_lines || ui->input.modifiers & PP_CTRL);
    if (ui->input.commit || enters) {
        /* In a dialog, Enter goes on to the first button. */
        if (ppi_ui_top(ui)->kind != PPI_DIALOG)
            ppi_ui_consume(ui);
        stop_typing(ui);
        return PPI_ENTERED;
    }
    if (ui->input.key || ui->input.text[0])
        ui->typing.moved_tick = ui->tick;
    *changed = apply_key(ui, text, capacity);
    if (ui->input.text[0])
        *changed |= insert(ui, text, capacity, ui->input.text);
    ppi_ui_consume(ui);
    return PPI_TYPING;
}
