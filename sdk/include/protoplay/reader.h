/* The one reader of Protoplay text files: lines of words, with # comments (docs/formats.md).
 * It takes UTF-8 or UTF-16, any line ending, and allocates nothing.
 *
 * The first mistake is kept with its file and line; after it pp_read_line returns false and the
 * other calls return harmless values. So read into a copy, and check once at the end:
 *
 *     static const char *const keys[] = {"speed", "lives", NULL};
 *     while (pp_read_line(&reader)) {
 *         switch (pp_read_key(&reader, keys)) {
 *         case 0: copy.speed = pp_read_fixed(&reader, 0, PP_FIX(10)); break;
 *         case 1: copy.lives = pp_read_int(&reader, 1, 9); break;
 *         }
 *     }
 *     if (pp_reader_finish(&reader, &error))
 *         *settings = copy;
 */
#ifndef PROTOPLAY_READER_H
#define PROTOPLAY_READER_H

#include "canvas.h"
#include "fixed.h"

PPI_BEGIN_C

#define PP_MAX_LINE 4096 /* bytes of UTF-8 in a line, before its comment */

typedef struct pp_reader {
    const char *name;
    int line;    /* the current line's number, from 1 */
    int version; /* of the file's format: 1 until a `version` line says otherwise */
    bool failed;
    bool too_new;                                  /* it failed because of that version */
    void (*warn)(void *user, const char *message); /* set it to hear of warnings */
    void *user;

    /* Set it to pp_progress, and a very long file is not taken for a hang and can be stopped. */
    bool (*progress)(const char *label, uint32_t done, uint32_t total);

    /* Private from here on. */
    const uint8_t *start, *next, *end;
    int encoding, newest_version;
    int cursor, words_used, unknown_keys;
    const char *key;
    pp_error error;
    char text[PP_MAX_LINE + 1], words[PP_MAX_LINE + 2];
} pp_reader;

/* Starts reading `bytes`, which, like `name`, must last as long as the reader. A file whose
 * `version` line is above `newest_version` is refused. */
void pp_reader_start(pp_reader *reader, const char *name, const void *bytes, size_t length,
                     int newest_version);

/* Returns true if there was no mistake, or false with `error` (which may be NULL) filled in. */
bool pp_reader_finish(pp_reader *reader, pp_error *error);

/* Moves to the next line that has words, or returns false at the end or after a mistake.
 * Words left unread on the line before are a mistake. */
bool pp_read_line(pp_reader *reader);

/* For a picture typed in characters, such as a maze: the very next line, blank or not, with its
 * indent, its quotes and any #. A tab is one space, and spaces at the end are dropped. It lasts
 * until the next line; NULL at the end or after a mistake. It may be mixed with pp_read_line. */
const char *pp_read_raw_line(pp_reader *reader);

/* Whether the line has another word. */
bool pp_has_word(const pp_reader *reader);

/* Whether the line's next word starts as a number does. */
bool pp_has_number(const pp_reader *reader);

/* Reads the next word if it is `word`, and says whether it was. Here and in keys and choices,
 * letter case is ignored, and "-" and "_" inside a word are the same. */
bool pp_accept_word(pp_reader *reader, const char *word);

/* Reads one of `keys`, a list that ends with NULL, and returns its index.
 * Any other word is a warning that suggests the nearest key: the line is skipped, and the result
 * is -1. */
int pp_read_key(pp_reader *reader, const char *const *keys);

/* Likewise for a value, where any other word is a mistake and gives 0. */
int pp_read_choice(pp_reader *reader, const char *const *choices);

/* Reads a word, or "several in quotes" with "" for a quote. `what` names it if it is missing
 * ("a name"). The result lasts until the next line, and is "" after a mistake. */
const char *pp_read_word(pp_reader *reader, const char *what);

/* Reads the rest of the line as one path, which may have spaces; backslashes become slashes. */
const char *pp_read_path(pp_reader *reader);

/* Read a number from `low` to `high`; the result is `low` after a mistake. A fraction may be
 * written 1.5 or 1,5. */
int32_t pp_read_int(pp_reader *reader, int32_t low, int32_t high);
pp_fixed pp_read_fixed(pp_reader *reader, pp_fixed low, pp_fixed high);

/* Reads yes or no, on or off, true or false, 1 or 0. */
bool pp_read_bool(pp_reader *reader);

/* Reads red, green and blue from 0 to 255, and alpha if a fourth number follows. */
pp_color pp_read_color(pp_reader *reader);

/* Passes over what is left of the line. */
void pp_skip_line(pp_reader *reader);

/* Report a mistake or a warning of your own; the file and line are put before it. Once the last
 * line has been read, only the file is. */
void pp_reader_fail(pp_reader *reader, const char *format, ...) PP_PRINTF(2, 3);
void pp_reader_warn(pp_reader *reader, const char *format, ...) PP_PRINTF(2, 3);

PPI_END_C

#endif
