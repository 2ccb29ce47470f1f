#include "load.h"

#include <ctype.h>
#include <string.h>

enum { MAX_SIDE = PP_MAX_LINE, WIDEST_CELL = 16, ROWS_PER_REPORT = 64 };

/* A cell is kept as its letter in a typed maze, or as one of these. */
enum { WALL = '#', FLOOR = '.', WATER = 'W', SWAMP = 'S' };

#define MAZE_LETTERS "#. PGo"

typedef struct grid {
    pp_reader *reader;
    pp_writer cells; /* row after row, each with a zero after it */
    int rows, columns, free_cells;
    bool has_diagonals;
    pp_paths *paths;
} grid;

/* The last two rows, so that a node is linked to the ones before it as soon as it is made. Cell x
 * is at x + 1, with a wall on either side. */
typedef struct band {
    char cells[2][MAX_SIDE + 2];
    pp_node_id ids[2][MAX_SIDE + 2];
} band;

enum { ABOVE, HERE };

static void add_row(grid *map, const char *row)
{
    const int length = (int)strlen(row);
    for (int x = 0; x < length; x++)
        map->free_cells += row[x] != WALL;
    map->columns = pp_max(map->columns, length);
    pp_write_bytes(&map->cells, row, (size_t)length + 1);
    if (++map->rows > MAX_SIDE)
        pp_reader_fail(map->reader, "a grid map has at most %d rows", MAX_SIDE);
    if (map->free_cells > PP_MAX_NODES)
        pp_reader_fail(map->reader, "a map has at most %d nodes here", PP_MAX_NODES);
    if (map->cells.failed)
        pp_reader_fail(map->reader, "there is not enough memory for the map");
}

static bool reserve(grid *map, pp_paths_counts more)
{
    pp_error error;
    if (!map->reader->failed && !pp_paths_reserve(&map->paths, more, &error))
        pp_reader_fail(map->reader, "%s", error.message);
    return !map->reader->failed;
}

static bool can_enter(char from, char to)
{
    return from != WALL && to != WALL && (to != WATER || from == WATER);
}

/* Links cell x of the newest row to an earlier cell, and counts the edge. Without a graph it only
 * counts. A diagonal passes between the other two cells of its square. */
static int join(const band *rows, int x, int row, int column, pp_paths *paths)
{
    const char here = rows->cells[HERE][x], there = rows->cells[row][column];
    const char beside = rows->cells[HERE][column], over = rows->cells[row][x];
    const bool is_straight = row == HERE || column == x;
    const bool leaves = can_enter(here, there) &&
                        (is_straight || (can_enter(here, beside) && can_enter(here, over)));
    const bool comes = can_enter(there, here) &&
                       (is_straight || (can_enter(there, beside) && can_enter(there, over)));
    const pp_node_id new = rows->ids[HERE][x], old = rows->ids[row][column];
    if (paths && (leaves || comes))
        pp_paths_link(paths, &(pp_edge){.from = comes ? old : new,
                                        .to = comes ? new : old,
                                        .one_way = leaves != comes});
    return leaves || comes;
}

static pp_node_id add_cell(grid *map, char cell, pp_vec position)
{
    const pp_node_id id = pp_paths_add_node(map->paths, position);
    if (cell == WATER || cell == SWAMP)
        pp_paths_set_tags(map->paths, id, cell == WATER ? "water" : "swamp");
    else if (cell == 'o')
        pp_paths_set_tags(map->paths, id, "power");
    if ((cell == 'P' || cell == 'G') && reserve(map, (pp_paths_counts){.characters = 1})) {
        const pp_character character = {.kind = cell == 'P' ? "player" : "ghost",
                                        .node = id,
                                        .behavior = cell == 'P' ? PP_FOLLOW_INPUT : PP_CHASE};
        pp_paths_set_character(map->paths, pp_paths_count(map->paths).characters, &character);
    }
    return id;
}

/* Returns the number of edges. It makes them, and the nodes, once the map has a graph. */
static int sweep(grid *map, band *rows)
{
    const pp_fixed spacing = pp_paths_get_settings(map->paths).grid;
    const size_t width = (size_t)map->columns + 2;
    const char *row = map->cells.bytes;
    int edges = 0;
    memset(rows->cells[HERE], WALL, width);
    for (int y = 0; y < map->rows && !map->reader->failed; y++, row += strlen(row) + 1) {
        if (y % ROWS_PER_REPORT == ROWS_PER_REPORT - 1 && map->paths)
            pp_progress("Importing", (uint32_t)y, (uint32_t)map->rows);
        memcpy(rows->cells[ABOVE], rows->cells[HERE], width);
        memcpy(rows->ids[ABOVE], rows->ids[HERE], width * sizeof(pp_node_id));
        memset(rows->cells[HERE], WALL, width);
        for (int x = 0; row[x]; x++)
            rows->cells[HERE][x + 1] = row[x];
        for (int x = 1; x <= map->columns; x++) {
            const char cell = rows->cells[HERE][x];
            if (cell == WALL)
                continue;
            if (map->paths)
                rows->ids[HERE][x] = add_cell(map, cell, (pp_vec){(x - 1) * spacing, y * spacing});
            edges += join(rows, x, HERE, x - 1, map->paths);
            for (int column = x - map->has_diagonals; column <= x + map->has_diagonals; column++)
                edges += join(rows, x, ABOVE, column, map->paths);
        }
    }
    return edges;
}

static pp_paths *finish(grid *map)
{
    band *rows = pp_alloc(sizeof *rows);
    if (!rows)
        pp_reader_fail(map->reader, "there is not enough memory for the map");
    if (map->free_cells == 0)
        pp_reader_fail(map->reader, "the map has no free cell");
    if (!map->reader->failed &&
        reserve(map, (pp_paths_counts){.nodes = map->free_cells, .edges = sweep(map, rows)})) {
        pp_paths_settings settings = {.grid = PP_FIX(WIDEST_CELL), .snap = true};
        while ((int64_t)settings.grid * (pp_max(map->rows, map->columns) - 1) > PP_PATHS_REACH)
            settings.grid /= 2;
        pp_paths_set_settings(map->paths, &settings);
        sweep(map, rows);
    }
    pp_free(rows);
    pp_free(map->cells.bytes);
    if (!map->reader->failed)
        return map->paths;
    pp_paths_free(map->paths);
    return NULL;
}

static bool has_only(pp_reader *reader, const char *row, const char *letters, const char *expected)
{
    const char *stray = row + strspn(row, letters), *after = stray;
    if (pp_utf8_next(&after))
        pp_reader_fail(reader, "expected %s, found \"%.*s\" in column %d", expected,
                       (int)(after - stray), stray, (int)(stray - row) + 1);
    return !reader->failed;
}

static pp_vec read_moving_ai_header(pp_reader *reader)
{
    enum { TYPE, HEIGHT, WIDTH, MAP };
    static const char *const keys[] = {"type", "height", "width", "map", NULL};
    static const char *const types[] = {"octile", NULL};
    pp_vec size = {0, 0};
    int key = -1;
    while (key != MAP && pp_read_line(reader)) {
        key = pp_read_choice(reader, keys);
        if (key == TYPE)
            pp_read_choice(reader, types);
        else if (key != MAP)
            *(key == WIDTH ? &size.x : &size.y) = pp_read_int(reader, 1, MAX_SIDE);
    }
    if (key != MAP || size.x == 0 || size.y == 0)
        pp_reader_fail(reader,
                       "expected \"height\" and \"width\" lines, then \"map\" and the rows");
    return size;
}

pp_paths *import_moving_ai(pp_reader *reader)
{
    grid map = {.reader = reader, .has_diagonals = true};
    const pp_vec size = read_moving_ai_header(reader);
    char cells[MAX_SIDE + 1];
    for (const char *row; (row = pp_read_raw_line(reader));) {
        row += strspn(row, " ");
        if (!*row || !has_only(reader, row, ".GS@OTWgsotw", "one of . G S @ O T W"))
            continue;
        int length = 0;
        for (; row[length]; length++) {
            const char cell = (char)toupper((unsigned char)row[length]);
            const char ground = cell == 'G' ? FLOOR : cell;
            cells[length] = strchr("@OT", cell) ? WALL : ground;
        }
        cells[length] = '\0';
        if (map.rows == size.y)
            pp_reader_fail(reader, "expected only %d rows", (int)size.y);
        if (length != size.x)
            pp_reader_fail(reader, "expected a row of %d cells, found %d", (int)size.x, length);
        add_row(&map, cells);
    }
    if (map.rows != size.y)
        pp_reader_fail(reader, "expected %d rows, found %d", (int)size.y, map.rows);
    return finish(&map);
}

pp_paths *import_typed_maze(pp_reader *reader)
{
    grid map = {.reader = reader};
    char cells[MAX_SIDE + 1];
    for (const char *row; (row = pp_read_raw_line(reader));) {
        if (!*row || !has_only(reader, row, MAZE_LETTERS, "# for a wall, . for floor, P, G or o"))
            continue;
        pp_copy_text(cells, sizeof cells, row);
        memset(cells, WALL, strspn(row, " "));
        add_row(&map, cells);
    }
    return finish(&map);
}

bool import_looks_like_moving_ai(pp_reader *reader)
{
    return pp_read_line(reader) &&
           (pp_accept_word(reader, "type") || pp_accept_word(reader, "height") ||
            pp_accept_word(reader, "width"));
}

bool import_looks_like_typed_maze(pp_reader *reader)
{
    bool has_floor = false;
    for (const char *row; !has_floor && (row = pp_read_raw_line(reader));) {
        if (row[strspn(row, MAZE_LETTERS)])
            return false;
        has_floor = strchr(row, FLOOR) != NULL;
    }
    return has_floor;
}
