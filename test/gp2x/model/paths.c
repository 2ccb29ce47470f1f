/* The file system that the program sees: the card at /mnt/sd, and a few fixed names. No path ever
 * reaches the host. */
#include "machine.h"

#include <stdio.h>
#include <string.h>

#define MOUNT "/mnt/sd"

static card_file system_folder = {.is_folder = true}, system_file;

static const struct {
    const char *path;
    file_kind kind;
    bool is_f200_only;
} special_files[] = {
    {"/dev/null", FILE_NULL, false},
    {"/dev/mem", FILE_MEMORY, false},
    {"/dev/fb0", FILE_FB0, false},
    {"/dev/fb1", FILE_FB1, false},
    {"/dev/GPIO", FILE_GPIO, false},
    {"/dev/dsp", FILE_DSP, false},
    {"/dev/mixer", FILE_MIXER, false},
    {"/dev/touchscreen/wm97xx", FILE_TOUCH, true},
    {"/proc/cpu/alignment", FILE_ALIGNMENT, false},
    {"/etc/pointercal", FILE_CALIBRATION, true},
};

/* Makes it absolute, without "." and "..". The root is the empty string. */
int32_t path_from_memory(model *m, uint32_t address, char path[CARD_PATH_SIZE])
{
    char given[CARD_PATH_SIZE], *rest = NULL;
    if (!memory_read_string(&m->process, address, given, sizeof given))
        return -EFAULT;
    if (!given[0])
        return -ENOENT;
    snprintf(path, CARD_PATH_SIZE, "%s", given[0] == '/' ? "" : m->process.folder);
    for (const char *name = strtok_r(given, "/", &rest); name; name = strtok_r(NULL, "/", &rest)) {
        size_t length = strlen(path);
        if (length + strlen(name) + 2 > CARD_PATH_SIZE)
            return -ENAMETOOLONG;
        if (strcmp(name, "..") == 0)
            *(length ? strrchr(path, '/') : path) = '\0';
        else if (strcmp(name, ".") != 0)
            snprintf(path + length, CARD_PATH_SIZE - length, "/%s", name);
    }
    return 0;
}

/* The part after the mount point, or NULL. */
static const char *on_card(const char *path)
{
    size_t length = strlen(MOUNT);
    if (strncmp(path, MOUNT, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

static int32_t look_up(const model *m, const char *path, open_file *file)
{
    *file = (open_file){.kind = FILE_CARD};
    for (int i = 0; i < PP_COUNT(special_files); i++) {
        if (strcmp(path, special_files[i].path) == 0) {
            file->kind = special_files[i].kind;
            return special_files[i].is_f200_only && !m->setup.is_f200 ? -ENOENT : 0;
        }
    }
    bool is_gp2x = !m->setup.not_a_gp2x;
    if (on_card(path))
        file->on_card = card_find(m->setup.card, on_card(path));
    else if (!*path || strcmp(path, "/mnt") == 0 || (is_gp2x && strcmp(path, "/usr/gp2x") == 0))
        file->on_card = &system_folder;
    else if (is_gp2x && strcmp(path, "/usr/gp2x/gp2xmenu") == 0)
        file->on_card = &system_file;
    return file->on_card ? 0 : -ENOENT;
}

static int32_t find(model *m, uint32_t address, char path[CARD_PATH_SIZE], open_file *file)
{
    int32_t result = path_from_memory(m, address, path);
    return result ? result : look_up(m, path, file);
}

static int32_t prepare(model *m, const char *path, const open_file *file)
{
    if (file->kind >= FILE_MEMORY && m->setup.not_a_gp2x)
        machine_fault(m, "%s was opened on a machine that is not a GP2X", path);
    if (file->kind == FILE_DSP)
        return sound_open(m);
    if (!file->on_card || (file->flags & OPEN_ACCESS) == OPEN_READ)
        return 0;
    if (file->on_card->is_folder || !on_card(path))
        return on_card(path) ? -EISDIR : -EROFS;
    if (file->flags & OPEN_TRUNCATE)
        card_resize(m->setup.card, file->on_card, 0);
    return 0;
}

int32_t path_open(model *m, uint32_t address, uint32_t flags)
{
    char path[CARD_PATH_SIZE];
    open_file file;
    int32_t result = path_from_memory(m, address, path);
    if (result != 0)
        return result;
    if (flags & OPEN_CREATE && (flags & OPEN_EXCLUSIVE || look_up(m, path, &file) != 0))
        result = on_card(path) ? card_create(m->setup.card, on_card(path), false) : -EROFS;
    if (result == 0)
        result = look_up(m, path, &file);
    file.flags = flags;
    if (result == 0)
        result = prepare(m, path, &file);
    return result ? result : file_add(&m->process, &file);
}

int32_t path_stat(model *m, uint32_t address, uint32_t result, bool is_64)
{
    char path[CARD_PATH_SIZE];
    open_file file;
    int32_t error = find(m, address, path, &file);
    return error ? error : file_stat(m, &file, result, is_64);
}

int32_t path_access(model *m, uint32_t address)
{
    char path[CARD_PATH_SIZE];
    open_file file;
    return find(m, address, path, &file);
}

int32_t path_change_folder(model *m, uint32_t address)
{
    char path[CARD_PATH_SIZE];
    open_file file;
    int32_t result = find(m, address, path, &file);
    if (result != 0 || !file.on_card || !file.on_card->is_folder)
        return result ? result : -ENOTDIR;
    memcpy(m->process.folder, path, sizeof path);
    return 0;
}

int32_t path_make_folder(model *m, uint32_t address)
{
    char path[CARD_PATH_SIZE] = "";
    open_file file;
    int32_t result = find(m, address, path, &file);
    if (result != -ENOENT)
        return result ? result : -EEXIST;
    return on_card(path) ? card_create(m->setup.card, on_card(path), true) : -EROFS;
}

int32_t path_remove(model *m, uint32_t address, bool is_folder)
{
    char path[CARD_PATH_SIZE];
    int32_t result = path_from_memory(m, address, path);
    if (result != 0)
        return result;
    return on_card(path) ? card_remove(m->setup.card, on_card(path), is_folder) : -EROFS;
}

int32_t path_rename(model *m, uint32_t from, uint32_t to)
{
    char old_path[CARD_PATH_SIZE], new_path[CARD_PATH_SIZE];
    int32_t result = path_from_memory(m, from, old_path);
    if (result == 0)
        result = path_from_memory(m, to, new_path);
    if (result != 0)
        return result;
    if (!on_card(old_path) || !on_card(new_path))
        return -EROFS;
    return card_rename(m->setup.card, on_card(old_path), on_card(new_path));
}

int32_t path_read_link(model *m, uint32_t address, uint32_t result, uint32_t size)
{
    static const char program[] = MOUNT "/" MODEL_HOME "/protoplay.gpe";
    char path[CARD_PATH_SIZE];
    int32_t error = path_from_memory(m, address, path);
    if (error != 0 || strcmp(path, "/proc/self/exe") != 0)
        return error ? error : -EINVAL;
    uint32_t length = size < strlen(program) ? size : strlen(program);
    return give(m, result, program, length) == 0 ? (int32_t)length : -EFAULT;
}
