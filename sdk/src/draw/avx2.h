/* Whether an inner loop may use AVX2. The SDK is built for any x86-64, so such a loop stands under
 * `#if PPI_HAS_AVX2`, is marked PPI_AVX2, and is called only if ppi_may_use_avx2(). It gives the
 * same bits as the plain loop. Not public. */
#ifndef PPI_AVX2_H
#define PPI_AVX2_H

#include <stdbool.h>

/* One loop divides floats, and needs the exact result. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__FAST_MATH__)
#define PPI_HAS_AVX2 1
#define PPI_AVX2 __attribute__((target("avx2")))
#define PPI_AVX2_INLINE static inline __attribute__((always_inline, target("avx2")))
#else
#define PPI_HAS_AVX2 0
#endif

/* For tests and for weighing assets: false chooses the plain loops, and true the best that the CPU
 * has. */
void ppi_allow_avx2(bool allowed);

/* A cache of the answer: 0 until the CPU has been asked, then 1 for yes or -1 for no. */
extern int ppi_avx2_answer;

static inline bool ppi_may_use_avx2(void)
{
    if (PPI_HAS_AVX2 && __builtin_expect(!ppi_avx2_answer, 0))
        ppi_allow_avx2(true);
    return PPI_HAS_AVX2 && ppi_avx2_answer > 0;
}

#endif
