/* Maps that change a great deal, against plain arrays: through copies, snapshots and new files. */
#define STAGE_HAS_PLUGIN
#include "tilemap_stage.h"

enum { SIDE = 96, MAPS = 3 };

#define TILES "tileset tiles.png\ntile 1 solid\ntile 2 kind coin\n"

typedef struct {
    pp_tilemap maps[MAPS];
    uint8_t tiles[MAPS][SIDE][SIDE];
} State;

static void scribble(pp_tilemap *target, uint8_t tiles[SIDE][SIDE], int count)
{
    for (int i = 0; i < count; i++) {
        const pp_vec cell = {pp_random(0, SIDE - 1), pp_random(0, SIDE - 1)};
        tiles[cell.y][cell.x] = (uint8_t)pp_random(0, 3);
        assert_true(pp_set_tile(target, 0, cell, tiles[cell.y][cell.x]));
    }
}

static void tick(State *s)
{
    const int one = pp_random(0, MAPS - 1), other = pp_random(0, MAPS - 1);
    if (pp_ticks() == 0)
        for (int i = 0; i < MAPS; i++)
            s->maps[i] = pp_get_tilemap("empty.tilemap");
    if (pp_random(0, 19) == 0) {
        s->maps[one] = pp_make_tilemap(TILES, SIDE, SIDE);
        memset(s->tiles[one], 0, sizeof s->tiles[one]);
    } else if (pp_random(0, 4) == 0 && one != other) {
        s->maps[one] = s->maps[other];
        memcpy(s->tiles[one], s->tiles[other], sizeof s->tiles[one]);
    }
    scribble(&s->maps[one], s->tiles[one], pp_random(0, 4000));
}

/* It changes a copy, as a preview might. */
static void render(const State *s, pp_canvas *canvas)
{
    static uint8_t tiles[SIDE][SIDE];
    pp_tilemap copy = s->maps[0];
    scribble(&copy, tiles, 3000);
    pp_draw_tilemap(canvas, &copy);
}

PP_PLUGIN(State, .id = "digger", .tick = tick, .render = render);

static void assert_maps_hold(void)
{
    const State *s = harness_state();
    int wrong = 0;
    for (int i = 0; i < MAPS; i++) {
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const pp_rect point = {PP_FIX(16 * x), PP_FIX(16 * y), 0, 0};
                wrong += pp_get_tile(&s->maps[i], 0, (pp_vec){x, y}).number != s->tiles[i][y][x];
                wrong += pp_touches_solid(&s->maps[i], point) != (s->tiles[i][y][x] == 1);
            }
        }
    }
    assert_int_equal(wrong, 0);
}

static void write_empty_map(void)
{
    write_text(scratch("empty.tilemap"), "size 96 96\n" TILES "layer a\nend\n");
}

static buffer snapshot(void)
{
    buffer copy = {0};
    session_take_snapshot(harness_session());
    assert_true(session_wait(harness_session()));
    buffer_append(&copy, &harness_session()->snapshot);
    return copy;
}

/* What --report hashes. */
static buffer state_and_arena(void)
{
    buffer copy = {0};
    session_inspect(harness_session());
    assert_true(session_wait(harness_session()));
    buffer_append(&copy, &harness_session()->block);
    return copy;
}

STAGE_TEST(maps_and_their_copies_keep_every_change_and_leave_no_garbage)
{
    write_empty_map();
    for (int i = 0; i < 30; i++) {
        harness_tick(10);
        assert_maps_hold();
        /* By the end some three million bytes of changes have been written. */
        buffer now = snapshot();
        assert_between(now.length, sizeof(State), sizeof(State) + 500000);
        buffer_free(&now);
    }
}

STAGE_TEST(a_snapshot_brings_changes_back_in_a_new_run_and_drawing_leaves_no_trace)
{
    write_empty_map();
    harness_tick(30);
    buffer early = snapshot();
    harness_tick(40);
    buffer late = state_and_arena();
    assert_true(late.length > sizeof(State) + 10000);
    for (int run = 0; run < 2; run++) {
        session_restore(harness_session(), &early);
        assert_maps_hold();
        for (int i = 0; i < 4; i++) {
            harness_tick(10);
            harness_render();
        }
        assert_maps_hold();
        buffer again = state_and_arena();
        assert_int_equal(again.length, late.length);
        assert_memory_equal(again.bytes, late.bytes, late.length);
        buffer_free(&again);
        harness_stop();
        harness_start(2, scratch("."));
    }
    buffer_free(&early);
    buffer_free(&late);
}

STAGE_TEST(all_of_sixteen_hundred_coins_are_replaced_and_show_it)
{
    load("size 40 40\n" TILES "layer a numbers\n2*1600\nend\n");
    const pp_tilemap before = map;
    assert_int_equal(pp_replace_tiles(&map, "coin", 5), 1600);
    assert_int_equal(pp_touched_tile(&map, pp_tilemap_bounds(&map), "coin").number, 0);
    pp_canvas canvas = pp_canvas_create(PP_RGB565, 640, 640);
    pp_draw_tilemap(&canvas, &map);
    for (int i = 0; i < 1600; i++)
        assert_int_equal(pp_get_pixel(&canvas, i % 40 * 16, i / 40 * 16) >> 19 & 31, 5);
    pp_canvas_free(&canvas);
    map = before;
    assert_int_equal(pp_replace_tiles(&map, "coin", 0), 1600);
    assert_false(pp_set_tile(&map, 0, (pp_vec){40, 0}, 0) || pp_set_tile(&map, 1, (pp_vec){0}, 0));
}

STAGE_TEST(old_changes_outlive_a_new_file_as_far_as_it_has_their_cells_and_tiles)
{
    load("size 50 50\ntileset tiles.png\n" TILES "layer a\nend\n");
    for (int i = 0; i < 2500; i++)
        assert_true(pp_set_tile(&map, 0, (pp_vec){i % 50, i / 50}, i % 2 ? 32 : 3));
    const pp_tilemap state = map;
    load("size 52 9\n" TILES "layer a numbers\n7*468\nend\n");
    map = state;
    for (int x = 0; x < 52; x++)
        assert_int_equal(pp_get_tile(&map, 0, (pp_vec){x, 8}).number, x % 2 || x >= 50 ? 7 : 3);
}

STAGE_TEST(every_cell_of_the_largest_map_can_change)
{
    map = pp_make_tilemap("tile-size 8\ntileset tiles.png", 2048, 2048);
    int set = 0, right = 0;
    for (int i = 0; i < PP_MAX_TILE_CHANGES; i++)
        set += pp_set_tile(&map, 0, (pp_vec){i % 2048, i / 2048}, 1 + i % 61);
    for (int i = 0; i < PP_MAX_TILE_CHANGES; i += 7)
        right += pp_get_tile(&map, 0, (pp_vec){i % 2048, i / 2048}).number == 1 + i % 61;
    assert_int_equal(set, 2048 * 2048);
    assert_int_equal(right, (2048 * 2048 + 6) / 7);
}

STAGE_TEST(a_made_map_takes_the_tiles_and_layers_of_a_file_and_nothing_in_them)
{
    load(TILES "tile 3 as x\nmarker P player\nlayer floor\nxP\nend\nlayer walls solid\nx\nend\n");
    map = pp_make_tilemap("a.tilemap", 30, 20);
    assert_vec(pp_describe_tilemap(&map).cells, ((pp_vec){30, 20}));
    assert_int_equal(pp_touched_tile(&map, pp_tilemap_bounds(&map), NULL).number, 0);
    assert_int_equal(pp_find_object(&map, "player").number, 0);
    assert_true(pp_set_tile(&map, pp_find_layer(&map, "walls"), (pp_vec){29, 19}, 3));
    assert_true(pp_touches_solid(&map, pp_tilemap_bounds(&map)));
    assert_int_equal(shown_at(29 * 16, 19 * 16), art(3, 0, 0));
    static const pp_vec refused[] = {{0, 5}, {-1, -1}, {2049, 1}, {1876, 1}, {1500, 1500}};
    for (int i = 0; i < PP_COUNT(refused); i++) {
        map = pp_make_tilemap("a.tilemap", refused[i].x, refused[i].y);
        assert_int_equal(pp_describe_tilemap(&map).cells.x, 0);
    }
}
