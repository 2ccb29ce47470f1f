/* A game packed for Linux. It has no extensions, whose libraries its players may lack. */
#include "platform/os.h"
#include "platform/static/linked.h"
#include "programs/launcher.h"

const void *platform_extension(const char *name)
{
    (void)name;
    return NULL;
}

int main(int argc, char **argv) { return os_main(argc, argv, linked_main); }
