/* --check: what the Problems tab lists, a line for each. */
#include "cli.h"
#include "crossings.h"
#include "editor.h"
#include "export_formats.h"

#include <stdio.h>

typedef struct {
    int cell;
    long count;
} tally;

static void print_problem(tally *t, int marks, pp_vec place, pp_node_id node)
{
    printf("%s: ", survey_problem_name(marks));
    if (node)
        printf("node %d at ", (int)node);
    printf("%s,%s\n", export_number(place.x / t->cell, 2), export_number(place.y / t->cell, 2));
    if (++t->count % 4096 == 0)
        pp_progress("Checking", 0, 1);
}

static void print_crossing(void *user, const pp_crossing *crossing)
{
    print_problem(user, PROBLEM_CROSSING, crossing->position, crossing->node);
}

static bool print_nodes(const pp_paths *map, tally *t)
{
    const int count = pp_paths_count(map).nodes;
    const size_t bytes = PP_WAY_ROOM(count) * sizeof(pp_way_scratch);
    pp_way_scratch *scratch = pp_alloc(bytes);
    uint8_t *marks = pp_alloc((size_t)count + 1);
    pp_paths_report report;
    const bool is_checked = scratch && marks && pp_paths_check(map, &report, marks, scratch, bytes);
    if (is_checked && report.no_player) {
        puts(survey_problem_name(0));
        t->count++;
    }
    for (int i = 0; is_checked && i < count; i++) {
        const pp_node node = pp_paths_node_at(map, i);
        if (marks[i])
            print_problem(t, marks[i], node.position, node.id);
    }
    pp_free(scratch);
    pp_free(marks);
    return is_checked;
}

bool cli_check(const pp_paths *map, const char *name, int cell, pp_error *error)
{
    tally t = {.cell = cell};
    crossing_sweep sweep;
    crossings_start(&sweep, map);
    const bool has_nodes = print_nodes(map, &t);
    while (crossings_continue(&sweep, map, print_crossing, &t))
        pp_progress("Checking", 0, 1);
    if (sweep.failed)
        return pp_fail(error, "%s: it is too tangled to check for crossings", name);
    if (!has_nodes)
        return pp_fail(error, "%s: there is not enough memory to check it", name);
    printf("problems=%ld\n", t.count);
    return t.count == 0 || pp_fail(error, "%s: the map has problems", name);
}
