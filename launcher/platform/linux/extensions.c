/* The tables that a desktop offers to plugins by name. */
#include "import/codecs/codecs.h"
#include "platform/os.h"

#include <string.h>

static uint64_t file_stamp(const pp_host *host, const char *path)
{
    (void)host;
    const os_file file = os_describe_file(path);
    return file.kind == OS_PLAIN_FILE ? file.stamp : 0;
}

static uint64_t file_modified(const pp_host *host, const char *path)
{
    (void)host;
    return os_describe_file(path).written;
}

const void *platform_extension(const char *name)
{
    static const pp_stamps_table stamps = {sizeof stamps, file_stamp, file_modified};
    if (strcmp(name, PP_STAMPS_EXTENSION) == 0)
        return &stamps;
    return strcmp(name, PP_CODECS_EXTENSION) == 0 ? &desktop_codecs : NULL;
}
