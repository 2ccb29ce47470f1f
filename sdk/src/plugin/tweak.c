#include "current.h"

#include <protoplay/tweak.h>

int32_t pp_tweak(const char *name, int32_t value, int32_t low, int32_t high)
{
    return ppi_host ? ppi_host->tweak(ppi_host, name, value, low, high) : value;
}
