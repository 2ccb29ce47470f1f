/* Formulas, against the C library's floating point. */
#include "support/check.h"

#include <protoplay.h>

#include <math.h>

static const char *const names[] = {"x", "y", NULL};

TEST(values_agree_with_floating_point)
{
    const double x = 2.5, y = -0.75;
    const struct {
        const char *text;
        double value;
    } cases[] = {{"", 0},
                 {"1 + 2 * X - y / 3", 6.25},
                 {"-x^2", -6.25},
                 {"2^3^2", 512},
                 {"8 - 2 - 1", 5},
                 {"y % 2", 1.25},
                 {"x^y", pow(x, y)},
                 {"y^-3", pow(y, -3)},
                 {"sin(x) + cos(pi * y)", sin(x) - sqrt(0.5)},
                 {"tan(y)", tan(y)},
                 {"atan2(y, x)", atan2(y, x)},
                 {"exp(x)", exp(x)},
                 {"log(x)", log(x)},
                 {"sqrt(x) * hypot(x, y)", sqrt(x) * hypot(x, y)},
                 {"floor(y) + 10 * ceil(x) + 100 * round(x) + fract(y)", 329.25},
                 {"abs(y) * sign(y) + min(x, y) * max(x, y)", -2.625},
                 {"clamp(x, 0, 2) + mix(10, 20, .25)", 14.5},
                 {"x < y ? 1 : y <= x && !0 ? 2 : 3", 2},
                 {"(x == y || x != y) + (x > y) + (y >= x)", 2},
                 {"x / 0", 32768},
                 {"-30000 * x", -32768}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        pp_formula formula;
        assert_true(pp_formula_compile(&formula, cases[i].text, names, NULL));
        const int64_t expected = llround(cases[i].value * PP_ONE);
        assert_between(pp_formula_run(&formula, (pp_fixed[]){PP_FIX(x), PP_FIX(y)}), expected - 20,
                       expected + 20);
    }
}

TEST(a_mistake_has_a_position_and_a_cause)
{
    static const struct {
        const char *text, *message;
        int position;
    } cases[] = {
        {"1 +", "expected a number", 3}, {"(x", "\")\"", 2},       {"2 * sine(x)", "\"sin\"", 4},
        {"x + z", "unknown name", 4},    {"min(x)", "takes 2", 5}, {"1,5", "1.5", 1},
        {"2x", "operator", 1},           {"40000", "32767", 0},    {"x)", "has no", 1}};
    pp_formula formula;
    pp_formula_error error;
    for (int i = 0; i < PP_COUNT(cases); i++) {
        assert_false(pp_formula_compile(&formula, cases[i].text, names, &error));
        assert_contains(error.message, cases[i].message);
        assert_int_equal(error.position, cases[i].position);
    }
    char deep[500] = {0};
    memset(deep, '(', sizeof deep - 1);
    assert_false(pp_formula_compile(&formula, deep, names, &error));
    assert_contains(error.message, "too deeply");
}
