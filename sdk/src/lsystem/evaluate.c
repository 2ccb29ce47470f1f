#include "evaluate.h"

#include "real.h"

#include <math.h>

/* Above the numbers that a symbol's children and rules take, so that they never share random bits.
 */
enum { FIRST_DRAW = 2 * PPI_LSYS_MAX_ITEMS, SERIES_COST = 16 };

static int cost_of(int operation)
{
    const bool is_slow = (operation >= PPI_LSYS_EXP && operation <= PPI_LSYS_TAN) ||
                         operation == PPI_LSYS_POWER || operation == PPI_LSYS_REMAINDER;
    return is_slow ? SERIES_COST : 1;
}

int ppi_lsys_cost(const ppi_lsys_step *step)
{
    int cost = 0;
    for (; step->operation != PPI_LSYS_END; step++)
        cost += cost_of(step->operation);
    return cost;
}

/* These return what is wrong, or NULL. */
static const char *checked(double value)
{
    return fabs(value) <= PPI_LSYS_HUGE ? NULL : "the result is too large";
}

static const char *apply_to_one(int operation, double *x)
{
    switch (operation) {
    case PPI_LSYS_TRUTH: *x = *x != 0; return NULL;
    case PPI_LSYS_NOT: *x = *x == 0; return NULL;
    case PPI_LSYS_NEGATE: *x = -*x; return NULL;
    case PPI_LSYS_ABS: *x = fabs(*x); return NULL;
    case PPI_LSYS_FLOOR: *x = floor(*x); return NULL;
    case PPI_LSYS_CEIL: *x = ceil(*x); return NULL;
    case PPI_LSYS_EXP: *x = ppi_lsys_exp(*x); return checked(*x);
    case PPI_LSYS_SQRT:
        if (*x < 0)
            return "the square root of a negative number";
        *x = sqrt(*x);
        return NULL;
    case PPI_LSYS_LOG:
        if (*x <= 0)
            return "the logarithm of a number that is not positive";
        *x = ppi_lsys_log(*x);
        return NULL;
    default: break;
    }
    const pp_lsystem_point direction = ppi_lsys_direction(ppi_lsys_degrees(*x));
    if (operation == PPI_LSYS_TAN && direction.x == 0)
        return "the tangent of a right angle";
    *x = operation == PPI_LSYS_SIN   ? direction.y
         : operation == PPI_LSYS_COS ? direction.x
                                     : direction.y / direction.x;
    return NULL;
}

static const char *apply_to_two(int operation, double *x, double y)
{
    static const char by_zero[] = "division by zero";
    switch (operation) {
    case PPI_LSYS_LESS: *x = *x < y; return NULL;
    case PPI_LSYS_AT_MOST: *x = *x <= y; return NULL;
    case PPI_LSYS_GREATER: *x = *x > y; return NULL;
    case PPI_LSYS_AT_LEAST: *x = *x >= y; return NULL;
    case PPI_LSYS_EQUAL: *x = *x == y; return NULL;
    case PPI_LSYS_UNEQUAL: *x = *x != y; return NULL;
    case PPI_LSYS_MIN: *x = *x < y ? *x : y; return NULL;
    case PPI_LSYS_MAX: *x = *x > y ? *x : y; return NULL;
    case PPI_LSYS_ADD: *x += y; break;
    case PPI_LSYS_SUBTRACT: *x -= y; break;
    case PPI_LSYS_MULTIPLY: *x *= y; break;
    case PPI_LSYS_DIVIDE:
    case PPI_LSYS_REMAINDER:
        if (y == 0)
            return by_zero;
        *x = operation == PPI_LSYS_DIVIDE ? *x / y : fmod(*x, y);
        break;
    default:
        if (*x == 0 && y < 0)
            return by_zero;
        if (*x < 0 && y != floor(y))
            return "a fractional power of a negative number";
        *x = ppi_lsys_power(*x, y);
    }
    return checked(*x);
}

bool ppi_lsys_evaluate(const ppi_lsys_step *step, const double *variables, uint32_t key,
                       double *values, ppi_lsys_effort *effort)
{
    double stack[PPI_LSYS_MAX_STACK], *top = stack;
    for (uint32_t draw = FIRST_DRAW; step->operation != PPI_LSYS_END; step++) {
        const int operation = step->operation;
        const char *wrong = NULL;
        effort->work += cost_of(operation);
        if (operation == PPI_LSYS_NUMBER) {
            *top++ = step->number;
        } else if (operation == PPI_LSYS_VARIABLE) {
            *top++ = variables[step->variable];
        } else if (operation == PPI_LSYS_AND || operation == PPI_LSYS_OR) {
            if ((top[-1] != 0) == (operation == PPI_LSYS_OR))
                step += (int)step->number;
            else
                top--;
        } else if (operation == PPI_LSYS_RANDOM) {
            top--;
            top[-1] += (*top - top[-1]) * (ppi_lsys_hash(key, draw++) * 0x1p-32);
        } else if (operation < PPI_LSYS_ADD) {
            wrong = apply_to_one(operation, top - 1);
        } else {
            top--;
            wrong = apply_to_two(operation, top - 1, *top);
        }
        if (wrong) {
            effort->failed = true;
            return ppi_lsys_fail(&effort->mistake, &step->place, "%s", wrong);
        }
    }
    for (const double *value = stack; value < top; value++)
        *values++ = *value;
    return true;
}
