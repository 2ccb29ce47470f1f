#include "avx2.h"

int ppi_avx2_answer;

static bool cpu_has_avx2(void)
{
#if PPI_HAS_AVX2
    /* This also asks whether the system saves the wide registers. */
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

void ppi_allow_avx2(bool allowed) { ppi_avx2_answer = allowed && cpu_has_avx2() ? 1 : -1; }
