#include "base/program.h"
#include "dev/tools.h"
#include "platform/os.h"
#include "programs/launcher.h"

int main(int argc, char **argv)
{
    developer = &all_developer_tools;
    return os_main(argc, argv, launcher_main);
}
