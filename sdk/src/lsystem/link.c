/* What can only be settled when the whole file is read: what each symbol does, the order in which
 * rules are tried, and what is probably not as its author meant. */
#include "parser.h"

ppi_lsys_action ppi_lsys_command(uint32_t character)
{
    switch (character) {
    case '+': return PPI_LSYS_LEFT;
    case '-': return PPI_LSYS_RIGHT;
    case '|': return PPI_LSYS_ROUND;
    case '[': return PPI_LSYS_PUSH;
    case ']': return PPI_LSYS_POP;
    case '@': return PPI_LSYS_SCALE;
    case '\\': return PPI_LSYS_LEFT_SECOND;
    case '/': return PPI_LSYS_RIGHT_SECOND;
    case '~': return PPI_LSYS_MIRROR;
    case '!': return PPI_LSYS_WIDTH;
    case '\'': return PPI_LSYS_COLOR;
    case ';': return PPI_LSYS_CYCLE_COLOR;
    case '{': return PPI_LSYS_OPEN_POLYGON;
    case '}': return PPI_LSYS_CLOSE_POLYGON;
    case '.': return PPI_LSYS_CORNER;
    default: return PPI_LSYS_NOTHING;
    }
}

static void assign_action(const ppi_lsys_parser *parser, ppi_lsys_kind *kind)
{
    const uint32_t character = kind->character;
    kind->action = ppi_lsys_command(character);
    if ((character == 'F' || character == 'G') && !parser->key_lines[PPI_LSYS_KEY_DRAW])
        kind->action = PPI_LSYS_DRAW;
    if ((character == 'f' || character == 'g') && !parser->key_lines[PPI_LSYS_KEY_MOVE])
        kind->action = PPI_LSYS_MOVE;
    for (int i = 0; i < parser->role_count; i++) {
        if (parser->roles[i].character != character)
            continue;
        switch (parser->roles[i].key) {
        case PPI_LSYS_KEY_DRAW: kind->action = PPI_LSYS_DRAW; break;
        case PPI_LSYS_KEY_MOVE: kind->action = PPI_LSYS_MOVE; break;
        case PPI_LSYS_KEY_DRAW_SECOND: kind->action = PPI_LSYS_DRAW_SECOND; break;
        case PPI_LSYS_KEY_MOVE_SECOND: kind->action = PPI_LSYS_MOVE_SECOND; break;
        default: kind->is_ignored = true;
        }
    }
}

static void assign_actions(const ppi_lsys_parser *parser)
{
    pp_lsystem *system = parser->system;
    bool shows = false, thins = false, pitches = false;
    system->info.has_widths = system->width > 0;
    for (ppi_lsys_kind *kind = system->kinds; kind < system->kinds + system->kind_count; kind++) {
        assign_action(parser, kind);
        shows |= ppi_lsys_draws(kind) || kind->action == PPI_LSYS_OPEN_POLYGON;
        pitches |= kind->character == '&' && kind->action == PPI_LSYS_NOTHING;
        thins |= kind->action == PPI_LSYS_WIDTH;
        system->marks_corners |= kind->action == PPI_LSYS_CORNER;
        system->info.has_widths |= kind->action == PPI_LSYS_WIDTH && kind->arity > 0;
    }
    const ppi_lsys_place *axiom = &system->items[system->axiom.first].place;
    if (!shows)
        ppi_lsys_fail(ppi_lsys_warning(parser->report), axiom,
                      "no symbol draws; name those that should, as in \"draw A B\"");
    if (thins && !system->info.has_widths)
        ppi_lsys_fail(ppi_lsys_warning(parser->report), axiom,
                      "\"!\" cannot thin a hairline; give a first width, as in \"width 0.5\"");
    if (pitches)
        ppi_lsys_fail(
            ppi_lsys_warning(parser->report), axiom,
            "\"&\" does nothing: there are no turns in three dimensions, so this is drawn flat");
}

/* Puts rules at the head of their symbol's list, last first. */
static void chain_rules(pp_lsystem *system, bool with_context)
{
    for (int i = system->rule_count - 1; i >= 0; i--) {
        ppi_lsys_rule *rule = &system->rules[i];
        if (ppi_lsys_has_context(rule) == with_context) {
            rule->next = system->kinds[rule->kind].first_rule;
            system->kinds[rule->kind].first_rule = i;
        }
    }
}

static void warn_of_hidden_rules(const ppi_lsys_parser *parser, const ppi_lsys_kind *kind)
{
    const ppi_lsys_rule *rules = parser->system->rules, *catch_all = NULL;
    for (int i = kind->first_rule; i != PPI_LSYS_NONE; i = rules[i].next) {
        const ppi_lsys_rule *rule = &rules[i];
        if (catch_all && (catch_all->weight == PPI_LSYS_NONE || rule->weight == PPI_LSYS_NONE))
            ppi_lsys_fail(ppi_lsys_warning(parser->report), &rule->place,
                          "this rule is never used, as the one on line %d comes first; to choose "
                          "at random, end both with a weight such as \": 1\"",
                          catch_all->place.line);
        if (!catch_all && !ppi_lsys_has_context(rule) && rule->condition == PPI_LSYS_NONE)
            catch_all = rule;
    }
}

static void link_rules(const ppi_lsys_parser *parser)
{
    pp_lsystem *system = parser->system;
    chain_rules(system, false);
    chain_rules(system, true);
    system->is_countable = true;
    for (int i = 0; i < system->rule_count; i++) {
        const ppi_lsys_rule *rule = &system->rules[i];
        system->info.is_context_sensitive |= ppi_lsys_has_context(rule);
        system->info.is_random |= rule->weight != PPI_LSYS_NONE;
        system->is_countable &= !ppi_lsys_has_context(rule) && rule->weight == PPI_LSYS_NONE &&
                                rule->condition == PPI_LSYS_NONE;
    }
    for (int i = 0; i < system->kind_count; i++)
        warn_of_hidden_rules(parser, &system->kinds[i]);
}

bool ppi_lsys_link(ppi_lsys_parser *parser)
{
    pp_lsystem *system = parser->system;
    pp_lsystem_note *mistake = &parser->report->mistake;
    if (system->axiom.count == 0)
        return ppi_lsys_fail(mistake, &(ppi_lsys_place){1, 1, 0},
                             "there is no axiom; add a line such as \"axiom F\"");
    system->info.colors = system->colors;
    system->info.color_count = system->palettes[0].count;
    for (int i = 1; i < system->palette_count; i++)
        if (system->palettes[i].count != system->info.color_count)
            return ppi_lsys_fail(mistake, &system->palettes[i].place,
                                 "this palette has %d colours, but the first has %d",
                                 system->palettes[i].count, system->info.color_count);
    assign_actions(parser);
    link_rules(parser);
    return true;
}
