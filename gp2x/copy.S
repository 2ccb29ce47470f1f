/* copy_rows(to, from, count), declared in device.h. The frame buffers are neither cached nor
 * buffered, so every store waits for the RAM: eight words go in each. */
    .syntax unified
    .arm
    .section .text.copy_rows, "ax", %progbits
    .global copy_rows
    .type copy_rows, %function
copy_rows:
    push {r4-r10}
1:  .rept 320 * 2 / 32
    ldmia r1!, {r3-r10}
    stmia r0!, {r3-r10}
    .endr
    subs r2, r2, #1
    bne 1b
    pop {r4-r10}
    bx lr
    .size copy_rows, . - copy_rows
