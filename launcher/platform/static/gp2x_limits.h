/* Of the 23 MB or so that are free on a GP2X, the program keeps within 20: so much for its code,
 * data and heap, and so much for its stack. The linker refuses a program that would need more. */
#ifndef STATIC_GP2X_LIMITS_H
#define STATIC_GP2X_LIMITS_H

enum { PROGRAM_LIMIT = 37 << 19, STACK_LIMIT = 1 << 20 };

#endif
