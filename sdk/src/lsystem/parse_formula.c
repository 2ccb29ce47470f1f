/* Compiles formulas. What is constant is worked out here, once. */
#include "evaluate.h"
#include "parser.h"
#include "real.h"

#include <string.h>

enum { MAX_NESTING = 32, MAX_EXPONENT = 300 };

static const struct {
    const char *name;
    int operation;
} functions[] = {
    {"abs", PPI_ABS}, {"floor", PPI_FLOOR}, {"ceil", PPI_CEIL}, {"sqrt", PPI_SQRT},
    {"exp", PPI_EXP}, {"log", PPI_LOG},     {"sin", PPI_SIN},   {"cos", PPI_COS},
    {"tan", PPI_TAN}, {"min", PPI_MIN},     {"max", PPI_MAX},   {"random", PPI_LSYS_RANDOM},
};

static bool emit(ppi_lsys_parser *parser, const char *at, ppi_lsys_step step)
{
    pp_lsystem *system = parser->system;
    if (system->step_count == PPI_LSYS_MAX_STEPS)
        return ppi_lsys_fail_at(parser, at, "all formulas together can have at most %d parts",
                                PPI_LSYS_MAX_STEPS);
    ppi_lsys_step *steps = ppi_lsys_grow(system->steps, system->step_count, sizeof *steps);
    if (!steps)
        return ppi_lsys_no_memory(&parser->report->mistake);
    system->steps = steps;
    step.place = ppi_lsys_locate(&parser->lines, at);
    steps[system->step_count++] = step;
    return true;
}

static bool emit_value(ppi_lsys_parser *parser, const char *at, ppi_lsys_step step)
{
    if (++parser->stack_depth > PPI_LSYS_MAX_STACK)
        return ppi_lsys_fail_at(parser, at, "the formula is nested too deeply");
    return emit(parser, at, step);
}

static bool emit_number(ppi_lsys_parser *parser, const char *at, double number)
{
    return emit_value(parser, at, (ppi_lsys_step){.operation = PPI_NUMBER, .number = number});
}

static bool takes_two(int operation)
{
    return operation == PPI_LSYS_RANDOM || (operation >= PPI_ADD && operation <= PPI_MAX);
}

static bool emit_operation(ppi_lsys_parser *parser, const char *at, int operation)
{
    parser->stack_depth -= takes_two(operation);
    return emit(parser, at, (ppi_lsys_step){.operation = (uint8_t)operation});
}

static int parse_exponent(ppi_lsys_parser *parser)
{
    if ((*parser->at | 32) != 'e')
        return 0;
    const char *at = parser->at + 1;
    const int sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    int exponent = 0;
    for (; ppi_is_digit(*at); parser->at = ++at)
        exponent = pp_min(exponent * 10 + (*at - '0'), MAX_EXPONENT);
    return sign * exponent;
}

/* Not strtod, which follows the locale and differs between C libraries. */
static bool parse_number(ppi_lsys_parser *parser)
{
    const char *start = parser->at;
    uint64_t digits = 0;
    int exponent = 0;
    for (bool is_fraction = false;; parser->at++) {
        const char c = *parser->at;
        if (c == '.' && !is_fraction) {
            is_fraction = true;
        } else if (!ppi_is_digit(c)) {
            break;
        } else if (digits < UINT64_MAX / 10 - 1) {
            digits = digits * 10 + (uint64_t)(c - '0');
            exponent -= is_fraction;
        } else {
            exponent += !is_fraction;
        }
    }
    exponent += parse_exponent(parser);
    const double scale = ppi_lsys_power(10, pp_min(pp_abs(exponent), MAX_EXPONENT));
    const double number = exponent < 0 ? (double)digits / scale : (double)digits * scale;
    if (number > PPI_LSYS_HUGE)
        return ppi_lsys_fail_at(parser, start, "the number is too large");
    return emit_number(parser, start, number);
}

bool ppi_lsys_parse_name(ppi_lsys_parser *parser, ppi_lsys_name *name)
{
    const char *start = parser->at = ppi_lsys_skip_spaces(parser->at);
    if (!ppi_lsys_starts_name(*start))
        return ppi_lsys_expected(parser, "a name");
    while (ppi_lsys_starts_name(*parser->at) || ppi_is_digit(*parser->at))
        parser->at++;
    if (parser->at - start > PPI_LSYS_MAX_NAME)
        return ppi_lsys_fail_at(parser, start, "a name can have at most %d bytes",
                                PPI_LSYS_MAX_NAME);
    *name = (ppi_lsys_name){0};
    memcpy(name->text, start, (size_t)(parser->at - start));
    return true;
}

static bool expect(void *parser, const char *sign)
{
    const char quoted[] = {'"', *sign, '"', '\0'};
    return ppi_lsys_accept(parser, sign) || ppi_lsys_expected(parser, quoted);
}

static bool parse_whole(ppi_lsys_parser *parser)
{
    return ppi_parse_formula(&parser->formula, PPI_WHOLE_FORMULA);
}

static bool parse_call(ppi_lsys_parser *parser, const char *at, int operation)
{
    if (!expect(parser, "(") || !parse_whole(parser))
        return false;
    if (takes_two(operation) && (!expect(parser, ",") || !parse_whole(parser)))
        return false;
    parser->system->info.is_random |= operation == PPI_LSYS_RANDOM;
    return expect(parser, ")") && emit_operation(parser, at, operation);
}

static bool parse_named(ppi_lsys_parser *parser)
{
    const char *at = parser->at;
    ppi_lsys_name name;
    if (!ppi_lsys_parse_name(parser, &name))
        return false;
    for (int i = 0; i < parser->variable_count; i++)
        if (strcmp(parser->variables[i].text, name.text) == 0)
            return emit_value(parser, at,
                              (ppi_lsys_step){.operation = PPI_VARIABLE, .variable = (uint8_t)i});
    for (int i = 0; i < parser->constant_count; i++)
        if (strcmp(parser->constants[i].text, name.text) == 0)
            return emit_number(parser, at, parser->constants[i].value);
    if (strcmp(name.text, "pi") == 0)
        return emit_number(parser, at, PPI_LSYS_PI);
    for (int i = 0; i < PP_COUNT(functions); i++)
        if (strcmp(functions[i].name, name.text) == 0)
            return parse_call(parser, at, functions[i].operation);
    return ppi_lsys_fail_at(
        parser, at, "\"%s\" is neither a parameter nor a constant defined above", name.text);
}

static bool read_value(void *user)
{
    ppi_lsys_parser *parser = user;
    const char *at = parser->at;
    if (ppi_is_digit(at[0]) || (at[0] == '.' && ppi_is_digit(at[1])))
        return parse_number(parser);
    return ppi_lsys_starts_name(*at) ? parse_named(parser) : ppi_lsys_expected(parser, "a number");
}

static bool apply(void *parser, const char *at, ppi_operation operation)
{
    return emit_operation(parser, at, operation);
}

/* The right side is skipped when the left settles it, so `x != 0 && 1/x > 2` is safe. */
static bool short_circuit(void *user, const char *at, ppi_operation operation, int precedence)
{
    ppi_lsys_parser *parser = user;
    pp_lsystem *system = parser->system;
    const int jump = system->step_count;
    if (!emit_operation(parser, at, operation) || !ppi_parse_formula(&parser->formula, precedence))
        return false;
    system->steps[jump].number = system->step_count - jump - 1;
    return emit_operation(parser, at, PPI_LSYS_TRUTH);
}

static bool fail(void *parser, const char *at, const char *message)
{
    return ppi_lsys_fail_at(parser, at, "%s", message);
}

static const ppi_language language = {.spaces = " ",
                                      .max_nesting = MAX_NESTING,
                                      .has_short_signs = true,
                                      .read_value = read_value,
                                      .expect = expect,
                                      .apply = apply,
                                      .short_circuit = short_circuit,
                                      .fail = fail};

static bool fold(ppi_lsys_parser *parser, int first)
{
    pp_lsystem *system = parser->system;
    for (int i = first; i < system->step_count; i++)
        if (system->steps[i].operation == PPI_VARIABLE ||
            system->steps[i].operation == PPI_LSYS_RANDOM)
            return true;
    if (system->step_count == first + 1)
        return true;
    if (!emit_operation(parser, parser->at, PPI_LSYS_END))
        return false;
    ppi_lsys_effort effort = {0};
    ppi_lsys_step *steps = system->steps + first;
    if (!ppi_lsys_evaluate(steps, NULL, 0, &steps->number, &effort)) {
        parser->report->mistake = effort.mistake;
        return false;
    }
    steps->operation = PPI_NUMBER;
    system->step_count = first + 1;
    return true;
}

int ppi_lsys_parse_formulas(ppi_lsys_parser *parser, int most, int *first_step)
{
    *first_step = parser->system->step_count;
    parser->formula =
        (ppi_formula_parser){.language = &language, .user = parser, .at = &parser->at};
    parser->stack_depth = 0;
    int count = 0;
    do {
        const int first = parser->system->step_count;
        if (!parse_whole(parser) || !fold(parser, first))
            return 0;
    } while (++count < most && ppi_lsys_accept(parser, ","));
    return emit_operation(parser, parser->at, PPI_LSYS_END) ? count : 0;
}

bool ppi_lsys_parse_last_formula(ppi_lsys_parser *parser, int *first_step)
{
    char *comma = strchr(parser->at, ',');
    if (comma && !strchr(parser->at, '(') && ppi_is_digit(comma[1]))
        *comma = '.';
    return ppi_lsys_parse_formulas(parser, 1, first_step) && ppi_lsys_expect_end(parser);
}

bool ppi_lsys_parse_constant(ppi_lsys_parser *parser, double *value)
{
    pp_lsystem *system = parser->system;
    const char *start = parser->at;
    int first;
    parser->variable_count = 0;
    if (!ppi_lsys_parse_last_formula(parser, &first))
        return false;
    if (system->step_count != first + 2)
        return ppi_lsys_fail_at(parser, start,
                                "\"random\" can only be used in the axiom and rules");
    *value = system->steps[first].number;
    system->step_count = first;
    return true;
}
