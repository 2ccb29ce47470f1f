/* The drawing loops for AVX2. */
#include "loops.h"

#if PPI_HAS_WIDE_VECTORS
#define PPI_WIDTH 32
#include "vector_loops.h"
#endif
