/* Loops for the GP2X's CPU, where the compiler does not use multi-word loads and stores or
 * conditional instructions as well as it could. Not public. */
#ifndef PPI_SPANS_ARMV4_H
#define PPI_SPANS_ARMV4_H

#include "pixel.h"

#if defined(__ARM_ARCH_4T__) && !defined(__thumb__)
#define PPI_HAS_ARMV4 1

/* Copies one pixel or more between addresses that are at the same place in a word. Up to 16 take
 * no branch: the low bits of the count are shifted into the flags, two at a time. */
PPI_INLINE void ppi_copy_in_step_armv4(uint16_t *to, const uint16_t *from, int count)
{
    __asm__ volatile(".syntax unified\n"
                     "   tst %[to], #2\n"
                     "   ldrhne r4, [%[from]], #2\n"
                     "   strhne r4, [%[to]], #2\n"
                     "   subne %[count], %[count], #1\n"
                     "1: subs %[count], %[count], #16\n"
                     "   ldmhs %[from]!, {r4-r7}\n"
                     "   stmhs %[to]!, {r4-r7}\n"
                     "   ldmhs %[from]!, {r4-r7}\n"
                     "   stmhs %[to]!, {r4-r7}\n"
                     "   bhi 1b\n"
                     "   movs r4, %[count], lsl #29\n"
                     "   ldmcs %[from]!, {r4-r7}\n"
                     "   stmcs %[to]!, {r4-r7}\n"
                     "   ldmmi %[from]!, {r4-r5}\n"
                     "   stmmi %[to]!, {r4-r5}\n"
                     "   movs r4, %[count], lsl #31\n"
                     "   ldrcs r4, [%[from]], #4\n"
                     "   strcs r4, [%[to]], #4\n"
                     "   ldrhmi r4, [%[from]]\n"
                     "   strhmi r4, [%[to]]\n"
                     : [to] "+r"(to), [from] "+r"(from), [count] "+r"(count)
                     :
                     : "r4", "r5", "r6", "r7", "cc", "memory");
}

/* These take whole batches of 32 words, at least one. Eight words are a line of the cache. */
PPI_INLINE void ppi_copy_batches_armv4(ppi_pair *to, const ppi_pair *from, int batches)
{
    __asm__ volatile("1: .rept 4\n"
                     "   ldmia %[from]!, {r3-r10}\n"
                     "   stmia %[to]!, {r3-r10}\n"
                     "   .endr\n"
                     "   subs %[batches], %[batches], #1\n"
                     "   bne 1b\n"
                     : [to] "+r"(to), [from] "+r"(from), [batches] "+r"(batches)
                     :
                     : "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "cc", "memory");
}

PPI_INLINE void ppi_fill_batches_armv4(ppi_pair *to, int batches, uint32_t word)
{
    __asm__ volatile("   .irp copy, r4, r5, r6, r7\n"
                     "   mov \\copy, %[word]\n"
                     "   .endr\n"
                     "1: .rept 8\n"
                     "   stmia %[to]!, {r4-r7}\n"
                     "   .endr\n"
                     "   subs %[batches], %[batches], #1\n"
                     "   bne 1b\n"
                     : [to] "+r"(to), [batches] "+r"(batches)
                     : [word] "r"(word)
                     : "r4", "r5", "r6", "r7", "cc", "memory");
}

#else
#define PPI_HAS_ARMV4 0
#endif

#endif
