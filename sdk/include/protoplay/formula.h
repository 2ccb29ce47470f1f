/* Formulas such as "20 * sin(t * 3) + x", compiled once and run in fixed point over variables that
 * the caller names. Nothing is allocated. docs/particles.md lists the operators and functions. */
#ifndef PROTOPLAY_FORMULA_H
#define PROTOPLAY_FORMULA_H

#include "fixed.h"

PPI_BEGIN_C

#define PP_MAX_FORMULA_STEPS 96 /* numbers, names and operators in one formula */

/* Plain data. All zero is the empty formula, whose value is 0. */
typedef struct pp_formula {
    /* Private from here on. */
    int32_t length;
    uint8_t operations[PP_MAX_FORMULA_STEPS];
    int32_t operands[PP_MAX_FORMULA_STEPS];
} pp_formula;

typedef struct pp_formula_error {
    int position;      /* in bytes from the start of the text */
    char message[128]; /* such as: expected ")" */
} pp_formula_error;

/* Compiles `text` over `variables`, a list of names that ends with NULL; letter case is ignored.
 * Blank text gives the empty formula. A mistake returns false, fills in `error`, which may be
 * NULL, and leaves `formula` as it was. */
bool pp_formula_compile(pp_formula *formula, const char *text, const char *const *variables,
                        pp_formula_error *error);

/* The value, given one value for each variable in their order. It cannot fail: what does not fit
 * saturates, as does dividing by zero. */
pp_fixed pp_formula_run(const pp_formula *formula, const pp_fixed *values);

PPI_END_C

#endif
