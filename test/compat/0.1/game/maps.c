/* Every key of a .paths and a .tilemap file, and moving about in each. */
#include "game.h"

static void check_cast(const pp_paths *map)
{
    static const pp_character cast[] = {{"hero", 3, PP_FOLLOW_INPUT, PP_FIX(1.5), ""},
                                        {"guard", 1, PP_PATROL, PP_ONE, "rounds"},
                                        {"cat", 2, PP_CHASE, PP_ONE, ""},
                                        {"bird", 2, PP_FLEE, PP_ONE, ""},
                                        {"stop", 7, PP_WANDER, PP_ONE, ""}};
    for (int i = 0; i < PP_COUNT(cast); i++) {
        const pp_character c = pp_paths_character(map, i);
        HOLDS(c.node == cast[i].node && c.behavior == cast[i].behavior && c.speed == cast[i].speed);
        TEXT(c.kind, cast[i].kind);
        TEXT(c.route, cast[i].route);
    }
    SAME(pp_paths_route(map, 0).mode, PP_ROUTE_THERE_AND_BACK);
    SAME(pp_paths_route(map, 1).mode, PP_ROUTE_LOOP);
    SAME(pp_paths_route(map, pp_paths_find_route(map, "one trip")).mode, PP_ROUTE_ONCE);
    HOLDS(pp_paths_stop(map, 0, 0).wait == 30 && pp_paths_stop(map, 0, 1).node == 2);
}

void check_map(void)
{
    const pp_paths *map = pp_get_paths("map.paths");
    const pp_paths_settings settings = pp_paths_get_settings(map);
    HOLDS(pp_paths_count(map).nodes == 4 && pp_paths_count(map).edges == 3);
    HOLDS(settings.grid == PP_FIX(8.5) && !settings.snap && settings.background_scale == PP_HALF);
    TEXT(settings.background, "art/the level.png");
    PLACE(settings.background_position, -4, 6);
    PLACE(pp_paths_node(map, 2).position, 160.25, 32);
    PLACE(pp_paths_node(map, 7).position, -32, 128);
    TEXT(pp_paths_node(map, 3).tags, "power exit");
    const pp_edge bend = pp_paths_edge(map, 3, 2);
    HOLDS(bend.from == 2 && bend.one_way && !bend.jump && pp_paths_edge(map, 3, 7).jump);
    PLACE(bend.from_handle, 40, 0);
    PLACE(bend.to_handle, 30, -5);
    check_cast(map);

    static pp_paths copy[PP_PATHS_ROOM(5, 3, 5, 3, 2, 200)];
    HOLDS(pp_paths_copy(copy, sizeof copy, (pp_paths_counts){5, 3, 5, 3, 2, 200}, map));
    SAME(pp_paths_add_node(copy, (pp_vec){0, 0}), 12);
    pp_way_scratch scratch[PP_WAY_ROOM(4)];
    SAME(pp_find_way(map, 1, 7, NULL, 0, scratch, sizeof scratch).count, 4);
    SAME(pp_find_way(map, 7, 1, NULL, 0, scratch, sizeof scratch).count, 0);
    pp_walker walker = pp_walker_at(map, pp_paths_find_tag(map, "home"));
    pp_walk(map, &walker, PP_FIX(64.125), &(pp_steering){.behavior = PP_CHASE, .target = 2});
    PLACE(pp_walker_pose(map, &walker).position, 96.125, 32);
}

static pp_tile tile_of(const pp_tilemap *map, const char *layer, int column, int row)
{
    return pp_get_tile(map, pp_find_layer(map, layer), (pp_vec){column, row});
}

static void check_objects(const pp_tilemap *map)
{
    const pp_map_object door = pp_find_object(map, "exit"), road = pp_find_object(map, "road");
    PLACE(pp_find_object(map, "player").position, 10, 2);
    TEXT(door.kind, "door");
    PLACE(door.position, 5, 8);
    HOLDS(door.shape == PP_OBJECT_RECTANGLE && door.angle == PP_DEGREES(90) && door.tile == 3);
    HOLDS(door.hidden && door.layer == 5 && pp_property_int(door.properties, "locked", 0) == 1);
    SAME(pp_find_object(map, "pond").shape, PP_OBJECT_ELLIPSE);
    SAME(pp_find_object(map, "field").shape, PP_OBJECT_POLYGON);
    HOLDS(road.shape == PP_OBJECT_POLYLINE && road.point_count == 3 &&
          road.points[2].x == PP_FIX(5) && road.points[2].y == PP_FIX(7));
}

static void check_picture(const pp_tilemap *map)
{
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 16, 12);
    pp_draw_tilemap(&canvas, map);
    SAME(pp_get_pixel(&canvas, 0, 0), 0xff002000);
    SAME(pp_get_pixel(&canvas, 4, 0), 0xff081018);   /* the background, left of the offset shelf */
    SAME(pp_get_pixel(&canvas, 5, 1) >> 12 & 15, 5); /* that shelf, half seen through */
    SAME(pp_get_pixel(&canvas, 11, 7), 0xff081018);  /* a hidden wall */
    SAME(pp_get_pixel(&canvas, 13, 10), 0xff002000);
    pp_draw_tilemap_front(&canvas, map);
    SAME(pp_get_pixel(&canvas, 13, 10), 0xff004080);
    pp_draw_layer(&canvas, map, pp_find_layer(map, "sky"));
    SAME(pp_get_pixel(&canvas, 10, 8), 0xff204080);
    pp_canvas_free(&canvas);
}

void check_tilemap(void)
{
    static pp_tilemap map;
    map = pp_get_tilemap("level.tilemap");
    const pp_tilemap_info info = pp_describe_tilemap(&map);
    PAIR(info.cells, 4, 3);
    PAIR(info.cell_size, 4, 4);
    SAME(info.layer_count, 6);
    TEXT(pp_property_text(info.properties, "title", ""), "The first\nlevel");
    SAME(pp_property_fixed(pp_layer_properties(&map, 0), "depth", 0), PP_FIX(1.5));
    HOLDS(tile_of(&map, "ground", 0, 0).solid && tile_of(&map, "ground", 1, 1).one_way);
    HOLDS(tile_of(&map, "ground", 3, 1).low && tile_of(&map, "ground", 2, 0).number == 3);
    SAME(tile_of(&map, "ground", 3, 1).flips, PP_TILE_FLIP_X);
    SAME(tile_of(&map, "walls", 2, 1).flips, PP_TILE_FLIP_Y);
    SAME(tile_of(&map, "walls", 3, 2).flips, PP_TILE_FLIP_DIAGONAL);
    HOLDS(tile_of(&map, "walls", 2, 1).solid && tile_of(&map, "shelves", 1, 0).one_way);
    SAME(tile_of(&map, "leaves", 3, 2).number, 10);
    TEXT(tile_of(&map, "ground", 3, 0).kind, "coin");
    SAME(pp_property_int(tile_of(&map, "ground", 3, 0).properties, "worth", 0), 25);
    check_objects(&map);
    check_picture(&map);

    pp_body body = pp_body_at((pp_vec){PP_FIX(6), PP_FIX(2)}, 2, 2);
    body.velocity.y = PP_FIX(5);
    HOLDS(pp_move_body(&map, &body) && body.on_ground);
    PLACE(body.position, 6, 3);
    PAIR(pp_cast_ray(&map, body.position, (pp_vec){0, PP_FIX(3)}).normal, 1, 0);
    HOLDS(pp_set_tile(&map, 0, (pp_vec){0, 0}, 0) && !tile_of(&map, "ground", 0, 0).number);
}
