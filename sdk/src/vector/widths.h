/* Which width of vector the inner loops use. Each loop is written once, on vector.h, and compiled
 * for every width that the target may have. All give the bits of the plain loops. Not public. */
#ifndef PPI_WIDTHS_H
#define PPI_WIDTHS_H

#include <stdbool.h>

/* Some loops divide floats, and need the exact result. */
#if !defined(__FAST_MATH__) &&                                                                     \
    (defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__))
#define PPI_HAS_VECTORS 1
#else
#define PPI_HAS_VECTORS 0
#endif

/* PPI_BY_WIDTH(name, bytes) points to name_16, name_32 or name_64. */
#if PPI_HAS_VECTORS && defined(__x86_64__)
#define PPI_HAS_WIDE_VECTORS 1
#define PPI_BY_WIDTH(name, bytes)                                                                  \
    ((bytes) > 32 ? &name##_64 : (bytes) > 16 ? &name##_32 : &name##_16)
#else
#define PPI_HAS_WIDE_VECTORS 0
#define PPI_BY_WIDTH(name, bytes) (&name##_16)
#endif

enum { PPI_WIDEST = 64 };

/* For tests and benchmarks: uses the widest vectors that the processor has up to so many bytes,
 * and returns their width. 0 is the plain loops. */
int ppi_limit_vectors(int bytes);

/* A cache of that answer; -1 until the processor has been asked. */
extern int ppi_chosen_width;

static inline int ppi_vector_bytes(void)
{
    if (!PPI_HAS_VECTORS)
        return 0;
    return __builtin_expect(ppi_chosen_width < 0, 0) ? ppi_limit_vectors(PPI_WIDEST)
                                                     : ppi_chosen_width;
}

#endif
