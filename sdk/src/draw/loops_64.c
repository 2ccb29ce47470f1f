/* The drawing loops for AVX-512. */
#include "loops.h"

#if PPI_HAS_WIDE_VECTORS
#define PPI_WIDTH 64
#include "vector_loops.h"
#endif
