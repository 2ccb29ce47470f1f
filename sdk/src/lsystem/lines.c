/* The SDK's reader decodes the lines; this follows it through the source to learn their places. */
#include "lines.h"

#include "../core/encodings.h"
#include "../core/spelling.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

const char *const ppi_lsys_keys[] = {
    "axiom",       "generations", "angle",        "heading", "clockwise",   "step",
    "step-factor", "width",       "width-factor", "seed",    "pen",         "rule",
    "more",        "define",      "draw",         "move",    "draw-second", "move-second",
    "ignore",      "color",       "outline",      "palette", NULL};

static const struct {
    const char *word;
    ppi_lsys_key key;
} synonyms[] = {{"colour", PPI_LSYS_KEY_COLOR},
                {"rules", PPI_LSYS_KEY_RULE},
                {"start", PPI_LSYS_KEY_AXIOM},
                {"iterations", PPI_LSYS_KEY_GENERATIONS}};

static int32_t take_character(ppi_lsys_lines *lines, int *offset)
{
    lines->follower.next = lines->source + *offset;
    const int32_t character = ppi_next_character(&lines->follower);
    *offset = (int)(lines->follower.next - lines->source);
    return character;
}

static int line_after(ppi_lsys_lines *lines, int offset)
{
    while (offset < lines->length && take_character(lines, &offset) != '\n')
        continue;
    return offset;
}

static void find_line(ppi_lsys_lines *lines)
{
    for (; lines->line < lines->reader.line && lines->line_start < lines->length; lines->line++)
        lines->line_start = line_after(lines, lines->line_start);
}

/* What web pages and word processors make of plain signs. None is longer than what it replaces. */
static const char *plain_spelling(uint32_t character)
{
    if (character == 0x2212 || (character >= 0x2010 && character <= 0x2015))
        return "-";
    if (character >= 0xff01 && character <= 0xff5e) /* the full-width forms of ASCII */
        return pp_format("%c", (int)(character - 0xff01 + '!'));
    if (character >= 0x2080 && character <= 0x2089) /* subscript digits */
        return pp_format("%c", (int)(character - 0x2080 + '0'));
    if ((character >= 0x2000 && character <= 0x200b) || character == 0x202f ||
        character == 0x2060 || character == 0x3000)
        return " ";
    switch (character) {
    case 0x2192: /* the arrows */
    case 0x2799:
    case 0x279c:
    case 0x279d:
    case 0x279e:
    case 0x27a1:
    case 0x27fc:
    case 0x21a6:
    case 0x21d2:
    case 0x2794:
    case 0x27f6:
    case 0x27f9: return "->";
    case 0xb7: /* dots and crosses of multiplication */
    case 0xd7:
    case 0x2217:
    case 0x22c5: return "*";
    case 0x2019: /* apostrophe and prime */
    case 0x2032: return "'";
    case 0x2260: return "!=";
    case 0x2264: return "<=";
    case 0x2265: return ">=";
    case 0xb0: /* degrees, and the rings that stand for them in typeset books */
    case 0xba:
    case 0x2da:
    case 0x2218:
    case 0x25e6: return " ";
    default: return NULL;
    }
}

static int skip_indent(ppi_lsys_lines *lines, int offset, int *column)
{
    for (;;) {
        const int before = offset;
        const int32_t c = take_character(lines, &offset);
        if (c != ' ' && c != '\t' && c != PPI_NO_BREAK_SPACE && c != PPI_BYTE_ORDER_MARK)
            return before;
        *column += c != PPI_BYTE_ORDER_MARK;
    }
}

static void copy_statement(ppi_lsys_lines *lines)
{
    int column = 1, length = 0;
    int offset = skip_indent(lines, lines->line_start, &column);
    if (lines->is_directive) {
        take_character(lines, &offset);
        column++;
    }
    for (const char *next = lines->reader.text;; column++) {
        const char *start = next;
        const uint32_t character = pp_utf8_next(&next);
        const char *plain = character < 0x80 ? NULL : plain_spelling(character);
        const int count = plain ? (int)strlen(plain) : pp_max((int)(next - start), 1);
        for (int i = 0; i < count; i++, length++) {
            lines->text[length] = (plain ? plain : start)[i];
            lines->offsets[length] = offset;
            lines->columns[length] = (uint16_t)pp_min(column, UINT16_MAX);
        }
        if (!character)
            return;
        while (take_character(lines, &offset) == PPI_BYTE_ORDER_MARK)
            continue;
    }
}

static bool accept_key(ppi_lsys_lines *lines, const char *word, ppi_lsys_key key)
{
    const char *after = ppi_skip_prefix(lines->text, word);
    if (!after || (*after && !strchr(" :=", *after)))
        return false;
    char *value = ppi_lsys_skip_spaces(lines->text + (after - lines->text));
    lines->value = ppi_lsys_skip_spaces(value + (*value == ':' || *value == '='));
    lines->key = key;
    /* Books explain a constant in the manner of C. */
    char *remark = key == PPI_LSYS_KEY_DEFINE ? strstr(lines->value, "/*") : NULL;
    while (remark && remark > lines->value && remark[-1] == ' ')
        remark--;
    if (remark)
        *remark = '\0';
    return true;
}

static bool has_arrow(const char *text) { return strstr(text, "->") || strchr(text, '='); }

/* Books write "n=5", "δ=22.5" and "ω : X". Each letter may also be a symbol with a rule, so what
 * follows has to be a number, or for the axiom no rule. Returns the value, or NULL. */
static char *book_value(char *text, ppi_lsys_key *key)
{
    static const struct {
        const char *letter;
        ppi_lsys_key key;
    } letters[] = {
        {"n", PPI_LSYS_KEY_GENERATIONS}, {"δ", PPI_LSYS_KEY_ANGLE}, {"ω", PPI_LSYS_KEY_AXIOM}};
    for (int i = 0; i < PP_COUNT(letters); i++) {
        const size_t length = strlen(letters[i].letter);
        if (strncmp(text, letters[i].letter, length) != 0)
            continue;
        char *sign = ppi_lsys_skip_spaces(text + length);
        if (*sign != '=' && *sign != ':')
            return NULL;
        char *value = ppi_lsys_skip_spaces(sign + 1);
        const char after = value[strspn(value, "0123456789./ ")];
        *key = letters[i].key;
        const bool fits = *key == PPI_LSYS_KEY_AXIOM
                              ? *value != '>' && !has_arrow(value)
                              : ppi_is_digit(*value) && (!after || after == ',');
        return fits ? value : NULL;
    }
    return NULL;
}

/* They also put the two numbers on one line, and the axiom bare on the next. */
static bool accept_book_statement(ppi_lsys_lines *lines)
{
    lines->value = book_value(lines->text, &lines->key);
    if (!lines->value)
        return false;
    if (lines->key == PPI_LSYS_KEY_AXIOM)
        return true;
    lines->awaits_axiom = !lines->has_axiom;
    ppi_lsys_key next;
    for (char *comma = lines->value; !lines->rest && (comma = strchr(comma, ',')); comma++) {
        if (book_value(ppi_lsys_skip_spaces(comma + 1), &next)) {
            lines->rest = (int)(ppi_lsys_skip_spaces(comma + 1) - lines->text);
            *comma = '\0';
        }
    }
    return true;
}

static void move_to_rest(ppi_lsys_lines *lines)
{
    const size_t count = strlen(lines->text + lines->rest) + 1;
    memmove(lines->text, lines->text + lines->rest, count);
    memmove(lines->offsets, lines->offsets + lines->rest, count * sizeof *lines->offsets);
    memmove(lines->columns, lines->columns + lines->rest, count * sizeof *lines->columns);
    lines->rest = 0;
}

static void find_key(ppi_lsys_lines *lines)
{
    const bool awaits_axiom = lines->awaits_axiom;
    lines->awaits_axiom = false;
    if (accept_book_statement(lines))
        return;
    for (int key = 0; ppi_lsys_keys[key]; key++)
        if (accept_key(lines, ppi_lsys_keys[key], (ppi_lsys_key)key)) {
            lines->awaits_axiom =
                awaits_axiom && (key == PPI_LSYS_KEY_DEFINE || key == PPI_LSYS_KEY_IGNORE);
            return;
        }
    for (int i = 0; i < PP_COUNT(synonyms); i++)
        if (accept_key(lines, synonyms[i].word, synonyms[i].key))
            return;
    /* A rule starts with a word only if that is a left context. */
    const char *text = lines->text;
    const bool starts_with_word =
        ppi_is_letter(text[0]) && ppi_is_letter(text[1]) && ppi_is_letter(text[2]);
    const bool is_rule = !starts_with_word || strchr(text, '<') || strchr(text, '>');
    lines->key = is_rule ? PPI_LSYS_KEY_RULE : PPI_LSYS_KEY_UNKNOWN;
    if (awaits_axiom && !has_arrow(text))
        lines->key = PPI_LSYS_KEY_AXIOM;
    lines->value = lines->text;
}

/* ---- Lines that may be directives ---- */

static bool has_word_at(ppi_lsys_lines *lines, int offset, const char *word)
{
    for (; *word; word++)
        if (take_character(lines, &offset) != *word)
            return false;
    return true;
}

/* Gives the reader the source from `offset`, where `line` starts, up to the next such line. */
static void read_up_to_mark(ppi_lsys_lines *lines, int offset, int line)
{
    lines->reader.next = lines->source + offset;
    lines->reader.line = line - 1;
    lines->mark = -1;
    for (; offset < lines->length; offset = line_after(lines, offset), line++) {
        int column = 1;
        const int first = skip_indent(lines, offset, &column);
        if (has_word_at(lines, first, "#define") || has_word_at(lines, first, "#ignore")) {
            lines->mark = first;
            lines->mark_line = line;
            break;
        }
    }
    lines->reader.end = lines->source + offset;
}

/* Returns false if the line is only a comment, which may hold anything. */
static bool read_marked_line(ppi_lsys_lines *lines)
{
    pp_reader *reader = &lines->reader;
    int offset = lines->mark;
    take_character(lines, &offset);
    reader->next = lines->source + offset;
    reader->end = lines->source + line_after(lines, offset);
    reader->line = lines->mark_line - 1;
    lines->is_directive = true;
    if (!pp_read_line(reader)) {
        reader->failed = false;
        return false;
    }
    find_line(lines);
    copy_statement(lines);
    find_key(lines);
    pp_skip_line(reader);
    return ppi_lsys_reads_as_directive(lines);
}

void ppi_lsys_lines_start(ppi_lsys_lines *lines, const void *bytes, size_t length)
{
    pp_reader_start(&lines->reader, "", bytes, length, PP_LSYSTEM_VERSION);
    pp_reader_start(&lines->follower, "", bytes, length, PP_LSYSTEM_VERSION);
    lines->source = lines->follower.start;
    lines->length = (int)length;
    lines->line = 1;
    lines->line_start = 0;
    lines->value = NULL;
    lines->rest = 0;
    lines->awaits_axiom = lines->has_axiom = lines->is_directive = false;
    lines->constant_count = 0;
    read_up_to_mark(lines, 0, 1);
}

static bool read_statement(ppi_lsys_lines *lines)
{
    while (!lines->reader.failed) {
        if (lines->is_directive)
            read_up_to_mark(lines, line_after(lines, lines->mark), lines->mark_line + 1);
        lines->is_directive = false;
        lines->value = NULL;
        if (pp_read_line(&lines->reader)) {
            find_line(lines);
            copy_statement(lines);
            find_key(lines);
            return true;
        }
        if (lines->reader.failed || lines->mark < 0)
            return false;
        /* Books put these between the numbers and the bare axiom. */
        const bool awaits_axiom = lines->awaits_axiom;
        const bool is_read = read_marked_line(lines);
        lines->awaits_axiom = awaits_axiom;
        if (is_read)
            return true;
    }
    return false;
}

bool ppi_lsys_lines_next(ppi_lsys_lines *lines)
{
    lines->value = NULL;
    pp_skip_line(&lines->reader);
    if (lines->rest) {
        move_to_rest(lines);
        find_key(lines);
    } else if (!read_statement(lines)) {
        return false;
    }
    if (lines->key == PPI_LSYS_KEY_DEFINE)
        ppi_lsys_note_constant(lines);
    lines->has_axiom |= lines->key == PPI_LSYS_KEY_AXIOM;
    return true;
}

ppi_lsys_place ppi_lsys_locate(const ppi_lsys_lines *lines, const char *at)
{
    const ptrdiff_t index = at - lines->text;
    return (ppi_lsys_place){lines->line, lines->columns[index], lines->offsets[index]};
}

bool ppi_lsys_reader_failed(ppi_lsys_lines *lines, pp_lsystem_note *note)
{
    find_line(lines);
    const ppi_lsys_place place = lines->value ? ppi_lsys_locate(lines, lines->value)
                                              : (ppi_lsys_place){lines->line, 1, lines->line_start};
    /* The reader's name is empty, so its message starts with ":LINE: ". */
    return ppi_lsys_fail(note, &place, "%s", strchr(lines->reader.error.message, ' ') + 1);
}

int pp_lsystem_statements(const void *bytes, size_t length, pp_lsystem_statement *statements,
                          int capacity)
{
    ppi_lsys_lines *lines = length <= PPI_LSYS_MAX_BYTES ? malloc(sizeof *lines) : NULL;
    if (!lines)
        return 0;
    int count = 0;
    for (ppi_lsys_lines_start(lines, bytes, length); ppi_lsys_lines_next(lines); count++) {
        if (count < capacity)
            statements[count] = (pp_lsystem_statement){
                .key = ppi_lsys_keys[lines->key],
                .line = lines->line,
                .start = lines->is_directive ? lines->mark : lines->offsets[0],
                .value = lines->offsets[lines->value - lines->text],
                .end = lines->offsets[strlen(lines->text)]};
    }
    free(lines);
    return count;
}
