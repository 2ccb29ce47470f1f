/* Names from the symbol table. It does not say whose they are, so they are of use only beside the
 * SDK's debug information: what that does not describe is the plugin's. */
#include "debug_dwarf.h"

#include <protoplay/format.h>

#include <gelf.h>
#include <string.h>

static bool describes_sdk(Dwarf *dwarf)
{
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;)
        if (debug_unit_is_sdk(&unit))
            return true;
    return false;
}

static Elf_Scn *find_table(Elf *elf, GElf_Shdr *head)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, head) && head->sh_type == SHT_SYMTAB)
            return section;
    return NULL;
}

bool debug_next_symbol(Dwarf *dwarf, int type, debug_symbol *symbol)
{
    Elf *elf = dwarf_getelf(dwarf);
    GElf_Shdr head;
    GElf_Sym entry;
    Elf_Scn *table = find_table(elf, &head);
    if (!table || (symbol->index == 0 && !describes_sdk(dwarf)))
        return false;
    while (gelf_getsym(elf_getdata(table, NULL), ++symbol->index, &entry)) {
        const char *name = elf_strptr(elf, head.sh_link, entry.st_name);
        if (GELF_ST_TYPE(entry.st_info) != type || !name || name[0] == '_' ||
            debug_name_is_sdk(name))
            continue;
        pp_copy_text(symbol->name, sizeof symbol->name, name);
        /* GCC numbers a function's statics and its copies of a function: "frame.1". */
        char *dot = strchr(symbol->name, '.');
        if (dot && (type == STT_FUNC || (dot[1] >= '0' && dot[1] <= '9')))
            *dot = '\0';
        symbol->address = entry.st_value;
        symbol->size = entry.st_size;
        return true;
    }
    return false;
}
