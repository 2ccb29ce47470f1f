/* What every other header needs: standard types, compiler spellings and the error message. */
#ifndef PROTOPLAY_BASE_H
#define PROTOPLAY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define PP_BEGIN_C extern "C" {
#define PP_END_C }
#define PP_STATIC_ASSERT static_assert
#else
#define PP_BEGIN_C
#define PP_END_C
#define PP_STATIC_ASSERT _Static_assert
#endif
/* clang-format on */

/* Has the compiler check a printf format, argument number `text`, against those from `first`. */
#define PP_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* The number of elements in an array (not a pointer). */
#define PP_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#define PP_TICKS_PER_SECOND 60

/* Why something failed, as a sentence for a person. It names the file and line if there are any. */
typedef struct pp_error {
    char message[512];
} pp_error;

#endif
