#include "debug_dwarf.h"

#include "platform/linux/linux.h"

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LIMIT_SECONDS = 5 };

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

/* If it goes wrong, then quietly, and not through a handler of the launcher's. */
static void confine_child(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM};
    for (int i = 0; i < PP_COUNT(signals); i++)
        signal(signals[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    alarm(LIMIT_SECONDS);
}

void debug_ask(const char *path, debug_reader *reader, const void *question, void *answer,
               size_t size)
{
    int ends[2];
    memset(answer, 0, size);
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return;
    const pid_t child = fork();
    if (child == 0) {
        confine_child();
        Dwarf *dwarf = dwarf_begin(open(path, O_RDONLY), DWARF_C_READ);
        if (dwarf)
            reader(dwarf, question, answer);
        _exit(write(ends[1], answer, size) < 0);
    }
    if (child > 0)
        system_wait_for(child);
    if (read(ends[0], answer, size) != (ssize_t)size)
        memset(answer, 0, size);
    close(ends[0]);
    close(ends[1]);
}
