/* Kinds of characters, whatever the locale: <ctype.h> would differ from machine to machine. */
#ifndef PPI_ASCII_H
#define PPI_ASCII_H

#include <stdbool.h>

/* From 0 to 255, so that bytes beyond ASCII sort last. */
static inline int ppi_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

static inline bool ppi_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool ppi_is_letter(char c) { return ppi_lower(c) >= 'a' && ppi_lower(c) <= 'z'; }

#endif
