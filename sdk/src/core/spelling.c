#include "spelling.h"

#include "ascii.h"

#include <protoplay/fixed.h>

enum { LETTERS_COMPARED = 40 };

static bool joins(char c) { return c == '-' || c == '_'; }

const char *ppi_skip_prefix(const char *text, const char *prefix)
{
    for (const char *start = text; *prefix; text++, prefix++)
        if (ppi_lower(*text) != ppi_lower(*prefix) &&
            !(text > start && joins(*text) && joins(*prefix)))
            return NULL;
    return text;
}

static int edit_distance(const char *a, const char *b)
{
    int row[LETTERS_COMPARED + 1] = {0}, length = 0;
    for (; length < LETTERS_COMPARED && b[length]; length++)
        row[length + 1] = length + 1;
    for (int i = 0; i < LETTERS_COMPARED && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            const int replaced = diagonal + (ppi_lower(a[i]) != ppi_lower(b[j - 1]));
            diagonal = row[j];
            row[j] = pp_min(replaced, pp_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *ppi_nearest_word(const char *word, const char *const *words)
{
    const char *nearest = "";
    for (int least = INT32_MAX; *words; words++) {
        const int distance = edit_distance(word, *words);
        if (distance < least) {
            least = distance;
            nearest = *words;
        }
    }
    return nearest;
}
