#include "platform/static/linked.h"
#include "base/buffer.h"
#include "launcher.h"

#include <stdlib.h>
#include <string.h>

int linked_main(int argc, char **argv)
{
    static char run[] = "run";
    const char *only = linked_only_plugin();
    if (!only || (argc > 1 && (argv[1][0] != '-' || strcmp(argv[1], "--version") == 0)))
        return launcher_main(argc, argv);
    char **words = must_alloc(((size_t)argc + 3) * sizeof *words);
    memcpy(words + 2, argv, (size_t)argc * sizeof *words);
    words[0] = argv[0];
    words[1] = run;
    words[2] = (char *)only;
    const int status = launcher_main(argc + 2, words);
    free(words);
    return status;
}
