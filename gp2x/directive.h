/* What the directives of printf and scanf have in common. The readers step past what they read. */
#ifndef GP2X_DIRECTIVE_H
#define GP2X_DIRECTIVE_H

#include <protoplay/base.h>

/* A long has 32 bits here, but the letter also makes a character wide and a float double. */
typedef enum argument_size {
    SIZE_8_BITS,
    SIZE_16_BITS,
    SIZE_32_BITS,
    SIZE_LONG,
    SIZE_64_BITS
} argument_size;

/* Returns 0 if there are no digits. */
int directive_read_number(const char **text);

/* Reads an argument's number, as in "2$". Returns 0 if there is none. */
int directive_read_place(const char **text);

argument_size directive_read_size(const char **text);

bool directive_is_one_of(char letter, const char *letters);

/* Stores a whole number in a variable of that size. */
void directive_store(void *variable, argument_size size, long long whole);

#endif
