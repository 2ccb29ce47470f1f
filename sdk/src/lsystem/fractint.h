/* The statements of one entry of a Fractint .l file. Not public. */
#ifndef PPI_LSYSTEM_FRACTINT_H
#define PPI_LSYSTEM_FRACTINT_H

#include "system.h"

/* A stretch of the file. */
typedef struct ppi_fractint_text {
    const char *start, *end;
} ppi_fractint_text;

typedef struct ppi_fractint_line {
    ppi_fractint_text code, comment; /* the comment starts at its ";" */
    const char *file, *start, *next;
    int number;
} ppi_fractint_line;

typedef enum ppi_fractint_kind {
    PPI_FRACTINT_BLANK,
    PPI_FRACTINT_ANGLE,
    PPI_FRACTINT_AXIOM,
    PPI_FRACTINT_RULE,
} ppi_fractint_kind;

typedef struct ppi_fractint_statement {
    ppi_fractint_kind kind;
    unsigned char symbol; /* a rule's, in capitals */
    int angle;
    ppi_fractint_text body;
    ppi_fractint_line line;
} ppi_fractint_statement;

typedef struct ppi_fractint_reader {
    ppi_fractint_statement statement;
    const char *end;
    pp_lsystem_note *mistake; /* its message starts empty */
} ppi_fractint_reader;

void ppi_fractint_start(ppi_fractint_reader *reader, const void *bytes,
                        const pp_fractint_entry *entry, pp_lsystem_note *mistake);

/* Moves to the entry's next line. Returns false at its end, or after a mistake. */
bool ppi_fractint_read(ppi_fractint_reader *reader);

ppi_lsys_place ppi_fractint_locate(const ppi_fractint_line *line, const char *at);

static inline unsigned char ppi_fractint_capital(char c)
{
    return (unsigned char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

#endif
