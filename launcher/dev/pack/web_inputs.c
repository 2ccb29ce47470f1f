#include "web_inputs.h"

#include "base/files.h"
#include "dev/build/builder.h"

#include <ctype.h>
#include <string.h>

/* A function of the SDK that reads input for its caller needs a row here. */
static const struct {
    const char *name, *inputs;
} uses[] = {
    {"PP_UP", "STICK"},
    {"PP_DOWN", "STICK"},
    {"PP_LEFT", "STICK"},
    {"PP_RIGHT", "STICK"},
    {"PP_LEFT_X", "STICK"},
    {"PP_LEFT_Y", "STICK"},
    {"pp_player_direction", "STICK"},
    {"PP_A", "A"},
    {"PP_B", "B"},
    {"PP_X", "X"},
    {"PP_Y", "Y"},
    {"PP_L", "L"},
    {"PP_R", "R"},
    {"PP_SELECT", "SELECT"},
    {"PP_MOUSE1", "POINTER"},
    {"PP_EVENT_WHEEL", "WHEEL"},
    {"pp_update_aim", "STICK A"},
    {"pp_update_menu", "STICK A B"},
    {"pp_update_dialogue", "A"},
    {"pp_ui_event", "STICK A B X Y L R WHEEL"},
};

static bool is_part_of_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

static bool has_name(const char *code, const char *name)
{
    for (const char *at = code; (at = strstr(at, name)); at++)
        if ((at == code || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(name)]))
            return true;
    return false;
}

static bool is_code(const char *name)
{
    static const char *const endings[] = {".c", ".h", ".inc", ".cc", ".cpp", ".cxx", ".hpp"};
    for (int i = 0; i < PP_COUNT(endings); i++)
        if (path_ends_with(name, endings[i]))
            return true;
    return false;
}

void web_inputs_find(const char *folder, buffer *words)
{
    buffer names = {0}, code = {0};
    bool is_used[PP_COUNT(uses)] = {0};
    char path[PATH_SIZE];
    builder_list_files(folder, &names, NULL);
    for (const char *name = NULL; (name = buffer_next_string(&names, name));) {
        if (!is_code(name) || !path_join(path, folder, name) ||
            platform_read_file(path, &code, NULL) != FILE_READ)
            continue;
        for (int i = 0; i < PP_COUNT(uses); i++)
            is_used[i] |= has_name(code.bytes, uses[i].name);
    }
    for (int i = 0; i < PP_COUNT(uses); i++)
        if (is_used[i])
            buffer_print(words, "%s ", uses[i].inputs);
    buffer_free(&names);
    buffer_free(&code);
}
