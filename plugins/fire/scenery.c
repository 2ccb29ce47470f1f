#include "scenery.h"

#include "burning.h"

enum {
    WALLS_PER_SCENE = 3,
    PATCH_FRAMES = 16,
    BURNING_FRAME = 2, /* of brush.cfg */
    ASH_FRAME = 4,
    SHAKE_ROOM = 4
};

static const char *const backdrops[] = {"scenes/woods.png", "scenes/castle.png",
                                        "scenes/glacier.png", [SCENES] = "scenes/dawn.png"};

void scenery_load(void)
{
    static const char *const sprites[] = {"scenes/walls.cfg", "scenes/brush.cfg",
                                          "scenes/water.cfg", "scenes/ice.cfg"};
    for (int i = 0; i < PP_COUNT(sprites); i++)
        pp_get_sprite(sprites[i]);
    for (int i = 0; i < PP_COUNT(backdrops); i++)
        pp_get_image(backdrops[i]);
}

/* Scatters a tile's variants without a random number. */
static int variant(int column, int row) { return (column * 7 + row * 11 + column * row) % 6; }

/* A bit for each column that has the tile, from bit 1. Past the map, its edge carries on. */
static uint32_t columns_with(const Level *level, int row, Tile tile)
{
    const uint8_t *tiles = &level->tiles[pp_clamp(row, 0, ROWS - 1) * COLUMNS];
    uint32_t bits = 0;
    for (int column = 0; column < COLUMNS; column++)
        if (tiles[column] == tile)
            bits |= 2u << column;
    return bits | (bits >> 1 & 1) | (bits >> COLUMNS) << (COLUMNS + 1);
}

/* Pieces lie where four tiles meet, so sixteen of them make every shape of shore. */
static void draw_patches(pp_canvas *canvas, const Level *level, Tile tile, const char *name)
{
    const pp_sprite *sprite = pp_get_sprite(name);
    const int ripple = pp_ticks() / 24 % 2;
    uint32_t above = 0;
    for (int row = 0; row <= ROWS; row++) {
        const uint32_t below = columns_with(level, row, tile);
        for (int column = 0; (above | below) >> column; column++) {
            const int shape = (int)((above >> column & 3) | (below >> column & 3) << 2);
            if (!shape)
                continue;
            const bool second = tile == TILE_WATER ? ripple : variant(column, row) < 2;
            pp_draw_frame(canvas, sprite, shape + second * PATCH_FRAMES, column * TILE_SIZE,
                          GROUND_TOP + row * TILE_SIZE, NULL);
        }
        above = below;
    }
}

static void draw_backdrop(pp_canvas *canvas, const pp_image *image)
{
    /* A shake would bare an edge, so that is first covered by the picture unshaken. */
    const int shake = canvas->camera.x;
    if (shake) {
        const pp_rect edge = {shake < 0 ? 0 : canvas->width - SHAKE_ROOM, 0, SHAKE_ROOM,
                              canvas->height};
        const pp_rect before = pp_set_clip(canvas, edge);
        pp_draw_image(canvas, image, shake, 0);
        pp_set_clip(canvas, before);
    }
    pp_draw_image(canvas, image, 0, 0);
}

void scenery_draw_ground(pp_canvas *canvas, const Game *game)
{
    const Level *level = &game->level;
    const bool dawn = game->phase == PHASE_WON;
    draw_backdrop(canvas, pp_get_image(backdrops[dawn ? SCENES : level->scene]));
    if (dawn)
        return;
    draw_patches(canvas, level, TILE_ICE, "scenes/ice.cfg");
    draw_patches(canvas, level, TILE_WATER, "scenes/water.cfg");
    const pp_sprite *brush = pp_get_sprite("scenes/brush.cfg");
    for (int cell = 0; cell < CELLS; cell++) {
        if (level->tiles[cell] != TILE_ASH)
            continue;
        const pp_vec at = ground_middle(cell);
        pp_draw_frame(canvas, brush, ASH_FRAME, pp_floor(at.x), pp_floor(at.y), NULL);
    }
}

Props scenery_props(void)
{
    return (Props){pp_get_sprite("scenes/walls.cfg"), pp_get_sprite("scenes/brush.cfg")};
}

void scenery_draw_row(pp_canvas *canvas, const Game *game, Props props, int row)
{
    const pp_sprite *walls = props.walls, *brush = props.brush;
    const int y = GROUND_TOP + row * TILE_SIZE + TILE_SIZE / 2;
    for (int column = 0; column < COLUMNS; column++) {
        const int cell = row * COLUMNS + column;
        const int x = column * TILE_SIZE + TILE_SIZE / 2;
        switch (game->level.tiles[cell]) {
        case TILE_WALL:
            pp_draw_frame(canvas, walls,
                          game->level.scene * WALLS_PER_SCENE + variant(column, row) / 2, x, y,
                          NULL);
            break;
        case TILE_BRUSH: pp_draw_frame(canvas, brush, variant(column, row) % 2, x, y, NULL); break;
        case TILE_BURNING:
            pp_draw_frame(canvas, brush, BURNING_FRAME + (game->burn_ticks[cell] < BRUSH_TICKS / 2),
                          x, y, NULL);
            break;
        default: break;
        }
    }
}
