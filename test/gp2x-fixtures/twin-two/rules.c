#include "rules.h"

const int stride = 20;

int step(int from) { return from + stride; }
int path_join(void) { return -stride; }
