/* A game packed for Linux. It has no extensions, whose libraries its players may lack. */
#include "desktop/desktop.h"
#include "linked/linked.h"

const void *platform_extension(const char *name)
{
    (void)name;
    return NULL;
}

int main(int argc, char **argv) { return desktop_main(argc, argv, linked_main); }
