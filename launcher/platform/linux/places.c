#include "base/file_place.h"
#include "platform/os.h"

#include <protoplay/format.h>

#include <link.h>
#include <sys/stat.h>

static void set_path(file_place *place, const char *path)
{
    place->magic = FILE_PLACE_MAGIC;
    place->stamp = os_describe_file(path).stamp;
    pp_copy_text(place->path, sizeof place->path, path);
}

bool platform_place_file(const char *path, file_place *place)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size < FILE_PLACE_LEAST_LENGTH)
        return false;
    *place = (file_place){.length = (uint64_t)status.st_size};
    set_path(place, path);
    return true;
}

/* The place's offset comes in as an address. A plugin is loaded by a path that any process can
 * open, and the program is the same in a worker and its launcher. */
static int search_library(struct dl_phdr_info *library, size_t size, void *user)
{
    (void)size;
    file_place *place = user;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[i];
        const uint64_t inside = place->offset - (library->dlpi_addr + part->p_vaddr);
        if (part->p_type != PT_LOAD || (part->p_flags & PF_W) || inside >= part->p_filesz)
            continue;
        place->offset = part->p_offset + inside;
        set_path(place, library->dlpi_name[0] ? library->dlpi_name : "/proc/self/exe");
        return 1;
    }
    return 0;
}

bool platform_place_bytes(const pp_bytes *bytes, file_place *place)
{
    *place = (file_place){.offset = (uintptr_t)bytes->data, .length = bytes->length};
    return bytes->length >= FILE_PLACE_LEAST_LENGTH && dl_iterate_phdr(search_library, place);
}
