#include "desktop.h"
#include "launcher.h"

int main(int argc, char **argv) { return desktop_main(argc, argv, launcher_main); }
