#include "level.h"

#include <string.h>

enum { NO_CELL = -1, SAFE_TILES = 3 /* between the flame and an enemy at the start */ };

/* In the order of Tile and of BucketKind. */
static const char tile_letters[] = ".X~_*";
static const char bucket_letters[] = "bVpcl";

static void read_text(pp_reader *reader, char *text, size_t capacity, const char *what)
{
    if (!pp_copy_text(text, capacity, pp_read_word(reader, what)))
        pp_reader_fail(reader, "expected %s of at most %d bytes", what, (int)capacity - 1);
}

static void expect_word(pp_reader *reader, const char *word)
{
    pp_read_choice(reader, (const char *const[]){word, NULL});
}

static void read_wind(Level *level, pp_reader *reader)
{
    level->wind = pp_read_int(reader, -200, 200);
    level->wind_seconds = pp_accept_word(reader, "turns") ? pp_read_int(reader, 2, 60) : 0;
}

static void read_enemy(Level *level, pp_reader *reader)
{
    static const char *const kinds[] = {"drip", "cube", "cloud", "king", NULL};
    EnemyPlan enemy = {.kind = pp_read_choice(reader, kinds)};
    expect_word(reader, "speed");
    enemy.speed = pp_read_int(reader, 1, FLAME_SPEED - 1);
    expect_word(reader, "at");
    enemy.cell = pp_read_int(reader, 1, COLUMNS) - 1;
    enemy.cell += (pp_read_int(reader, 1, ROWS) - 1) * COLUMNS;
    if (level->enemy_count == MAX_ENEMIES)
        pp_reader_fail(reader, "a level has at most %d enemies", MAX_ENEMIES);
    else
        level->enemies[level->enemy_count++] = enemy;
}

static void place_thing(Level *level, pp_reader *reader, char letter, int cell)
{
    const char *bucket = strchr(bucket_letters, letter);
    if (letter == '@' && level->start == NO_CELL)
        level->start = cell;
    else if (letter == '@')
        pp_reader_fail(reader, "the map has a second flame (@)");
    else if (level->bucket_count == MAX_BUCKETS)
        pp_reader_fail(reader, "a level has at most %d buckets", MAX_BUCKETS);
    else
        level->buckets[level->bucket_count++] =
            (BucketPlan){.kind = (int32_t)(bucket - bucket_letters), .cell = cell};
}

static void read_row(Level *level, pp_reader *reader, int row)
{
    const char *letters = pp_read_word(reader, "a row of the map");
    const int known = (int)strspn(letters, ".X~_*bVpcl@");
    if (row >= ROWS)
        pp_reader_fail(reader, "the map has more than %d rows", ROWS);
    else if (letters[known])
        pp_reader_fail(reader, "column %d: expected one of . X ~ _ * @ b V p c l", known + 1);
    else if (known != COLUMNS)
        pp_reader_fail(reader, "expected %d tiles in the row, found %d", COLUMNS, known);

    for (int column = 0; column < COLUMNS && !reader->failed; column++) {
        const int cell = row * COLUMNS + column;
        const char *tile = strchr(tile_letters, letters[column]);
        if (tile) {
            level->tiles[cell] = (uint8_t)(tile - tile_letters);
            continue;
        }
        place_thing(level, reader, letters[column], cell);
        if (column > 0 && letters[column - 1] == '_' && letters[column + 1] == '_')
            level->tiles[cell] = TILE_ICE;
    }
}

static void check_enemy(const Level *level, pp_reader *reader, const EnemyPlan *enemy)
{
    const int column = enemy->cell % COLUMNS, row = enemy->cell / COLUMNS;
    const int tile = level->tiles[enemy->cell];
    const int tiles_away =
        pp_max(pp_abs(column - level->start % COLUMNS), pp_abs(row - level->start / COLUMNS));
    if (enemy->kind != ENEMY_CLOUD && (tile == TILE_WALL || tile == TILE_BRUSH))
        pp_reader_fail(reader, "the enemy at %d %d is inside a wall or brush", column + 1, row + 1);
    else if (tiles_away < SAFE_TILES)
        pp_reader_fail(reader, "the enemy at %d %d must start at least %d tiles from the flame",
                       column + 1, row + 1, SAFE_TILES);
}

static void check_whole(const Level *level, pp_reader *reader, int rows)
{
    if (rows != ROWS)
        pp_reader_fail(reader, "expected %d rows in the map, found %d", ROWS, rows);
    else if (level->start == NO_CELL)
        pp_reader_fail(reader, "the map has no flame (@)");
    else if (level->bucket_count == 0)
        pp_reader_fail(reader, "the map has no bucket (b, V, p, c or l)");
    for (int i = 0; i < level->enemy_count && !reader->failed; i++)
        check_enemy(level, reader, &level->enemies[i]);
}

bool level_read(Level *level, pp_reader *reader, pp_error *error)
{
    enum { NAME, HINT, SCENE, TIME, CAPACITY, WIND, ENEMY, ROW };
    static const char *const keys[] = {"name", "hint",  "scene", "time", "capacity",
                                       "wind", "enemy", "row",   NULL};
    static const char *const scenes[] = {"woods", "castle", "glacier", NULL};
    Level draft = {.seconds = 60, .capacity = 600, .start = NO_CELL};
    int rows = 0;
    while (pp_read_line(reader)) {
        switch (pp_read_key(reader, keys)) {
        case NAME: read_text(reader, draft.name, sizeof draft.name, "a name"); break;
        case HINT: read_text(reader, draft.hint, sizeof draft.hint, "a hint"); break;
        case SCENE: draft.scene = pp_read_choice(reader, scenes); break;
        case TIME: draft.seconds = pp_read_int(reader, 1, 600); break;
        case CAPACITY: draft.capacity = pp_read_int(reader, 10, 10000); break;
        case WIND: read_wind(&draft, reader); break;
        case ENEMY: read_enemy(&draft, reader); break;
        case ROW: read_row(&draft, reader, rows++); break;
        default: break;
        }
    }
    if (!reader->failed)
        check_whole(&draft, reader, rows);
    if (!pp_reader_finish(reader, error))
        return false;
    *level = draft;
    return true;
}
