#include "linux.h"

#include <protoplay/format.h>

#include <link.h>
#include <string.h>

/* The linker's name for this program's own header. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start");

static const char *machine_name(unsigned machine)
{
    switch (machine) {
    case EM_386: return "32-bit x86";
    case EM_X86_64: return "x86-64";
    case EM_ARM: return "32-bit ARM";
    case EM_AARCH64: return "64-bit ARM";
    case EM_RISCV: return "RISC-V";
    default: return pp_format("machine %u", machine);
    }
}

static bool holds(size_t length, uint64_t offset, uint64_t size)
{
    return offset <= length && size <= length - offset;
}

static bool is_whole(const char *bytes, size_t length, const ElfW(Ehdr) * header)
{
    ElfW(Phdr) segment;
    if (!holds(length, header->e_phoff, (uint64_t)header->e_phnum * sizeof segment) ||
        !holds(length, header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize))
        return false;
    for (size_t i = 0; i < header->e_phnum; i++) {
        memcpy(&segment, bytes + header->e_phoff + i * sizeof segment, sizeof segment);
        if (!holds(length, segment.p_offset, segment.p_filesz))
            return false;
    }
    return true;
}

bool elf_check(const void *bytes, size_t length, pp_error *error)
{
    ElfW(Ehdr) header;
    if (length > 0 && memcmp(bytes, ELFMAG, length < SELFMAG ? length : SELFMAG) != 0)
        return pp_fail(error, "it is not a Protoplay plugin, nor any Linux shared library");
    if (length >= sizeof header) {
        memcpy(&header, bytes, sizeof header);
        if (header.e_machine != own_header.e_machine ||
            memcmp(&header.e_ident[EI_CLASS], &own_header.e_ident[EI_CLASS], 2) != 0)
            return pp_fail(error, "it was built for another CPU: %s, where this is %s",
                           machine_name(header.e_machine), machine_name(own_header.e_machine));
        if (header.e_type != ET_DYN)
            return pp_fail(error, "it is not a Protoplay plugin: it was linked without -shared");
        if (is_whole(bytes, length, &header))
            return true;
    }
    return pp_fail(error, "it is truncated: it ends after %zu bytes", length);
}
