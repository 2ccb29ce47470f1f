/* Included before every file of the ARM build. This compiler makes int32_t a long; as an int, code
 * that prints one with %d or points an int * at one compiles as it does on the desktop. */
#ifndef GP2X_TYPES_H
#define GP2X_TYPES_H

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#undef __INT32_TYPE__
#undef __INT32_MAX__
#undef __INT32_C
#undef __UINT32_TYPE__
#undef __UINT32_MAX__
#undef __UINT32_C
#define __INT32_TYPE__ int
#define __INT32_MAX__ 0x7fffffff
#define __INT32_C(number) number
#define __UINT32_TYPE__ unsigned int
#define __UINT32_MAX__ 0xffffffffU
#define __UINT32_C(number) number##U

/* Without these newlib's <inttypes.h> lacks PRId64 where <stdint.h> is the compiler's own, and
 * has a PRIdMAX of 32 bits. */
#define __int64_t_defined 1
#define __int_least64_t_defined 1
#define __int_fast64_t_defined 1
#define __have_longlong64 1

/* And without this it lacks SCNd8, whose "hh" scanning.c provides. */
#define _WANT_IO_C99_FORMATS 1
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
