/* Snapshots of path graphs. The reference is the graph's text, and a graph freshly read from it. */
#include "support/check.h"

#include <protoplay.h>

enum { STEPS = 150, IDS = 40 };

static pp_writer text_of(const pp_paths *paths)
{
    pp_writer out = {0};
    pp_paths_write(paths, &out);
    return out;
}

static pp_writer snapshot_of(const pp_paths *paths)
{
    pp_writer out = {0};
    pp_paths_snapshot(paths, &out);
    return out;
}

static pp_paths *read_map(const char *text)
{
    pp_reader reader;
    pp_reader_start(&reader, "a.paths", text, strlen(text), PP_PATHS_VERSION);
    pp_paths *paths = pp_paths_read(&reader);
    assert_non_null(paths);
    return paths;
}

static void edit(pp_paths **map, pp_rng *rng)
{
    assert_true(pp_paths_reserve(map, (pp_paths_counts){1, 1, 1, 1, 1, 0}, NULL));
    pp_paths *m = *map;
    const pp_paths_counts count = pp_paths_count(m);
    const pp_node_id a = pp_paths_node_at(m, pp_rng_range(rng, 0, count.nodes)).id;
    const pp_node_id b = pp_paths_node_at(m, pp_rng_range(rng, 0, count.nodes)).id;
    const int x = pp_rng_range(rng, -300, 300), y = pp_rng_range(rng, -300, 300);
    const pp_vec place = {PP_FIX(x), PP_FIX(y)};
    switch (pp_rng_range(rng, 0, 13)) {
    case 0: pp_paths_remove_node(m, a); break;
    case 1: pp_paths_move_node(m, a, place); break;
    case 2: pp_paths_set_tags(m, a, x % 2 ? "power" : "den empty"); break;
    case 3: pp_paths_unlink(m, pp_paths_edge_at(m, 0).from, pp_paths_edge_at(m, 0).to); break;
    case 4: pp_paths_bend(m, pp_paths_edge_at(m, 1).from, pp_paths_edge_at(m, 1).to, place); break;
    case 5:
        pp_paths_set_route(m, pp_min(count.routes, 2), pp_format("r%d", x), PP_ROUTE_ONCE);
        break;
    case 6: pp_paths_insert_stop(m, pp_abs(x) % 2, 0, (pp_route_stop){a, 5}); break;
    case 7:
        pp_paths_set_character(m, count.characters,
                               &(pp_character){"cat", a, PP_FLEE, PP_ONE, NULL});
        break;
    case 8:
    case 9:
    case 10: pp_paths_add_node(m, place); break;
    default: pp_paths_link(m, &(pp_edge){.from = a, .to = b, .one_way = x % 2, .jump = y % 5 == 0});
    }
}

/* The text shows the contents, and the look-ups show the tables. */
static void assert_same(const pp_paths *map, const char *text)
{
    const pp_writer now = text_of(map);
    assert_string_equal(now.bytes, text);
    pp_free(now.bytes);
    pp_paths *fresh = read_map(text);
    for (pp_node_id a = 1; a <= IDS; a++) {
        const pp_vec near = pp_vec_add(pp_paths_node(fresh, a).position, (pp_vec){PP_ONE, PP_HALF});
        assert_int_equal(pp_paths_node_index(map, a), pp_paths_node_index(fresh, a));
        assert_int_equal(pp_paths_exits(map, a, NULL, 0), pp_paths_exits(fresh, a, NULL, 0));
        assert_int_equal(pp_paths_nearest_node(map, near, PP_FIX(4)),
                         pp_paths_nearest_node(fresh, near, PP_FIX(4)));
        assert_int_equal(pp_paths_nearest_edge(map, near, PP_FIX(4)).from != 0,
                         pp_paths_nearest_edge(fresh, near, PP_FIX(4)).from != 0);
        for (pp_node_id b = 1; b < a; b++) {
            assert_int_equal(pp_paths_edge_index(map, a, b), pp_paths_edge_index(fresh, a, b));
            assert_int_equal(pp_paths_edge(map, a, b).length, pp_paths_edge(fresh, a, b).length);
        }
    }
    pp_paths_free(fresh);
}

TEST(a_graph_goes_from_any_snapshot_to_any_other)
{
    static pp_writer snapshots[STEPS], texts[STEPS];
    pp_rng rng = pp_rng_seeded(7);
    pp_paths *map = NULL, *other = NULL;
    for (int i = 0; i < STEPS; i++) {
        snapshots[i] = snapshot_of(map);
        texts[i] = text_of(map);
        edit(&map, &rng);
    }
    assert_true(pp_paths_count(map).edges > 5 && pp_paths_count(map).stops > 0);
    for (int round = 0; round < 2 * STEPS; round++) {
        const int i = round < STEPS ? STEPS - 1 - round : pp_rng_range(&rng, 0, STEPS - 1);
        pp_paths **restored = round % 50 ? &map : &other;
        assert_true(pp_paths_restore(restored, snapshots[i].bytes, snapshots[i].length, NULL));
        assert_same(*restored, texts[i].bytes);
        const pp_writer again = snapshot_of(*restored);
        assert_int_equal(again.length, snapshots[i].length);
        assert_memory_equal(again.bytes, snapshots[i].bytes, again.length);
        pp_free(again.bytes);
    }
    for (int i = 0; i < STEPS; i++) {
        pp_free(snapshots[i].bytes);
        pp_free(texts[i].bytes);
    }
    pp_paths_free(map);
    pp_paths_free(other);
}

TEST(a_damaged_snapshot_is_refused_or_gives_a_graph_that_can_be_saved)
{
    pp_paths *map = read_map("node 1 0 0 den\nnode 2 9 0\nnode 3 9 9\nedge 1 2 curve 1 2 3 4\n"
                             "edge 2 3\nroute r\nstop 1\nstop 3\ncharacter a 1 patrol route r\n");
    const pp_writer good = snapshot_of(map), text = text_of(map);
    pp_error error;
    for (size_t length = 0; length < good.length; length += 7)
        assert_false(pp_paths_restore(&map, good.bytes, length, &error));
    assert_contains(error.message, "damaged");
    assert_same(map, text.bytes);
    static const uint8_t flips[] = {0x01, 0x80, 0xff};
    int refused = 0;
    for (size_t at = 0; at < good.length * sizeof flips; at++) {
        uint8_t *byte = (uint8_t *)good.bytes + at / sizeof flips;
        *byte ^= flips[at % sizeof flips];
        refused += !pp_paths_restore(&map, good.bytes, good.length, NULL);
        *byte ^= flips[at % sizeof flips];
        const pp_writer saved = text_of(map);
        pp_paths_free(read_map(saved.bytes));
        pp_free(saved.bytes);
        pp_paths_remove_node(map, pp_paths_node_at(map, 0).id);
    }
    assert_true(refused > 100);
    char *odd = pp_alloc(good.length + 1);
    assert_true(
        pp_paths_restore(&map, memcpy(odd + 1, good.bytes, good.length), good.length, NULL));
    pp_free(odd);
    assert_same(map, text.bytes);
    pp_free(good.bytes);
    pp_free(text.bytes);
    pp_paths_free(map);
}
