/* Running a compiled formula, and the functions that fixed.h lacks. */
#include "operations.h"

#include <protoplay/geometry.h>

/* Constants with 30 bits of fraction, worked out by the compiler. */
#define FINE(number) ((int64_t)((number) * (1 << 30)))
#define TURN 6.283185307179586
#define LN_2 0.6931471805599453

static pp_angle angle_of(pp_fixed radians)
{
    return (pp_angle)((radians * FINE(1 / TURN) + FINE(0.5)) >> 30);
}

/* With 24 bits of fraction, for a positive value: each squaring gives one more bit. */
static int32_t logarithm_2(pp_fixed value)
{
    const int top_bit = 31 - __builtin_clz((uint32_t)value);
    uint32_t mantissa = (uint32_t)value << (30 - top_bit);
    int32_t result = (top_bit - 16) * (1 << 24);
    for (int32_t bit = 1 << 23; bit; bit >>= 1) {
        mantissa = (uint32_t)((uint64_t)mantissa * mantissa >> 30);
        if (mantissa >> 31) {
            mantissa >>= 1;
            result += bit;
        }
    }
    return result;
}

/* For an exponent with 24 bits of fraction. */
static pp_fixed power_of_2(int64_t exponent)
{
    static const int32_t taylor[] = {FINE(1.0 / 5040), FINE(1.0 / 720), FINE(1.0 / 120),
                                     FINE(1.0 / 24),   FINE(1.0 / 6),   FINE(0.5),
                                     FINE(1.0),        FINE(1.0)};
    const int64_t whole = exponent >> 24;
    if (whole >= 15 || whole < -17)
        return whole > 0 ? PP_FIXED_MAX : 0;
    const int64_t rest = (exponent & 0xffffff) * FINE(LN_2) >> 24;
    int64_t sum = 0;
    for (int i = 0; i < PP_COUNT(taylor); i++)
        sum = (sum * rest >> 30) + taylor[i];
    return pp_saturate(((sum * 2 >> (14 - whole)) + 1) >> 1);
}

static pp_fixed power(pp_fixed base, pp_fixed exponent)
{
    const bool whole = exponent % PP_ONE == 0;
    if (whole && exponent >= 0 && exponent <= PP_FIX(32)) {
        pp_fixed product = PP_ONE;
        for (int i = pp_floor(exponent); i > 0; i--)
            product = pp_mul(product, base);
        return product;
    }
    if (base == 0)
        return exponent < 0 ? PP_FIXED_MAX : 0;
    if (base < 0 && !whole)
        return 0;
    const pp_fixed size = power_of_2((int64_t)logarithm_2(pp_abs(base)) * exponent >> 16);
    return base < 0 && exponent & PP_ONE ? -size : size;
}

static pp_fixed noise_at(int whole)
{
    uint32_t bits = ((uint32_t)whole + 0x3c6ef372u) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return (int32_t)bits >> 15;
}

static pp_fixed noise(pp_fixed x)
{
    const pp_fixed t = x & (PP_ONE - 1);
    return pp_lerp(noise_at(pp_floor(x)), noise_at(pp_floor(x) + 1),
                   pp_mul(pp_mul(t, t), 3 * PP_ONE - 2 * t));
}

static pp_fixed modulo(pp_fixed a, pp_fixed b)
{
    if (b == 0 || b == -1)
        return 0;
    const pp_fixed rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static pp_fixed whole_below(int64_t value) { return pp_saturate(value & -(int64_t)PP_ONE); }

static pp_fixed truth(bool condition) { return condition ? PP_ONE : 0; }

pp_fixed ppi_operate(ppi_operation operation, const pp_fixed *arguments)
{
    const pp_fixed *const v = arguments;
    switch (operation) {
    case PPI_NEGATE: return pp_saturate(-(int64_t)v[0]);
    case PPI_NOT: return truth(!v[0]);
    case PPI_SIN: return pp_sin(angle_of(v[0]));
    case PPI_COS: return pp_cos(angle_of(v[0]));
    case PPI_TAN: return pp_div(pp_sin(angle_of(v[0])), pp_cos(angle_of(v[0])));
    case PPI_ABS: return pp_abs(v[0]);
    case PPI_SIGN: return pp_sign(v[0]) * PP_ONE;
    case PPI_FLOOR: return whole_below(v[0]);
    case PPI_CEIL: return whole_below((int64_t)v[0] + PP_ONE - 1);
    case PPI_ROUND: return whole_below((int64_t)v[0] + PP_HALF);
    case PPI_FRACT: return v[0] & (PP_ONE - 1);
    case PPI_SQRT: return pp_sqrt(v[0]);
    case PPI_EXP: return power_of_2(v[0] * FINE(1 / LN_2) >> 22);
    case PPI_LOG: return v[0] > 0 ? (pp_fixed)(logarithm_2(v[0]) * FINE(LN_2) >> 38) : PP_FIXED_MIN;
    case PPI_NOISE: return noise(v[0]);
    case PPI_ADD: return pp_saturate((int64_t)v[0] + v[1]);
    case PPI_SUBTRACT: return pp_saturate((int64_t)v[0] - v[1]);
    case PPI_MULTIPLY: return pp_mul(v[0], v[1]);
    case PPI_DIVIDE: return pp_div(v[0], v[1]);
    case PPI_MODULO: return modulo(v[0], v[1]);
    case PPI_POWER: return power(v[0], v[1]);
    case PPI_LESS: return truth(v[0] < v[1]);
    case PPI_AT_MOST: return truth(v[0] <= v[1]);
    case PPI_GREATER: return truth(v[0] > v[1]);
    case PPI_AT_LEAST: return truth(v[0] >= v[1]);
    case PPI_EQUAL: return truth(v[0] == v[1]);
    case PPI_UNEQUAL: return truth(v[0] != v[1]);
    case PPI_AND: return truth(v[0] && v[1]);
    case PPI_OR: return truth(v[0] || v[1]);
    case PPI_ATAN2: return (pp_fixed)(pp_atan2(v[0], v[1]) * FINE(TURN) >> 30);
    case PPI_HYPOT: return pp_saturate(pp_vec_length((pp_vec){v[0], v[1]}));
    case PPI_MIN: return pp_min(v[0], v[1]);
    case PPI_MAX: return pp_max(v[0], v[1]);
    case PPI_CHOOSE: return v[0] ? v[1] : v[2];
    case PPI_CLAMP: return pp_clamp(v[0], v[1], v[2]);
    case PPI_MIX: return pp_lerp(v[0], v[1], v[2]);
    default: return 0;
    }
}

pp_fixed pp_formula_run(const pp_formula *formula, const pp_fixed *values)
{
    pp_fixed stack[PP_MAX_FORMULA_STEPS];
    int depth = 0;
    stack[0] = 0;
    for (int i = 0; i < formula->length; i++) {
        const ppi_operation operation = formula->operations[i];
        const int32_t operand = formula->operands[i];
        if (operation <= PPI_VARIABLE) {
            stack[depth++] = operation == PPI_NUMBER ? operand : values[operand];
        } else {
            /* An operation's operand is the number of its arguments. */
            depth -= operand - 1;
            stack[depth - 1] = ppi_operate(operation, &stack[depth - 1]);
        }
    }
    return stack[0];
}
