#include "desktop.h"
#include "launcher.h"
#include "project/tools.h"

int main(int argc, char **argv)
{
    developer = &all_developer_tools;
    return desktop_main(argc, argv, launcher_main);
}
