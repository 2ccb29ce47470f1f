/* Comparing words without regard to ASCII letter case, whatever the locale. Not public. */
#ifndef PPI_SPELLING_H
#define PPI_SPELLING_H

/* What follows `prefix` in `text`, or NULL if `text` does not start with it. After the
 * first character, "-" and "_" are the same. */
const char *ppi_skip_prefix(const char *text, const char *prefix);

/* The one of `words`, a list that ends with NULL, that takes the fewest edits to reach. */
const char *ppi_nearest_word(const char *word, const char *const *words);

#endif
