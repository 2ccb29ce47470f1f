/* The probe's entry and system calls, and what C cannot be made to say. */
    .syntax unified
    .arm

    .macro function name
    .global \name
    .type \name, %function
\name:
    .endm

function _start
    ldr r0, [sp, #8]
    bl probe
    svc 0x900001

    .macro call name, number
function call_\name
    svc 0x900000 + \number
    bx lr
    .endm

    call read, 3
    call write, 4
    call open, 5
    call close, 6
    call execve, 11
    call chdir, 12
    call sync, 36
    call rename, 38
    call brk, 45
    call ioctl, 54
    call gettimeofday, 78
    call mmap, 90
    call fsync, 118
    call nanosleep, 162
    call exit_group, 248

function use_eabi
    mov r7, #20
    svc 0
    bx lr

function use_clz
    .word 0xE16F0F10 /* clz r0, r0 */
    bx lr

function use_blx
    .word 0xE12FFF3E /* blx lr */

function use_ldrd
    .word 0xE1CD00D0 /* ldrd r0, r1, [sp] */
    bx lr

function use_thumb
    add r0, pc, #1
    bx r0
    .thumb
    nop
    bx lr
    .arm

function load_misaligned_word
    ldr r0, [sp, #2]
    bx lr

function load_misaligned_half
    ldrh r0, [sp, #1]
    bx lr

function store_misaligned_word
    str r0, [sp, #-7]
    bx lr

/* Each turn is four instructions, which read four bytes and write eight. */
function wait_by_counting
    nop
function count_down
    ldr r1, [sp]
    stmdb sp, {r1, r2}
    subs r0, r0, #1
    bne count_down
    bx lr
