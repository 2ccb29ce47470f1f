/* Which rule rewrites a symbol. */
#include "real.h"
#include "rewrite.h"

/* Numbers for ppi_lsys_hash that no child of the symbol takes. */
enum { FOR_CHOICE = PPI_LSYS_MAX_ITEMS, FOR_FORMULAS };

typedef struct {
    const pp_lsystem *system;
    const ppi_lsys_module *module;
    ppi_lsys_matcher *match;
    void *user;
    ppi_lsys_effort *effort;
    const double *variables;
} choice;

static inline double value_of(const choice *c, int formula, uint32_t purpose)
{
    const ppi_lsys_step *steps = c->system->steps + formula;
    if (steps[0].operation == PPI_NUMBER && steps[1].operation == PPI_LSYS_END)
        return steps->number;
    double value = 0;
    const uint32_t key = ppi_lsys_hash(c->module->key, purpose);
    ppi_lsys_evaluate(steps, c->variables, key, &value, c->effort);
    return value;
}

/* Each rule's formulas get random numbers of their own. */
static uint32_t purpose_of(const choice *c, const ppi_lsys_rule *rule)
{
    return FOR_FORMULAS + 2 * (uint32_t)(rule - c->system->rules);
}

static inline bool applies(choice *c, const ppi_lsys_rule *rule)
{
    c->effort->work++;
    if (c->effort->failed || (c->match && !(c->variables = c->match(c->user, rule))))
        return false;
    return rule->condition == PPI_LSYS_NONE ||
           value_of(c, rule->condition, purpose_of(c, rule)) != 0;
}

static const ppi_lsys_rule *rule_at(const choice *c, int index)
{
    return index == PPI_LSYS_NONE ? NULL : &c->system->rules[index];
}

/* 0 for a rule that is no rival of `first`. */
static inline double weight_of(choice *c, const ppi_lsys_rule *rule, const ppi_lsys_rule *first)
{
    if (rule->weight == PPI_LSYS_NONE ||
        ppi_lsys_has_context(rule) != ppi_lsys_has_context(first) || !applies(c, rule))
        return 0;
    const double weight = value_of(c, rule->weight, purpose_of(c, rule) + 1);
    if (weight >= 0)
        return weight;
    c->effort->failed = true;
    ppi_lsys_fail(&c->effort->mistake, &rule->place, "this rule's weight is negative");
    return 0;
}

static const ppi_lsys_rule *draw_lots(choice *c, const ppi_lsys_rule *first)
{
    double total = 0, sum = 0;
    for (const ppi_lsys_rule *rule = first; rule; rule = rule_at(c, rule->next))
        total += weight_of(c, rule, first);
    const double lot = total * (ppi_lsys_hash(c->module->key, FOR_CHOICE) * 0x1p-32);
    for (const ppi_lsys_rule *rule = first; rule; rule = rule_at(c, rule->next))
        if ((sum += weight_of(c, rule, first)) > lot)
            return rule;
    return NULL;
}

const ppi_lsys_rule *ppi_lsys_choose(const pp_lsystem *system, const ppi_lsys_module *module,
                                     ppi_lsys_matcher *match, void *user, ppi_lsys_effort *effort)
{
    choice c = {system, module, match, user, effort, module->values};
    const ppi_lsys_rule *rule = rule_at(&c, system->kinds[module->item->kind].first_rule);
    while (rule && !applies(&c, rule))
        rule = rule_at(&c, rule->next);
    return rule && rule->weight != PPI_LSYS_NONE ? draw_lots(&c, rule) : rule;
}
