/* The particles' loops for SSE2, NEON and WebAssembly. */
#include "loops.h"

#if PPI_HAS_VECTORS
#define PPI_WIDTH 16
#include "vector_loops.h"
#endif
