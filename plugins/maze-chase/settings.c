#include "settings.h"

#include <string.h>

static void expect(pp_reader *reader, const char *word)
{
    pp_read_choice(reader, (const char *const[]){word, NULL});
}

static void keep_text(pp_reader *reader, char *buffer, size_t capacity, const char *text)
{
    if (!pp_copy_text(buffer, capacity, text))
        pp_reader_fail(reader, "\"%s\" is longer than %d bytes", text, (int)capacity - 1);
}

static void read_maze(MazeSettings *maze, pp_reader *reader)
{
    keep_text(reader, maze->file, sizeof maze->file, pp_read_word(reader, "a .paths file"));
    for (char *c = maze->file; (c = strchr(c, '\\'));)
        *c = '/';
    keep_text(reader, maze->title, sizeof maze->title, pp_read_word(reader, "a title"));
    expect(reader, "look");
    const char *look = pp_read_word(reader, "a look's name");
    keep_text(reader, maze->walls, sizeof maze->walls, pp_format("looks/%s.cfg", look));
    keep_text(reader, maze->props, sizeof maze->props, pp_format("looks/%s-props.cfg", look));
    maze->ragged = pp_accept_word(reader, "ragged");
}

static pp_fixed read_speed(pp_reader *reader, const char *name)
{
    expect(reader, name);
    return PP_FIX(pp_read_int(reader, 10, MAX_SPEED)) / PP_TICKS_PER_SECOND;
}

static int32_t read_ticks(pp_reader *reader, const char *name)
{
    expect(reader, name);
    return pp_mul(PP_TICKS_PER_SECOND, pp_read_fixed(reader, PP_HALF, PP_FIX(600)));
}

static void read_level(Level *level, pp_reader *reader)
{
    level->mouse_speed = read_speed(reader, "mouse");
    level->ghost_speed = read_speed(reader, "ghosts");
    level->scared_speed = read_speed(reader, "scared");
    level->lantern_ticks = read_ticks(reader, "lantern");
    level->scatter_ticks = read_ticks(reader, "scatter");
    level->chase_ticks = read_ticks(reader, "chase");
    level->wake_ticks = read_ticks(reader, "wake");
}

bool settings_read(Settings *settings, pp_reader *reader, pp_error *error)
{
    enum { MAZE, LEVEL };
    static const char *const keys[] = {"maze", "level", NULL};
    Settings copy = {0};
    while (pp_read_line(reader)) {
        const int key = pp_read_key(reader, keys);
        if (key == MAZE && copy.maze_count == MAX_MAZES)
            pp_reader_fail(reader, "there is room for only %d mazes", MAX_MAZES);
        else if (key == MAZE)
            read_maze(&copy.mazes[copy.maze_count++], reader);
        else if (key == LEVEL && copy.level_count == MAX_LEVELS)
            pp_reader_fail(reader, "there is room for only %d levels", MAX_LEVELS);
        else if (key == LEVEL)
            read_level(&copy.levels[copy.level_count++], reader);
    }
    if (copy.maze_count == 0 || copy.level_count == 0)
        pp_reader_fail(reader, "expected at least one maze line and one level line");
    if (!pp_reader_finish(reader, error))
        return false;
    *settings = copy;
    return true;
}

const Level *settings_level(const Settings *settings, int level)
{
    return &settings->levels[pp_min(level, settings->level_count) - 1];
}

int settings_maze_index(const Settings *settings, int level)
{
    return (level - 1) % settings->maze_count;
}
