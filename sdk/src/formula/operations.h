/* The steps of a compiled formula, which work on a stack. Not public. */
#ifndef PPI_OPERATIONS_H
#define PPI_OPERATIONS_H

#include <protoplay/formula.h>

/* Ordered by how many values each takes. */
typedef enum ppi_operation {
    PPI_NUMBER,
    PPI_VARIABLE,

    PPI_NEGATE,
    PPI_NOT,
    PPI_SIN,
    PPI_COS,
    PPI_TAN,
    PPI_ABS,
    PPI_SIGN,
    PPI_FLOOR,
    PPI_CEIL,
    PPI_ROUND,
    PPI_FRACT,
    PPI_SQRT,
    PPI_EXP,
    PPI_LOG,
    PPI_NOISE,

    PPI_ADD,
    PPI_SUBTRACT,
    PPI_MULTIPLY,
    PPI_DIVIDE,
    PPI_MODULO,
    PPI_POWER,
    PPI_LESS,
    PPI_AT_MOST,
    PPI_GREATER,
    PPI_AT_LEAST,
    PPI_EQUAL,
    PPI_UNEQUAL,
    PPI_AND,
    PPI_OR,
    PPI_ATAN2,
    PPI_HYPOT,
    PPI_MIN,
    PPI_MAX,

    PPI_CHOOSE,
    PPI_CLAMP,
    PPI_MIX
} ppi_operation;

enum { PPI_OPERATION_COUNT = PPI_MIX + 1 };

static inline int ppi_arguments_of(ppi_operation operation)
{
    return (operation >= PPI_NEGATE) + (operation >= PPI_ADD) + (operation >= PPI_CHOOSE);
}

/* The result of an operation that takes values. */
pp_fixed ppi_operate(ppi_operation operation, const pp_fixed *arguments);

#endif
