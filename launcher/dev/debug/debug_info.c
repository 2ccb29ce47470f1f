#include "debug_dwarf.h"

#include "platform/linux/linux.h"

#include <protoplay/format.h>

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LIMIT_SECONDS = 5 };

typedef struct {
    uint64_t layout;
    source_place place;
    debug_text text;
} answer;

/* At most one is set. With none it asks for the layout. */
typedef struct {
    const call_trace *trace;
    const uint64_t *offset;
    const variables_change *change;
} question;

const char *debug_name(Dwarf_Die *entry)
{
    const char *name = dwarf_diename(entry);
    return name ? name : "";
}

uint64_t debug_number(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, attribute, &found), &number) == 0 ? number : 0;
}

bool debug_unit_is_sdk(Dwarf_Die *unit)
{
    static const char folder[] = "sdk/src/";
    return strncmp(debug_name(unit), folder, sizeof folder - 1) == 0;
}

/* The SDK's inline functions and PP_PLUGIN's are compiled with the plugin's own. */
bool debug_name_is_sdk(const char *name)
{
    return strncmp(name, "pp_", 3) == 0 || strncmp(name, "ppi_", 4) == 0;
}

static _Noreturn void answer_in_child(const char *path, question asked, int to_parent)
{
    /* If it goes wrong, then quietly, and not through a handler of the launcher's. */
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
    for (int i = 0; i < PP_COUNT(signals); i++)
        signal(signals[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    alarm(LIMIT_SECONDS);

    answer found = {0};
    Dwarf *dwarf = dwarf_begin(open(path, O_RDONLY), DWARF_C_READ);
    if (dwarf && asked.trace)
        debug_place(dwarf, asked.trace, &found.place);
    else if (dwarf && asked.offset)
        debug_field(dwarf, *asked.offset, &found.text);
    else if (dwarf && asked.change)
        debug_variables(dwarf, asked.change, &found.text);
    else if (dwarf)
        found.layout = debug_layout(dwarf);
    _exit(write(to_parent, &found, sizeof found) < 0);
}

/* All zero is no answer. */
static answer ask_child(const char *path, question asked)
{
    answer found = {0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return found;
    const pid_t child = fork();
    if (child == 0)
        answer_in_child(path, asked, ends[1]);
    if (child > 0)
        system_wait_for(child);
    if (read(ends[0], &found, sizeof found) != (ssize_t)sizeof found)
        found = (answer){0};
    close(ends[0]);
    close(ends[1]);
    return found;
}

uint64_t debug_info_state_layout(const char *path) { return ask_child(path, (question){0}).layout; }

debug_text debug_info_field_at(const char *path, uint64_t offset)
{
    return ask_child(path, (question){.offset = &offset}).text;
}

debug_text debug_info_changed_variables(const char *path, const variables_change *change)
{
    return ask_child(path, (question){.change = change}).text;
}

bool debug_info_find_place(const char *path, const call_trace *trace, source_place *place)
{
    *place = ask_child(path, (question){.trace = trace}).place;
    return place->function[0] != '\0';
}
