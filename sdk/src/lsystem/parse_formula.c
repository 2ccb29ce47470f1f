/* Compiles formulas by precedence climbing. What is constant is worked out here, once. */
#include "evaluate.h"
#include "parser.h"
#include "real.h"

#include <string.h>

enum { MAX_NESTING = 32, SIGN_LEVEL = 6, MAX_EXPONENT = 300 };

/* Longer spellings come first. */
static const struct {
    const char *text;
    int level, operation;
} operators[] = {
    {"||", 1, PPI_LSYS_OR},       {"|", 1, PPI_LSYS_OR},       {"&&", 2, PPI_LSYS_AND},
    {"&", 2, PPI_LSYS_AND},       {"<=", 3, PPI_LSYS_AT_MOST}, {">=", 3, PPI_LSYS_AT_LEAST},
    {"==", 3, PPI_LSYS_EQUAL},    {"!=", 3, PPI_LSYS_UNEQUAL}, {"<", 3, PPI_LSYS_LESS},
    {">", 3, PPI_LSYS_GREATER},   {"=", 3, PPI_LSYS_EQUAL},    {"+", 4, PPI_LSYS_ADD},
    {"-", 4, PPI_LSYS_SUBTRACT},  {"*", 5, PPI_LSYS_MULTIPLY}, {"/", 5, PPI_LSYS_DIVIDE},
    {"%", 5, PPI_LSYS_REMAINDER}, {"^", 7, PPI_LSYS_POWER},
};

static const struct {
    const char *name;
    int operation;
} functions[] = {
    {"abs", PPI_LSYS_ABS},   {"floor", PPI_LSYS_FLOOR}, {"ceil", PPI_LSYS_CEIL},
    {"sqrt", PPI_LSYS_SQRT}, {"exp", PPI_LSYS_EXP},     {"log", PPI_LSYS_LOG},
    {"sin", PPI_LSYS_SIN},   {"cos", PPI_LSYS_COS},     {"tan", PPI_LSYS_TAN},
    {"min", PPI_LSYS_MIN},   {"max", PPI_LSYS_MAX},     {"random", PPI_LSYS_RANDOM},
};

static bool parse_level(ppi_lsys_parser *parser, int level);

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
    return emit_value(parser, at, (ppi_lsys_step){.operation = PPI_LSYS_NUMBER, .number = number});
}

static bool emit_operation(ppi_lsys_parser *parser, const char *at, int operation)
{
    const bool takes_one_off =
        operation >= PPI_LSYS_ADD || operation == PPI_LSYS_AND || operation == PPI_LSYS_OR;
    parser->stack_depth -= takes_one_off;
    return emit(parser, at, (ppi_lsys_step){.operation = (uint8_t)operation});
}

static int parse_exponent(ppi_lsys_parser *parser)
{
    if ((*parser->at | 32) != 'e')
        return 0;
    char *at = parser->at + 1;
    const int sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    int exponent = 0;
    for (; ppi_lsys_is_digit(*at); parser->at = ++at)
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
        } else if (!ppi_lsys_is_digit(c)) {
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

static bool starts_name(char c) { return ppi_lsys_is_letter(c) || c == '_' || (c & 0x80); }

bool ppi_lsys_parse_name(ppi_lsys_parser *parser, ppi_lsys_name *name)
{
    const char *start = parser->at = ppi_lsys_skip_spaces(parser->at);
    if (!starts_name(*start))
        return ppi_lsys_expected(parser, "a name");
    while (starts_name(*parser->at) || ppi_lsys_is_digit(*parser->at))
        parser->at++;
    if (parser->at - start > PPI_LSYS_MAX_NAME)
        return ppi_lsys_fail_at(parser, start, "a name can have at most %d bytes",
                                PPI_LSYS_MAX_NAME);
    *name = (ppi_lsys_name){0};
    memcpy(name->text, start, (size_t)(parser->at - start));
    return true;
}

static bool expect(ppi_lsys_parser *parser, const char *text, const char *quoted)
{
    return ppi_lsys_accept(parser, text) || ppi_lsys_expected(parser, quoted);
}

static bool parse_call(ppi_lsys_parser *parser, const char *at, int operation)
{
    if (!expect(parser, "(", "\"(\"") || !parse_level(parser, 0))
        return false;
    if (operation >= PPI_LSYS_ADD && (!expect(parser, ",", "\",\"") || !parse_level(parser, 0)))
        return false;
    parser->system->info.is_random |= operation == PPI_LSYS_RANDOM;
    return expect(parser, ")", "\")\"") && emit_operation(parser, at, operation);
}

static bool parse_named(ppi_lsys_parser *parser)
{
    const char *at = parser->at;
    ppi_lsys_name name;
    if (!ppi_lsys_parse_name(parser, &name))
        return false;
    for (int i = 0; i < parser->variable_count; i++)
        if (strcmp(parser->variables[i].text, name.text) == 0)
            return emit_value(
                parser, at,
                (ppi_lsys_step){.operation = PPI_LSYS_VARIABLE, .variable = (uint8_t)i});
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

static bool parse_operand(ppi_lsys_parser *parser)
{
    const char *at = parser->at = ppi_lsys_skip_spaces(parser->at);
    if (ppi_lsys_is_digit(at[0]) || (at[0] == '.' && ppi_lsys_is_digit(at[1])))
        return parse_number(parser);
    if (starts_name(*at))
        return parse_named(parser);
    if (ppi_lsys_accept(parser, "("))
        return parse_level(parser, 0) && expect(parser, ")", "\")\"");
    if (!*at || !strchr("+-!", *at))
        return ppi_lsys_expected(parser, "a number");
    parser->at++;
    return parse_level(parser, SIGN_LEVEL) &&
           (*at == '+' || emit_operation(parser, at, *at == '-' ? PPI_LSYS_NEGATE : PPI_LSYS_NOT));
}

/* The right side is skipped when the left settles it, so `x != 0 && 1/x > 2` is safe. */
static bool parse_logic(ppi_lsys_parser *parser, const char *at, int operation, int level)
{
    pp_lsystem *system = parser->system;
    const int jump = system->step_count;
    if (!emit_operation(parser, at, operation) || !parse_level(parser, level))
        return false;
    system->steps[jump].number = system->step_count - jump - 1;
    return emit_operation(parser, at, PPI_LSYS_TRUTH);
}

static int find_operator(const char *at)
{
    for (int i = 0; i < PP_COUNT(operators); i++) {
        const char *text = operators[i].text;
        if (at[0] == text[0] && (!text[1] || at[1] == text[1]))
            return i;
    }
    return PPI_LSYS_NONE;
}

/* Takes in operators that bind more tightly than `level`. */
static bool parse_level(ppi_lsys_parser *parser, int level)
{
    if (++parser->nesting > MAX_NESTING)
        return ppi_lsys_fail_at(parser, parser->at, "the formula is nested too deeply");
    for (bool is_good = parse_operand(parser); is_good;) {
        const char *at = parser->at = ppi_lsys_skip_spaces(parser->at);
        const int found = find_operator(at);
        if (found == PPI_LSYS_NONE || operators[found].level <= level) {
            parser->nesting--;
            return true;
        }
        const int operation = operators[found].operation;
        const int inner = operators[found].level - (operation == PPI_LSYS_POWER);
        parser->at += strlen(operators[found].text);
        if (operation == PPI_LSYS_AND || operation == PPI_LSYS_OR)
            is_good = parse_logic(parser, at, operation, inner);
        else
            is_good = parse_level(parser, inner) && emit_operation(parser, at, operation);
    }
    return false;
}

static bool fold(ppi_lsys_parser *parser, int first)
{
    pp_lsystem *system = parser->system;
    for (int i = first; i < system->step_count; i++)
        if (system->steps[i].operation == PPI_LSYS_VARIABLE ||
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
    steps->operation = PPI_LSYS_NUMBER;
    system->step_count = first + 1;
    return true;
}

int ppi_lsys_parse_formulas(ppi_lsys_parser *parser, int most, int *first_step)
{
    *first_step = parser->system->step_count;
    parser->nesting = parser->stack_depth = 0;
    int count = 0;
    do {
        const int first = parser->system->step_count;
        if (!parse_level(parser, 0) || !fold(parser, first))
            return 0;
    } while (++count < most && ppi_lsys_accept(parser, ","));
    return emit_operation(parser, parser->at, PPI_LSYS_END) ? count : 0;
}

bool ppi_lsys_parse_last_formula(ppi_lsys_parser *parser, int *first_step)
{
    char *comma = strchr(parser->at, ',');
    if (comma && !strchr(parser->at, '(') && ppi_lsys_is_digit(comma[1]))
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
