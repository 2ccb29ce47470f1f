/* Reads the program's ELF file as the kernel's loader would, and the symbols of its twin. */
#include "machine.h"

#include <protoplay/debug.h>

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_at(const buffer *file, size_t offset, void *bytes, size_t length)
{
    if (offset > file->length || length > file->length - offset)
        return false;
    memcpy(bytes, file->bytes + offset, length);
    return true;
}

static const char *read_elf(const char *path, buffer *file, Elf32_Ehdr *header)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return strerror(errno);
    char chunk[65536];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        buffer_add(file, chunk, length);
    fclose(stream);
    if (!read_at(file, 0, header, sizeof *header) ||
        memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_machine != EM_ARM ||
        header->e_type != ET_EXEC)
        return "not an ARM program";
    return header->e_flags & EF_ARM_APCS_26 ? "made for 26-bit ARM" : NULL;
}

static const char *add_segment(image *program, const Elf32_Phdr *part)
{
    if (part->p_offset % PAGE_BYTES != part->p_vaddr % PAGE_BYTES)
        return "a segment's offset and address lie differently in their pages";
    if (part->p_memsz > UPPER_SIZE || part->p_vaddr > UPPER_SIZE)
        return "a segment does not fit in memory";
    if (program->segment_count == PP_COUNT(program->segments) || part->p_filesz > part->p_memsz ||
        (uint64_t)part->p_offset + part->p_filesz > program->file.length)
        return "damaged";
    program->segments[program->segment_count++] = (segment){
        part->p_vaddr, part->p_offset, part->p_filesz, part->p_memsz, part->p_flags & PF_W};
    if (part->p_flags & PF_X) {
        program->code_start = part->p_vaddr;
        program->code_size = part->p_memsz & ~3u;
    }
    return NULL;
}

static const char *read_program(image *program, const char *path)
{
    Elf32_Ehdr header = {0};
    const char *why = read_elf(path, &program->file, &header);
    for (int i = 0; !why && i < header.e_phnum; i++) {
        Elf32_Phdr part;
        if (!read_at(&program->file, header.e_phoff + i * sizeof part, &part, sizeof part))
            why = "damaged";
        else if (part.p_type == PT_INTERP)
            why = "needs a dynamic linker";
        else if (part.p_type == PT_LOAD && part.p_memsz)
            why = add_segment(program, &part);
    }
    program->entry = header.e_entry;
    return why || program->code_size ? why : "has no code";
}

/* Of two names for one address the last counts, and that should be the ABI's own, __aeabi_*. */
static int compare_symbols(const void *first, const void *second)
{
    const symbol *a = first, *b = second;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (strncmp(a->name, "__aeabi_", 8) == 0) - (strncmp(b->name, "__aeabi_", 8) == 0);
}

static void add_symbols(image *program, const Elf32_Shdr *table, const Elf32_Shdr *names)
{
    const buffer *file = &program->symbol_file;
    buffer found = {0};
    Elf32_Sym entry;
    for (size_t at = 0;
         at < table->sh_size && read_at(file, table->sh_offset + at, &entry, sizeof entry);
         at += sizeof entry) {
        size_t name = (size_t)names->sh_offset + entry.st_name;
        if (ELF32_ST_TYPE(entry.st_info) == STT_FUNC && name < file->length &&
            entry.st_value - program->code_start < program->code_size)
            buffer_add(&found, &(symbol){entry.st_value & ~1u, file->bytes + name}, sizeof(symbol));
    }
    program->symbols = (symbol *)found.bytes;
    program->symbol_count = (int)(found.length / sizeof(symbol));
    if (program->symbols)
        qsort(program->symbols, program->symbol_count, sizeof(symbol), compare_symbols);
}

static const char *read_symbols(image *program, const char *path)
{
    Elf32_Ehdr header = {0};
    const buffer *file = &program->symbol_file;
    const char *why = read_elf(path, &program->symbol_file, &header);
    for (int i = 0; !why && i < header.e_shnum && !program->symbols; i++) {
        Elf32_Shdr table, names;
        if (read_at(file, header.e_shoff + i * sizeof table, &table, sizeof table) &&
            table.sh_type == SHT_SYMTAB &&
            read_at(file, header.e_shoff + table.sh_link * sizeof names, &names, sizeof names))
            add_symbols(program, &table, &names);
    }
    return why || program->symbols ? why : "has no symbols";
}

bool image_load(model *m)
{
    const char *path = m->setup.program, *why = read_program(&m->program, path);
    if (!why && m->setup.symbols) {
        path = m->setup.symbols;
        why = read_symbols(&m->program, path);
    }
    if (why)
        machine_fault(m, "%s: %s", path, why);
    return !why;
}

void image_free(image *program)
{
    buffer_free(&program->file);
    buffer_free(&program->symbol_file);
    pp_free(program->symbols);
}

const symbol *image_function_at(const image *program, uint32_t address)
{
    int low = 0, high = program->symbol_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (program->symbols[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    bool is_code = address - program->code_start < program->code_size;
    return low && is_code ? &program->symbols[low - 1] : NULL;
}
