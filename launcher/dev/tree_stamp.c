#include "tree_stamp.h"

#include "base/files.h"
#include "base/hash.h"
#include "platform/os.h"

uint64_t tree_stamp(const char *folder, const buffer *names, uint64_t *newest)
{
    uint64_t stamp = hash_bytes(names->bytes, names->length), latest = 0;
    for (const char *name = NULL; (name = buffer_next_string(names, name));) {
        char path[PATH_SIZE];
        path_resolve(path, folder, name);
        os_file file = os_describe_file(path);
        /* Of a folder, all that counts is that it is there. */
        if (file.kind == OS_FOLDER)
            file = (os_file){.stamp = 1};
        const uint64_t marks[] = {stamp, file.stamp};
        stamp = hash_bytes(marks, sizeof marks);
        latest = file.changed > latest ? file.changed : latest;
    }
    if (newest)
        *newest = latest;
    return stamp;
}
