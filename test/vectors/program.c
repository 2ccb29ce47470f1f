/* Prints the sums with vectors of 16 bytes, on 64-bit ARM. */
#include "sums.h"

#include <stdio.h>

int main(void)
{
    for (int i = 0; i < SUMS; i++)
        printf("%u\n", (unsigned)sum_of(i, 16));
    return 0;
}
