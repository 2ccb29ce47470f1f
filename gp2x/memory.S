/* memcpy and memset, eight words at a time. Newlib's move one, and take five times as long. */
    .syntax unified
    .arm

    .section .text.memcpy, "ax", %progbits
    .global memcpy
    .type memcpy, %function
memcpy:
    mov ip, r0
    orr r3, r0, r1
    tst r3, #3
    bne .Lcopy_bytes
    cmp r2, #64
    blo .Lcopy_words
    push {r4-r10}
    sub r2, r2, #32
1:  ldmia r1!, {r3-r10}
    stmia ip!, {r3-r10}
    subs r2, r2, #32
    bhs 1b
    add r2, r2, #32
    pop {r4-r10}
.Lcopy_words:
    subs r2, r2, #4
    ldrhs r3, [r1], #4
    strhs r3, [ip], #4
    bhs .Lcopy_words
    add r2, r2, #4
.Lcopy_bytes:
    subs r2, r2, #1
    ldrbhs r3, [r1], #1
    strbhs r3, [ip], #1
    bhs .Lcopy_bytes
    bx lr
    .size memcpy, . - memcpy

    .section .text.memset, "ax", %progbits
    .global memset
    .type memset, %function
memset:
    mov ip, r0
    cmp r2, #8
    blo .Lset_bytes
1:  tst ip, #3
    strbne r1, [ip], #1
    subne r2, r2, #1
    bne 1b
    and r1, r1, #255
    orr r1, r1, r1, lsl #8
    orr r1, r1, r1, lsl #16
    cmp r2, #64
    blo .Lset_words
    push {r4-r9}
    .irp copy, r3, r4, r5, r6, r7, r8, r9
    mov \copy, r1
    .endr
    sub r2, r2, #32
2:  stmia ip!, {r1, r3-r9}
    subs r2, r2, #32
    bhs 2b
    add r2, r2, #32
    pop {r4-r9}
.Lset_words:
    subs r2, r2, #4
    strhs r1, [ip], #4
    bhs .Lset_words
    add r2, r2, #4
.Lset_bytes:
    subs r2, r2, #1
    strbhs r1, [ip], #1
    bhs .Lset_bytes
    bx lr
    .size memset, . - memset
