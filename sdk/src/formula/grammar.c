/* Parses by precedence climbing. */
#include "grammar.h"

#include <string.h>

enum { CHOICE = PPI_WHOLE_FORMULA, EITHER, BOTH, COMPARISON, SUM, PRODUCT, SIGN, POWER };

typedef struct {
    const char *sign;
    ppi_operation operation;
    int precedence;
} infix;

/* Where one sign starts another, the longer comes first. The short signs are the last. */
enum { SHORT_SIGNS = 3 };
static const infix operators[] = {
    {"?", PPI_CHOOSE, CHOICE},
    {"||", PPI_OR, EITHER},
    {"&&", PPI_AND, BOTH},
    {"<=", PPI_AT_MOST, COMPARISON},
    {"<", PPI_LESS, COMPARISON},
    {">=", PPI_AT_LEAST, COMPARISON},
    {">", PPI_GREATER, COMPARISON},
    {"==", PPI_EQUAL, COMPARISON},
    {"!=", PPI_UNEQUAL, COMPARISON},
    {"+", PPI_ADD, SUM},
    {"-", PPI_SUBTRACT, SUM},
    {"*", PPI_MULTIPLY, PRODUCT},
    {"/", PPI_DIVIDE, PRODUCT},
    {"%", PPI_MODULO, PRODUCT},
    {"^", PPI_POWER, POWER},
    {"|", PPI_OR, EITHER},
    {"&", PPI_AND, BOTH},
    {"=", PPI_EQUAL, COMPARISON},
};

static const infix *find_operator(const ppi_language *language, const char *at)
{
    const int count = PP_COUNT(operators) - (language->has_short_signs ? 0 : SHORT_SIGNS);
    for (const infix *each = operators; each < operators + count; each++)
        if (at[0] == each->sign[0] && (!each->sign[1] || at[1] == each->sign[1]))
            return each->operation != PPI_CHOOSE || language->has_choice ? each : NULL;
    return NULL;
}

static const char *skip_spaces(ppi_formula_parser *parser)
{
    return *parser->at += strspn(*parser->at, parser->language->spaces);
}

static bool parse_operand(ppi_formula_parser *parser)
{
    const ppi_language *language = parser->language;
    const char *at = skip_spaces(parser);
    if (!*at || !strchr("(+-!", *at))
        return language->read_value(parser->user);
    ++*parser->at;
    if (*at == '(')
        return ppi_parse_formula(parser, CHOICE) && language->expect(parser->user, ")");
    if (!ppi_parse_formula(parser, SIGN))
        return false;
    return *at == '+' || language->apply(parser->user, at, *at == '-' ? PPI_NEGATE : PPI_NOT);
}

static bool parse_right_side(ppi_formula_parser *parser, const infix *found, const char *at)
{
    const ppi_language *language = parser->language;
    const ppi_operation operation = found->operation;
    const bool groups_to_right = operation == PPI_POWER || operation == PPI_CHOOSE;
    const int precedence = found->precedence + !groups_to_right;
    *parser->at += strlen(found->sign);
    if (language->short_circuit && (operation == PPI_AND || operation == PPI_OR))
        return language->short_circuit(parser->user, at, operation, precedence);
    if (operation == PPI_CHOOSE &&
        !(ppi_parse_formula(parser, CHOICE) && language->expect(parser->user, ":")))
        return false;
    return ppi_parse_formula(parser, precedence) && language->apply(parser->user, at, operation);
}

bool ppi_parse_formula(ppi_formula_parser *parser, int precedence)
{
    if (++parser->nesting > parser->language->max_nesting)
        return parser->language->fail(parser->user, *parser->at,
                                      "the formula is nested too deeply");
    for (bool is_good = parse_operand(parser); is_good;) {
        const char *at = skip_spaces(parser);
        const infix *found = find_operator(parser->language, at);
        if (!found || found->precedence < precedence) {
            parser->nesting--;
            return true;
        }
        is_good = parse_right_side(parser, found, at);
    }
    return false;
}
