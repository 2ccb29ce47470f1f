/* What objcopy's --keep-global-symbol does, which LLVM's cannot do for WebAssembly. */
#ifndef PACK_WASM_NAMES_H
#define PACK_WASM_NAMES_H

#include <protoplay/base.h>

/* Makes every function and variable that an object file defines local to it, but for `kept`.
 * Returns false if the bytes are no such file or do not define `kept`. */
bool wasm_keep_one_name(uint8_t *bytes, size_t length, const char *kept);

#endif
