/* The table as the desktop has it. */
#define IMPORTED_BY(function) .is_foreign = true, .import = (function)
#define KNOWN_BY(function) .recognises = (function)
#include "table.h"
