/* The table as a player's program has it: the build has done the importing. */
#define IMPORTED_BY(function) .is_foreign = true
#define KNOWN_BY(function) .recognises = NULL
#include "import/table.h"
