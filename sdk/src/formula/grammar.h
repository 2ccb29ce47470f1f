/* The signs, precedence and brackets of formulas. Two languages have them: <protoplay/formula.h>
 * and L-systems. Each reads its own numbers and names and makes its own steps. Not public. */
#ifndef PPI_GRAMMAR_H
#define PPI_GRAMMAR_H

#include "operations.h"

/* Each call gets the parser's `user`, and returns false after a mistake. */
typedef struct ppi_language {
    const char *spaces;
    int max_nesting;
    bool has_choice;      /* a ? b : c */
    bool has_short_signs; /* |, & and = stand for ||, && and == */
    /* Reads a number or a name, or says that there is none. */
    bool (*read_value)(void *user);
    /* Steps over a sign, or says that it is missing. */
    bool (*expect)(void *user, const char *sign);
    /* Follows the steps of the operands. `at` is where the operator stands. */
    bool (*apply)(void *user, const char *at, ppi_operation operation);
    /* If there is one, it takes over after && or ||, and parses the right side at `precedence`. */
    bool (*short_circuit)(void *user, const char *at, ppi_operation operation, int precedence);
    bool (*fail)(void *user, const char *at, const char *message);
} ppi_language;

typedef struct ppi_formula_parser {
    const ppi_language *language;
    void *user;
    const char **at; /* the user's place in the text */
    int nesting;
} ppi_formula_parser;

enum { PPI_WHOLE_FORMULA }; /* the lowest precedence */

/* A value, and what follows it for as long as the operators bind at least that tightly. It stops
 * after any spaces. */
bool ppi_parse_formula(ppi_formula_parser *parser, int precedence);

#endif
