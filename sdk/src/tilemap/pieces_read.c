/* Tiles that only a converter makes, and the pieces that a layer may show in place of its cells. */
#include "loader.h"

/* A tileset of one tile, which starts as a copy of `model`. */
static ppi_tileset *add_single(ppi_loader *in, const ppi_tileset *model)
{
    ppi_tileset *set = ppi_map_memory(in, sizeof *set);
    if (!set)
        return NULL;
    *set = *model;
    set->first = pp_read_int(in->reader, 1, PPI_MAX_TILES);
    set->columns = 1;
    ppi_number_tiles(in, set, 1);
    return in->reader->failed ? NULL : set;
}

/* Its rows are all the same row, of zeros. */
void ppi_read_color_tile(ppi_loader *in)
{
    const pp_vec size = in->map->cell_size;
    uint8_t *zeros = ppi_map_memory(in, (size_t)size.x);
    pp_color *color = ppi_map_memory(in, sizeof *color);
    const ppi_tileset model = {
        .pixels = {sizeof(pp_pixels), PP_INDEX8, size.x, size.y, 0, 1, zeros, color},
        .tile_size = size};
    if (add_single(in, &model))
        *color = pp_read_color(in->reader);
}

void ppi_read_part(ppi_loader *in)
{
    ppi_tileset *set = add_single(in, in->tileset);
    if (!set)
        return;
    set->margin = 0;
    set->corner = ppi_read_pair(in->reader, 0, PP_MAX_CANVAS_SIDE);
    set->tile_size = ppi_read_pair(in->reader, 1, PPI_MAX_TILE_SIDE);
    if (set->corner.x + set->tile_size.x > set->pixels.width ||
        set->corner.y + set->tile_size.y > set->pixels.height)
        pp_reader_fail(in->reader, "the tile %d lies outside its image, which is %d x %d",
                       set->first, (int)set->pixels.width, (int)set->pixels.height);
}

void ppi_read_turned_tile(ppi_loader *in)
{
    const int original = ppi_read_code(in) >> PPI_FLIP_BITS;
    const int number = pp_read_int(in->reader, in->map->tile_count, PPI_MAX_TILES);
    const int sixths = pp_read_int(in->reader, 1, 2);
    if (!original || in->map->tiles[original].original)
        pp_reader_fail(in->reader, "expected a tile to turn");
    ppi_make_room_for_tiles(in, number + 1);
    if (in->reader->failed)
        return;
    ppi_tile_type *type = &in->map->tiles[number];
    *type = in->map->tiles[original];
    type->original = original;
    type->turn = (sixths * PP_ONE + 3) / 6;
    for (const ppi_shape *shape = type->shapes; shape; shape = shape->next)
        in->corner_count += shape->count;
    ppi_within_limit(in, in->corner_count, PPI_MAX_MAP_CORNERS, "corners in its tiles' shapes");
}

static void read_piece(ppi_loader *in, ppi_piece_of_art *piece)
{
    pp_reader *reader = in->reader;
    piece->code = ppi_read_code(in);
    const pp_vec at = ppi_read_pair(reader, -PPI_MAX_MAP_PIXELS, PPI_MAX_MAP_PIXELS);
    const pp_vec size = ppi_read_pair(reader, 1, PPI_MAX_TILE_SIDE);
    piece->area = (pp_rect){at.x, at.y, size.x, size.y};
    piece->fade = (uint8_t)(pp_has_word(reader) ? pp_read_int(reader, 0, 255) : 0);
    if (!piece->code)
        pp_reader_fail(reader, "expected a piece's tile");
}

static pp_rect enclosing(pp_rect a, pp_rect b)
{
    const int left = pp_min(a.x, b.x), top = pp_min(a.y, b.y);
    return (pp_rect){left, top, pp_max(a.x + a.width, b.x + b.width) - left,
                     pp_max(a.y + a.height, b.y + b.height) - top};
}

void ppi_read_pieces(ppi_loader *in)
{
    ppi_layer *layer = &in->map->layers[in->map->layer_count - 1];
    const int count = pp_read_int(in->reader, 0, INT32_MAX / 2);
    if (!ppi_within_limit(in, in->piece_count += count, PPI_MAX_MAP_PIECES,
                          "tiles that are stacked or off the grid"))
        return;
    ppi_piece_of_art *pieces = ppi_map_memory(in, (size_t)count * sizeof *pieces);
    pp_rect *bounds = ppi_map_memory(in, (size_t)(count / PPI_BATCH + 1) * sizeof *bounds);
    for (int i = 0; i < count && !in->reader->failed; i++) {
        if (!ppi_next_map_line(in))
            pp_reader_fail(in->reader, "expected %d pieces, found %d", count, i);
        read_piece(in, &pieces[i]);
        pp_rect *batch = &bounds[i / PPI_BATCH];
        *batch = i % PPI_BATCH ? enclosing(*batch, pieces[i].area) : pieces[i].area;
    }
    layer->pieces = pieces;
    layer->piece_count = count;
    layer->batch_bounds = bounds;
}
