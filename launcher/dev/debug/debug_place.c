/* From addresses to a function and a line, through inlined calls too. */
#include "debug_dwarf.h"

#include <protoplay/format.h>

#include <string.h>

enum { MAX_NESTING = 64 };

/* Lists the function at an address, then the one that was inlined there, and so on inwards. */
static int list_functions(Dwarf_Die *unit, uint64_t address, Dwarf_Die functions[MAX_NESTING])
{
    int count = 0;
    Dwarf_Die scope = *unit, child;
    for (int depth = 0; depth < MAX_NESTING; depth++) {
        bool found = false;
        FOR_EACH_CHILD (child, &scope) {
            found = dwarf_haspc(&child, address) > 0;
            if (found)
                break;
        }
        if (!found)
            break;
        scope = child;
        if (dwarf_tag(&scope) != DW_TAG_lexical_block)
            functions[count++] = scope;
    }
    return count;
}

static bool set_place(source_place *place, Dwarf_Die *unit, Dwarf_Die *function, const char *file,
                      int line)
{
    if (!file || line <= 0)
        return false;
    /* As the compiler was told it, without the folder that it ran in. */
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    if (folder && strncmp(file, folder, strlen(folder)) == 0 && file[strlen(folder)] == '/')
        file += strlen(folder) + 1;
    if (strncmp(file, "./", 2) == 0)
        file += 2;
    pp_copy_text(place->function, sizeof place->function, debug_name(function));
    const size_t length = strlen(file), room = sizeof place->file - 1;
    pp_copy_text(place->file, sizeof place->file, length > room ? file + length - room : file);
    place->line = line;
    return true;
}

static bool is_system_header(const char *file)
{
    return file && (strncmp(file, "/usr/include/", 13) == 0 || strncmp(file, "/usr/lib/", 9) == 0);
}

static bool place_in_unit(Dwarf_Die *unit, uint64_t address, source_place *place)
{
    Dwarf_Die functions[MAX_NESTING];
    Dwarf_Files *files;
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    int line;
    if (dwarf_lineno(row, &line) != 0 || dwarf_getsrcfiles(unit, &files, NULL) != 0)
        return false;
    const char *file = dwarf_linesrc(row, NULL, NULL);
    for (int i = list_functions(unit, address, functions) - 1; i >= 0; i--) {
        Dwarf_Die *function = &functions[i];
        /* Optimised code may belong to no line. */
        if (line == 0 && dwarf_decl_line(function, &line) == 0)
            file = dwarf_decl_file(function);
        if (!debug_name_is_sdk(debug_name(function)) && !is_system_header(file))
            return set_place(place, unit, function, file, line);
        file = dwarf_filesrc(files, debug_number(function, DW_AT_call_file), NULL, NULL);
        line = (int)debug_number(function, DW_AT_call_line);
    }
    return false;
}

static bool place_of(Dwarf *dwarf, uint64_t address, source_place *place)
{
    /* Not dwarf_addrdie, which needs an index that clang does not write. */
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;)
        if (dwarf_haspc(&unit, address) > 0)
            return !debug_unit_is_sdk(&unit) && place_in_unit(&unit, address, place);
    for (debug_symbol symbol = {0}; debug_next_symbol(dwarf, STT_FUNC, &symbol);)
        if (address - symbol.address < symbol.size) {
            pp_copy_text(place->function, sizeof place->function, symbol.name);
            return true;
        }
    return false;
}

static bool recurs(const call_trace *trace, uint32_t index)
{
    for (uint32_t i = index + 1; i < trace->depth; i++)
        if (trace->addresses[i] == trace->addresses[index])
            return true;
    return false;
}

static void find_place(Dwarf *dwarf, const void *question, void *place)
{
    const call_trace *trace = question;
    for (uint32_t i = 0; trace->overflowed && i < trace->depth; i++)
        if (recurs(trace, i) && place_of(dwarf, trace->addresses[i], place))
            return;
    for (uint32_t i = 0; i < trace->depth; i++)
        if (place_of(dwarf, trace->addresses[i], place))
            return;
}

bool debug_info_find_place(const char *path, const call_trace *trace, source_place *place)
{
    debug_ask(path, find_place, trace, place, sizeof *place);
    return place->function[0] != '\0';
}
