/* A tile layer's cells, from any of Tiled's encodings to runs of numbers. */
#include "import/codecs/codecs.h"
#include "tiled_private.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

enum { RUNS_PER_LINE = 200 };

/* `count` goes on past the room, for the message. */
typedef struct {
    uint32_t *gids;
    size_t count, room;
} cells;

static void add(cells *c, uint32_t gid)
{
    if (c->count < c->room)
        c->gids[c->count] = gid;
    c->count++;
}

static void read_csv(tiled *t, const element *data, cells *c)
{
    for (const char *text = data->text; *(text += strspn(text, SPACES)) && !t->failed;) {
        char *end;
        const unsigned long long gid = strtoull(text, &end, 10);
        end += strspn(end, SPACES);
        if (*text < '0' || *text > '9' || gid > UINT32_MAX || (*end && *end != ','))
            tiled_fail(t, data, "expected a gid and a comma in the CSV, found \"%.*s\"",
                       pp_min((int)strcspn(text, "\r\n"), 20), text);
        add(c, (uint32_t)gid);
        text = end + (*end == ',');
    }
}

static void *allocate(uint32_t size) { return malloc(size); }

static void read_base64(tiled *t, const element *data, cells *c)
{
    const char *compression = tiled_text(data, "compression", "");
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
        tiled_fail(t, data,
                   "%.40s compression is not supported; set the map's Tile Layer Format to "
                   "CSV, zlib or gzip",
                   compression);
    uint8_t *decoded = must_alloc(strlen(data->text) + 1);
    size_t length;
    if (!pp_decode_base64(data->text, decoded, &length))
        tiled_fail(t, data, "the layer's base64 is damaged");
    pp_bytes packed = {decoded, (uint32_t)length}, inflated = {0};
    pp_error why;
    if (*compression && !t->failed &&
        !desktop_codecs.inflate(&packed, (uint32_t)c->room * 4, allocate, &inflated, &why))
        tiled_fail(t, data, "the layer cannot be read: %s", why.message);
    const pp_bytes *plain = *compression ? &inflated : &packed;
    const uint8_t *b = plain->data;
    if (plain->length % 4)
        tiled_fail(t, data, "the layer's data end in the middle of a cell");
    for (uint32_t i = 0; i + 4 <= plain->length; i += 4)
        add(c, b[i] | b[i + 1] << 8 | b[i + 2] << 16 | (uint32_t)b[i + 3] << 24);
    free((void *)inflated.data);
    free(decoded);
}

static void read_cells(tiled *t, const element *data, cells *c)
{
    const char *encoding = tiled_text(data, "encoding", "");
    if (tiled_child(data, "chunk"))
        tiled_fail(t, data, "chunks, which infinite maps have, are not supported");
    else if (strcmp(encoding, "csv") == 0)
        read_csv(t, data, c);
    else if (strcmp(encoding, "base64") == 0)
        read_base64(t, data, c);
    else if (*encoding)
        tiled_fail(t, data, "the encoding %.40s is not supported", encoding);
    else
        for (const element *tile = NULL; (tile = tiled_next(data, tile, "tile")) != NULL;)
            add(c, tiled_gid(t, tile));
}

static void write_row(tiled *t, const element *data, const uint32_t *gids)
{
    for (int x = 0, runs = 0, end; x < t->width; x = end) {
        for (end = x + 1; end < t->width && gids[end] == gids[x];)
            end++;
        tiled_write_tile(t, data, gids[x]);
        if (end - x > 1)
            buffer_print(t->out, "*%d", end - x);
        if (end == t->width || ++runs % RUNS_PER_LINE == 0)
            buffer_print(t->out, "\n");
    }
}

/* Copies a block of cells to a place on an empty grid of the map's size. Returns false if a tile
 * lies outside it. */
static bool place_cells(const tiled *t, const uint32_t *from, pp_rect block, uint32_t *grid)
{
    for (int y = block.y; y < block.y + block.height; y++) {
        for (int x = block.x; x < block.x + block.width; x++, from++) {
            if (x >= 0 && x < t->width && y >= 0 && y < t->height)
                grid[y * t->width + x] = *from;
            else if (*from & ~GID_FLAGS)
                return false;
        }
    }
    return true;
}

static size_t grid_bytes(const tiled *t)
{
    return (size_t)t->width * (size_t)t->height * sizeof(uint32_t);
}

/* In old files a layer has a place and a size of its own. */
uint32_t *tiled_read_cells(tiled *t, const element *layer)
{
    enum { SIDE = PPI_MAX_MAP_SIDE };
    const element *data = tiled_child(layer, "data");
    pp_rect block;
    block.x = tiled_int(t, layer, "x", 0, -SIDE, SIDE);
    block.y = tiled_int(t, layer, "y", 0, -SIDE, SIDE);
    block.width = tiled_int(t, layer, "width", t->width, 1, SIDE);
    block.height = tiled_int(t, layer, "height", t->height, 1, SIDE);
    cells c = {.room = (size_t)block.width * (size_t)block.height};
    c.gids = must_alloc(c.room * sizeof *c.gids);
    read_cells(t, data, &c);
    /* Tiled takes no data, or too few <tile> elements, to mean that the rest is empty. */
    const bool may_end_early = c.count == 0 || tiled_child(data, "tile");
    if (c.count > c.room || (c.count < c.room && !may_end_early))
        tiled_fail(t, layer, "the layer has %zu cells, but its size is %d x %d", c.count,
                   (int)block.width, (int)block.height);
    uint32_t *grid = must_alloc(grid_bytes(t));
    if (!t->failed && !place_cells(t, c.gids, block, grid))
        tiled_fail(t, layer, "the layer's x, y, width and height put tiles outside the map");
    free(c.gids);
    return grid;
}

bool tiled_shift_cells(const tiled *t, uint32_t *gids, pp_vec by)
{
    uint32_t *moved = must_alloc(grid_bytes(t));
    const bool fits = place_cells(t, gids, (pp_rect){by.x, by.y, t->width, t->height}, moved);
    if (fits)
        memcpy(gids, moved, grid_bytes(t));
    free(moved);
    return fits;
}

void tiled_write_cells(tiled *t, const element *layer, const uint32_t *gids)
{
    const element *data = tiled_child(layer, "data");
    for (int y = 0; y < t->height && !t->failed; y++)
        write_row(t, data, gids + y * t->width);
    buffer_print(t->out, "end\n");
}
