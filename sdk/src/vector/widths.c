#include "widths.h"

int ppi_chosen_width = -1;

static int widest(void)
{
#if PPI_HAS_WIDE_VECTORS
    /* These also ask whether the system saves the wide registers. VBMI2 is not used: it leaves out
     * the first processors with AVX-512, which slow their clocks for it. */
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vbmi2"))
        return 64;
    if (__builtin_cpu_supports("avx2"))
        return 32;
#endif
    return PPI_HAS_VECTORS ? 16 : 0;
}

int ppi_limit_vectors(int bytes)
{
    int width = widest();
    while (width > bytes && width > 0)
        width = width > 16 ? width / 2 : 0;
    return ppi_chosen_width = width;
}
