#include "desktop/debug_info.h"

uint64_t debug_info_state_layout(const char *path)
{
    (void)path;
    return DEBUG_INFO_NO_LAYOUT;
}

bool debug_info_find_place(const char *path, const call_trace *trace, source_place *place)
{
    (void)path, (void)trace, (void)place;
    return false;
}
