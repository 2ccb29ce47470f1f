/* The program's entry, and the calls of kernel.h. In the old ABI a call's number is part of its
 * instruction, so each needs one of its own. */
    .syntax unified
    .arm

    .macro function name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
\name:
    .endm

function _start
    mov fp, #0
    mov lr, #0
    ldr r0, [sp]
    add r1, sp, #4
    bic sp, sp, #7
    bl start_program
    .size _start, . - _start

    .macro call name, number
function kernel_\name
    svc 0x900000 + \number
    bx lr
    .size kernel_\name, . - kernel_\name
    .endm

    call exit, 1
    call read, 3
    call write, 4
    call open, 5
    call close, 6
    call unlink, 10
    call execve, 11
    call chdir, 12
    call lseek, 19
    call getpid, 20
    call access, 33
    call sync, 36
    call rename, 38
    call mkdir, 39
    call rmdir, 40
    call brk, 45
    call ioctl, 54
    call setrlimit, 75
    call gettimeofday, 78
    call mmap, 90 /* old_mmap */
    call munmap, 91
    call stat, 106
    call fstat, 108
    call fsync, 118
    call getdents, 141
    call nanosleep, 162
    call sigaction, 174 /* rt_sigaction */
    call sigaltstack, 186
    call getrlimit, 191 /* ugetrlimit */
