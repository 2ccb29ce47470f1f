#include "desktop.h"
#include "launcher.h"

#include <string.h>

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], WORKER_ARGUMENT) == 0)
        return worker_main(argv[2]);
    system_catch_interrupts();
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strcmp(argv[i], "--in-process") == 0)
            system_catch_crashes();
    return launcher_main(argc, argv);
}
