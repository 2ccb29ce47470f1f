/* The fingerprint of a state: its type is written out as text, and the text is hashed. */
#include "base/buffer.h"
#include "base/hash.h"
#include "debug_dwarf.h"

#include <inttypes.h>
#include <string.h>

/* A damaged file can have a type that contains itself. */
enum { MAX_NESTING = 64, MAX_DESCRIPTION = 16 << 20 };

static bool describe_type_of(buffer *text, Dwarf_Die *owner, int depth);

uint64_t debug_element_count(Dwarf_Die *range)
{
    return dwarf_hasattr(range, DW_AT_upper_bound) ? debug_number(range, DW_AT_upper_bound) + 1
                                                   : debug_number(range, DW_AT_count);
}

static bool describe_part(buffer *text, Dwarf_Die *part, int depth)
{
    switch (dwarf_tag(part)) {
    case DW_TAG_subrange_type:
        buffer_print(text, "[%" PRIu64 "]", debug_element_count(part));
        break;
    case DW_TAG_enumerator:
        buffer_print(text, "%s=%" PRIu32 ",", debug_name(part),
                     (uint32_t)debug_number(part, DW_AT_const_value));
        break;
    case DW_TAG_inheritance:
    case DW_TAG_member: {
        /* Compilers state a bit field's place in different ways; the widths before it settle it. */
        const uint64_t bits = debug_number(part, DW_AT_bit_size);
        buffer_print(text, "%s@%" PRIu64 ":%" PRIu64 " ", debug_name(part),
                     bits ? 0 : debug_number(part, DW_AT_data_member_location), bits);
        return describe_type_of(text, part, depth + 1);
    }
    default: break;
    }
    return true;
}

static bool describe_type_of(buffer *text, Dwarf_Die *owner, int depth)
{
    Dwarf_Attribute attribute;
    Dwarf_Die named, type, part;
    if (depth > MAX_NESTING || text->length > MAX_DESCRIPTION ||
        !dwarf_formref_die(dwarf_attr_integrate(owner, DW_AT_type, &attribute), &named) ||
        dwarf_peel_type(&named, &type) != 0)
        return false;
    /* Some flags leave only a struct's name here, which says nothing of its fields. */
    if (dwarf_hasattr(&type, DW_AT_declaration) || dwarf_hasattr(&type, DW_AT_signature))
        return false;
    const int tag = dwarf_tag(&type);
    buffer_print(text, "%d", tag);
    if (tag == DW_TAG_pointer_type)
        return true;
    buffer_print(text, "*%" PRIu64 "(", debug_number(&type, DW_AT_byte_size));
    /* An int32_t that becomes a pp_fixed has the same bits and another meaning. */
    if (tag == DW_TAG_base_type)
        buffer_print(text, "%" PRIu64 " %s", debug_number(&type, DW_AT_encoding),
                     dwarf_tag(&named) == DW_TAG_typedef ? debug_name(&named) : "");
    FOR_EACH_CHILD (part, &type) {
        if (!describe_part(text, &part, depth))
            return false;
    }
    buffer_print(text, ")");
    return tag != DW_TAG_array_type || describe_type_of(text, &type, depth + 1);
}

bool debug_find_state(Dwarf *dwarf, Dwarf_Die *state)
{
    Dwarf_Die unit, entry;
    for (Dwarf_CU *at = NULL; dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
        if (debug_unit_is_sdk(&unit))
            continue;
        FOR_EACH_CHILD (entry, &unit) {
            if (dwarf_tag(&entry) == DW_TAG_typedef &&
                strcmp(debug_name(&entry), "ppi_this_state") == 0) {
                *state = entry;
                return true;
            }
        }
    }
    return false;
}

static void find_layout(Dwarf *dwarf, const void *nothing, void *layout)
{
    (void)nothing;
    Dwarf_Die state;
    buffer text = {0};
    if (debug_find_state(dwarf, &state) && describe_type_of(&text, &state, 0))
        *(uint64_t *)layout = hash_bytes(text.bytes, text.length) | 1;
    buffer_free(&text);
}

uint64_t debug_info_state_layout(const char *path)
{
    uint64_t layout;
    debug_ask(path, find_layout, NULL, &layout, sizeof layout);
    return layout;
}
