/* From a formula's text to its steps. Constant parts are worked out here. */
#include "../core/ascii.h"
#include "../core/spelling.h"
#include "grammar.h"

#include <protoplay/format.h>

#include <string.h>

enum { MAX_NESTING = 64, MAX_NAME = 40, PI = 205887 };

static const char spaces[] = " \t\r\n";

static const char *const function_names[] = {
    "sin", "cos",   "tan", "abs",   "sign",  "floor", "ceil", "round", "fract", "sqrt", "exp",
    "log", "noise", "pow", "atan2", "hypot", "min",   "max",  "clamp", "mix",   NULL};
static const ppi_operation functions[] = {PPI_SIN,   PPI_COS,  PPI_TAN,   PPI_ABS,   PPI_SIGN,
                                          PPI_FLOOR, PPI_CEIL, PPI_ROUND, PPI_FRACT, PPI_SQRT,
                                          PPI_EXP,   PPI_LOG,  PPI_NOISE, PPI_POWER, PPI_ATAN2,
                                          PPI_HYPOT, PPI_MIN,  PPI_MAX,   PPI_CLAMP, PPI_MIX};

typedef struct {
    const char *text, *next;
    const char *const *variables;
    ppi_formula_parser parser;
    pp_formula formula;
    pp_formula_error error;
} compiler;

static bool fail(void *user, const char *place, const char *message)
{
    compiler *c = user;
    pp_copy_text(c->error.message, sizeof c->error.message, message);
    c->error.position = (int)(place + strspn(place, spaces) - c->text);
    return false;
}

static bool is_letter(char c) { return ppi_is_letter(c) || c == '_'; }

static void skip(compiler *c, size_t length)
{
    c->next += length;
    c->next += strspn(c->next, spaces);
}

static bool expect(void *user, const char *sign)
{
    compiler *c = user;
    if (*c->next != *sign)
        return fail(c, c->next, pp_format("expected \"%s\"", sign));
    skip(c, 1);
    return true;
}

static bool append(compiler *c, ppi_operation operation, int32_t operand)
{
    if (c->formula.length == PP_MAX_FORMULA_STEPS)
        return fail(c, c->next, "the formula is too long");
    c->formula.operations[c->formula.length] = (uint8_t)operation;
    c->formula.operands[c->formula.length++] = operand;
    return true;
}

static bool apply(void *user, const char *at, ppi_operation operation)
{
    (void)at;
    compiler *c = user;
    pp_formula *formula = &c->formula;
    const int count = ppi_arguments_of(operation), first = formula->length - count;
    for (int i = first; i < formula->length; i++)
        if (formula->operations[i] != PPI_NUMBER)
            return append(c, operation, count);
    formula->operands[first] = ppi_operate(operation, &formula->operands[first]);
    formula->length = first + 1;
    return true;
}

static bool number(compiler *c)
{
    const char *const start = c->next;
    int64_t whole = 0, fraction = 0, scale = 1;
    for (; ppi_is_digit(*c->next); c->next++)
        if (whole <= INT16_MAX)
            whole = whole * 10 + (*c->next - '0');
    if (*c->next == '.') {
        for (c->next++; ppi_is_digit(*c->next); c->next++) {
            if (scale < 1000000000) {
                fraction = fraction * 10 + (*c->next - '0');
                scale *= 10;
            }
        }
    }
    if (whole > INT16_MAX)
        return fail(c, start, "a number may be at most 32767");
    skip(c, 0);
    return append(c, PPI_NUMBER,
                  pp_saturate(whole * PP_ONE + (fraction * PP_ONE + scale / 2) / scale));
}

static int index_in(const char *const *names, const char *name, size_t length)
{
    for (int i = 0; names && names[i]; i++)
        if (ppi_skip_prefix(name, names[i]) == name + length)
            return i;
    return -1;
}

static bool unknown(compiler *c, const char *what, const char *name, size_t length,
                    const char *const *names)
{
    char word[MAX_NAME + 1] = {0};
    memcpy(word, name, length < MAX_NAME ? length : MAX_NAME);
    if (!names || !names[0])
        return fail(c, name, pp_format("unknown %s \"%s\"", what, word));
    return fail(c, name,
                pp_format("unknown %s \"%s\"; did you mean \"%.40s\"?", what, word,
                          ppi_nearest_word(word, names)));
}

static bool call(compiler *c, int function)
{
    const int count = ppi_arguments_of(functions[function]);
    if (!expect(c, "("))
        return false;
    for (int given = 1; given <= count; given++) {
        if (!ppi_parse_formula(&c->parser, PPI_WHOLE_FORMULA))
            return false;
        if (*c->next == (given < count ? ')' : ','))
            return fail(c, c->next,
                        pp_format("%s takes %d value%s", function_names[function], count,
                                  count > 1 ? "s" : ""));
        if (!expect(c, given < count ? "," : ")"))
            return false;
    }
    return apply(c, c->next, functions[function]);
}

static bool named(compiler *c)
{
    static const char *const constants[] = {"pi", NULL};
    const char *const name = c->next;
    size_t length = 0;
    while (is_letter(name[length]) || ppi_is_digit(name[length]))
        length++;
    skip(c, length);
    const int variable = index_in(c->variables, name, length);
    const int function = index_in(function_names, name, length);
    if (function >= 0 && (variable < 0 || *c->next == '('))
        return call(c, function);
    if (variable >= 0)
        return append(c, PPI_VARIABLE, variable);
    if (index_in(constants, name, length) == 0)
        return append(c, PPI_NUMBER, PI);
    return *c->next == '(' ? unknown(c, "function", name, length, function_names)
                           : unknown(c, "name", name, length, c->variables);
}

static bool read_value(void *user)
{
    compiler *c = user;
    if (ppi_is_digit(c->next[0]) || (c->next[0] == '.' && ppi_is_digit(c->next[1])))
        return number(c);
    if (is_letter(*c->next))
        return named(c);
    return fail(c, c->next, "expected a number, a name or \"(\"");
}

static const ppi_language language = {.spaces = spaces,
                                      .max_nesting = MAX_NESTING,
                                      .has_choice = true,
                                      .read_value = read_value,
                                      .expect = expect,
                                      .apply = apply,
                                      .fail = fail};

static bool at_end(compiler *c)
{
    switch (*c->next) {
    case '\0': return true;
    case ')': return fail(c, c->next, "this \")\" has no \"(\"");
    case ',': return fail(c, c->next, "expected an operator; write a fraction as 1.5");
    default: return fail(c, c->next, "expected an operator, such as * or +");
    }
}

bool pp_formula_compile(pp_formula *formula, const char *text, const char *const *variables,
                        pp_formula_error *error)
{
    compiler c = {.text = text, .next = text, .variables = variables};
    c.parser = (ppi_formula_parser){.language = &language, .user = &c, .at = &c.next};
    skip(&c, 0);
    if (*c.next && !(ppi_parse_formula(&c.parser, PPI_WHOLE_FORMULA) && at_end(&c))) {
        if (error)
            *error = c.error;
        return false;
    }
    *formula = c.formula;
    return true;
}
