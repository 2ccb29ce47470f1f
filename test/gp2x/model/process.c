/* The program's start and end. */
#include "machine.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ARGUMENTS = 32 };

static uint32_t push_string(process *p, uint32_t *top, const char *text)
{
    *top -= strlen(text) + 1;
    memory_write(p, *top, text, strlen(text) + 1);
    return *top;
}

static void push_arguments(const model *m, process *p)
{
    uint32_t words[MAX_ARGUMENTS + 8] = {0}, top = STACK_TOP;
    int count = 0;
    words[++count] = push_string(p, &top, "./protoplay.gpe");
    for (const char *const *next = m->setup.arguments; next && *next && count < MAX_ARGUMENTS;
         next++)
        words[++count] = push_string(p, &top, *next);
    words[0] = count;
    words[count + 2] = push_string(p, &top, ENVIRONMENT);
    top = (top - sizeof words) & ~15u;
    memory_write(p, top, words, sizeof words);
    cpu_set(p, CPU_SP, top);
}

void process_start(model *m)
{
    process *p = &m->process;
    p->pc = m->program.entry;
    snprintf(p->folder, sizeof p->folder, "/mnt/sd/%s", MODEL_HOME);
    for (int i = 0; i < 3; i++)
        file_add(p, &(open_file){.kind = FILE_CONSOLE, .flags = OPEN_BOTH});
    cpu_open(m);
    memory_load(m);
    push_arguments(m, p);
    memory_check_use(m);
}

static void end_run(model *m)
{
    model_ending *ending = &m->ending;
    ending->has_ended = true;
    ending->display_restored = chip_is_restored(m);
    ending->card_synced = card_is_synced(m->setup.card);
    for (int i = 0; i < MAX_DESCRIPTORS; i++)
        ending->open_devices += m->process.files[i] && m->process.files[i]->kind >= FILE_MEMORY;
}

void process_end(model *m, int status)
{
    m->ending.status = status;
    end_run(m);
}

static bool passes_environment_on(const process *p, uint32_t list)
{
    char text[sizeof ENVIRONMENT];
    for (uint32_t string; memory_read(p, list, &string, 4) && string; list += 4)
        if (memory_read_string(p, string, text, sizeof text) && strcmp(text, ENVIRONMENT) == 0)
            return true;
    return false;
}

int32_t process_exec(model *m, uint32_t path_address, uint32_t environment)
{
    process *p = &m->process;
    char path[CARD_PATH_SIZE];
    int32_t result = path_from_memory(m, path_address, path);
    if (result != 0 || m->setup.not_a_gp2x || strcmp(path, "/usr/gp2x/gp2xmenu") != 0)
        return result ? result : -ENOENT;
    if (strcmp(p->folder, "/usr/gp2x") != 0)
        machine_fault(m, "gp2xmenu was started in %s, where it cannot find its files", p->folder);
    if (!passes_environment_on(p, environment))
        machine_fault(m, "gp2xmenu was started without the environment");
    if (p->blocked || p->stack_limit != STACK_SIZE)
        machine_fault(m, "gp2xmenu was started with signals blocked or a smaller stack");
    for (uint32_t descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++)
        if (p->close_on_exec >> descriptor & 1)
            file_close(m, descriptor);
    m->ending.menu_started = true;
    end_run(m);
    return 0;
}
