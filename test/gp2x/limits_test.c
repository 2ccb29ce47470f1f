/* The limits that are lower on the GP2X, in the model, where memory ends as it does there. */
#include "handheld.h"

/* Asks Pick-a-Path for a route on a map whose nodes are each linked to the next, then to the next
 * but one, and so on. There is no `size` line, so the map has to grow as it is read. */
static void check_map(int nodes, int edges, const char *expected)
{
    buffer text = {0};
    for (int i = 0; i < nodes; i++)
        buffer_print(&text, "node %d %d %d\n", i + 1, i % 100, i / 100);
    for (int i = 0; i < edges; i++)
        buffer_print(&text, "edge %d %d\n", i % nodes + 1, (i + 1 + i / nodes) % nodes + 1);
    card *sd = card_new();
    card_put(sd, MODEL_HOME "/a.paths", text.bytes, text.length);
    switch_on((model_setup){
        SHIPPED, ARGUMENTS("run", "pick-a-path", "--", "a.paths", "--route", "0,0", "1,0"),
        .card = sd, .skips_reads = true});
    run_to_the_end(600);
    assert_contains(model_output(handheld), expected);
    switch_off();
    card_free(sd);
    buffer_free(&text);
}

TEST(a_path_graph_at_the_handhelds_limits_fits_in_its_memory)
{
    check_map(10000, 40000, "length=1\n");
}

TEST(a_node_or_an_edge_more_is_refused_with_its_line)
{
    check_map(10001, 0, "a.paths:10001: a map has at most 10000 nodes here");
    check_map(400, 40001, "a.paths:40401: a map has at most 40000 edges here");
}
