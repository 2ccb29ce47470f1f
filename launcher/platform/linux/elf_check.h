/* Looks at a file before dlopen does, which crashes on a truncated one and calls one for another
 * CPU missing. */
#ifndef LINUX_ELF_CHECK_H
#define LINUX_ELF_CHECK_H

#include <protoplay/base.h>

/* Whether the bytes are a whole shared library for this machine. The message names no file. */
bool elf_check(const void *bytes, size_t length, pp_error *error);

#endif
