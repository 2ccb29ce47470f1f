#include "evaluate.h"

#include "real.h"

#include <math.h>

/* Above the numbers that a symbol's children and rules take, so that they never share random bits.
 */
enum { FIRST_DRAW = 2 * PPI_LSYS_MAX_ITEMS, SERIES_COST = 16 };

static int cost_of(int operation)
{
    static const bool is_slow[PPI_LSYS_OPERATION_COUNT] = {
        [PPI_EXP] = true, [PPI_LOG] = true,   [PPI_SIN] = true,   [PPI_COS] = true,
        [PPI_TAN] = true, [PPI_POWER] = true, [PPI_MODULO] = true};
    return is_slow[operation] ? SERIES_COST : 1;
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
    case PPI_NOT: *x = *x == 0; return NULL;
    case PPI_NEGATE: *x = -*x; return NULL;
    case PPI_ABS: *x = fabs(*x); return NULL;
    case PPI_FLOOR: *x = floor(*x); return NULL;
    case PPI_CEIL: *x = ceil(*x); return NULL;
    case PPI_EXP: *x = ppi_lsys_exp(*x); return checked(*x);
    case PPI_SQRT:
        if (*x < 0)
            return "the square root of a negative number";
        *x = sqrt(*x);
        return NULL;
    case PPI_LOG:
        if (*x <= 0)
            return "the logarithm of a number that is not positive";
        *x = ppi_lsys_log(*x);
        return NULL;
    default: break;
    }
    const pp_lsystem_point direction = ppi_lsys_direction(ppi_lsys_degrees(*x));
    if (operation == PPI_TAN && direction.x == 0)
        return "the tangent of a right angle";
    if (operation == PPI_TAN)
        *x = direction.y / direction.x;
    else
        *x = operation == PPI_SIN ? direction.y : direction.x;
    return NULL;
}

static const char *apply_to_two(int operation, double *x, double y)
{
    static const char by_zero[] = "division by zero";
    switch (operation) {
    case PPI_LESS: *x = *x < y; return NULL;
    case PPI_AT_MOST: *x = *x <= y; return NULL;
    case PPI_GREATER: *x = *x > y; return NULL;
    case PPI_AT_LEAST: *x = *x >= y; return NULL;
    case PPI_EQUAL: *x = *x == y; return NULL;
    case PPI_UNEQUAL: *x = *x != y; return NULL;
    case PPI_MIN: *x = *x < y ? *x : y; return NULL;
    case PPI_MAX: *x = *x > y ? *x : y; return NULL;
    case PPI_ADD: *x += y; break;
    case PPI_SUBTRACT: *x -= y; break;
    case PPI_MULTIPLY: *x *= y; break;
    case PPI_DIVIDE:
    case PPI_MODULO:
        if (y == 0)
            return by_zero;
        *x = operation == PPI_DIVIDE ? *x / y : fmod(*x, y);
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
        if (operation == PPI_NUMBER) {
            *top++ = step->number;
        } else if (operation == PPI_VARIABLE) {
            *top++ = variables[step->variable];
        } else if (operation == PPI_AND || operation == PPI_OR) {
            if ((top[-1] != 0) == (operation == PPI_OR))
                step += (int)step->number;
            else
                top--;
        } else if (operation == PPI_LSYS_RANDOM) {
            top--;
            top[-1] += (*top - top[-1]) * (ppi_lsys_hash(key, draw++) * 0x1p-32);
        } else if (operation < PPI_ADD || operation == PPI_LSYS_TRUTH) {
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
