#include "labels.h"

#include <protoplay/format.h>

#include <string.h>

const char *const labels_arrows[4] = {"↑", "↓", "←", "→"};

enum { ALL_DIRECTIONS = PAD_BUTTONS, NO_NAME = -1, ARROW_BYTES = 3 };

typedef struct {
    const char *start;
    size_t length;
} span;

typedef struct {
    const labels *known;
    const char *next;
    char *end; /* of the result so far, where its zero is */
    size_t room;
    bool before_colon;   /* in the keys of a line such as "A: jump" */
    bool expects_button; /* a bare name here is a button's, and not a word of a sentence */
} rewriter;

static void put(rewriter *r, span text)
{
    if (text.length >= r->room) {
        pp_copy_text(r->end, r->room, text.start);
        r->room = 0;
        return;
    }
    memcpy(r->end, text.start, text.length);
    r->end += text.length;
    r->room -= text.length;
    *r->end = '\0';
}

static void put_label(rewriter *r, int player, int name)
{
    const pad_labels *pad = &r->known->pads[player];
    const char *label = name == ALL_DIRECTIONS ? pad->directions : pad->buttons[name];
    if (r->room > 0)
        put(r, (span){label, strlen(label)});
}

/* ---- Words ---- */

static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

static int arrow_at(const char *text)
{
    for (int i = 0; text[0] == labels_arrows[0][0] && i < PP_COUNT(labels_arrows); i++)
        if (strncmp(text, labels_arrows[i], ARROW_BYTES) == 0)
            return i;
    return NO_NAME;
}

static bool continues_word(const char *text)
{
    if ((uint8_t)*text >= 0x80)
        return arrow_at(text) == NO_NAME;
    return is_capital(*text) || (*text >= 'a' && *text <= 'z') || (*text >= '0' && *text <= '9') ||
           *text == '-' || *text == '\'';
}

static span word_at(const char *text)
{
    size_t length = 0;
    while (continues_word(text + length))
        length++;
    return (span){text, length};
}

static int place_among(span word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (words[i][0] == word.start[0] && strncmp(words[i], word.start, word.length) == 0 &&
            words[i][word.length] == '\0')
            return i;
    return NO_NAME;
}

/* A pp_button, ALL_DIRECTIONS or NO_NAME. */
static int name_of(span word)
{
    static const char *const names[] = {"Up",    "Down",   "Left",   "Right", "A",
                                        "B",     "X",      "Y",      "L",     "R",
                                        "Start", "Select", "Arrows", "D-pad", NULL};
    return pp_min(place_among(word, names), ALL_DIRECTIONS);
}

static bool is_joining_word(span word)
{
    static const char *const words[] = {"or", "and", "then", NULL};
    return place_among(word, words) != NO_NAME;
}

static bool is_pressing_word(span word)
{
    static const char *const words[] = {"Press", "press", "Hold", "hold", "Tap", "tap", NULL};
    return place_among(word, words) != NO_NAME;
}

/* ---- Bare names ---- */

/* A line such as "W, A, S, D: walk" is about the keyboard, and its A is no button. */
static bool line_starts_with_buttons(const char *line)
{
    bool has_other_letter = false;
    while (*line && *line != ':' && *line != '\n') {
        const span word = word_at(line);
        has_other_letter |= word.length == 1 && is_capital(*line) && name_of(word) == NO_NAME;
        line += word.length ? word.length : 1;
    }
    return *line == ':' && !has_other_letter;
}

static bool means_the_button(const rewriter *r, span word, int name)
{
    static const char *const purposes[] = {"to", "for", NULL};
    if (word.length == 1)
        return !r->known->game_reads_keys || name == PP_A || name == PP_B;
    /* "Left click" and "Right Shift" are no directions. */
    const char *after = word.start + word.length;
    const span next = word_at(after + (*after == ' '));
    return name > PP_RIGHT || next.length == 0 || name_of(next) != NO_NAME ||
           is_joining_word(next) || place_among(next, purposes) != NO_NAME;
}

static void take_word(rewriter *r, span word)
{
    static const char arrow_keys[] = "Arrow keys";
    int name = r->expects_button ? name_of(word) : NO_NAME;
    if (r->expects_button && strncmp(word.start, arrow_keys, strlen(arrow_keys)) == 0) {
        name = ALL_DIRECTIONS;
        word.length = strlen(arrow_keys);
    }
    r->next += word.length;
    if (name != NO_NAME && means_the_button(r, word, name)) {
        put_label(r, 0, name);
        return;
    }
    put(r, word);
    if (is_joining_word(word))
        r->expects_button |= r->before_colon;
    else
        r->expects_button = is_pressing_word(word);
}

/* Arrows stay as they are drawn, unless the player steers with other keys. */
static void take_arrows(rewriter *r)
{
    span run = {r->next, 0};
    bool are_true = true;
    unsigned seen = 0;
    for (int arrow; (arrow = arrow_at(r->next)) != NO_NAME; r->next += ARROW_BYTES) {
        are_true &= strcmp(r->known->pads[0].buttons[arrow], labels_arrows[arrow]) == 0;
        seen |= 1u << arrow;
        run.length += ARROW_BYTES;
    }
    if (are_true || !r->expects_button) {
        put(r, run);
    } else if (seen == (1u << PP_COUNT(labels_arrows)) - 1) {
        put_label(r, 0, ALL_DIRECTIONS);
    } else {
        for (size_t at = 0; at < run.length && r->room > 0; at += ARROW_BYTES) {
            put(r, (span){" ", at > 0});
            put_label(r, 0, arrow_at(run.start + at));
        }
    }
}

static void begin_line(rewriter *r)
{
    r->expects_button = r->before_colon = r->known && line_starts_with_buttons(r->next);
}

static void take_mark(rewriter *r)
{
    const char mark = *r->next;
    put(r, (span){r->next++, 1});
    if (mark == '\n')
        begin_line(r);
    else if (mark == ':')
        r->expects_button = r->before_colon = false;
    else if (mark == ',' || mark == '/')
        r->expects_button |= r->before_colon;
    else if (mark != ' ' && mark != '+')
        r->expects_button = r->before_colon;
}

/* ---- Names in braces ---- */

/* Takes "{A}" or "{p2 A}". Returns false for braces around anything else. */
static bool take_braces(rewriter *r)
{
    const char *inside = r->next + 1;
    int player = 0;
    if (inside[0] == 'p' && inside[1] >= '1' && inside[1] < '1' + PP_MAX_PLAYERS &&
        inside[2] == ' ') {
        player = inside[1] - '1';
        inside += strlen("p2 ");
    }
    const span word = word_at(inside);
    const int name = name_of(word);
    if (name == NO_NAME || inside[word.length] != '}')
        return false;
    if (r->known)
        put_label(r, player, name);
    else
        put(r, word);
    r->next = inside + word.length + 1;
    return true;
}

void labels_apply(const labels *known, const char *text, char *result, size_t capacity)
{
    rewriter r = {.known = known, .next = text, .end = result, .room = capacity};
    if (capacity > 0)
        result[0] = '\0';
    begin_line(&r);
    while (*r.next && r.room > 0) {
        const span word = word_at(r.next);
        if (!known && *r.next != '{') {
            const span plain = {r.next, strcspn(r.next, "{")};
            put(&r, plain);
            r.next += plain.length;
        } else if (word.length > 0) {
            take_word(&r, word);
        } else if (arrow_at(r.next) != NO_NAME) {
            take_arrows(&r);
        } else if (*r.next != '{' || !take_braces(&r)) {
            take_mark(&r);
        }
    }
}
