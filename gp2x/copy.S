/* copy_frame(to, from), declared in device.h. The frame buffers are neither cached nor buffered, so
 * every store waits for the RAM: eight words go in each, a cache line of the source. */
    .syntax unified
    .arm
    .section .text.copy_frame, "ax", %progbits
    .global copy_frame
    .type copy_frame, %function
copy_frame:
    push {r4-r10}
    mov r2, #240
1:  .rept 320 * 2 / 32
    ldmia r1!, {r3-r10}
    stmia r0!, {r3-r10}
    .endr
    subs r2, r2, #1
    bne 1b
    pop {r4-r10}
    bx lr
    .size copy_frame, . - copy_frame
