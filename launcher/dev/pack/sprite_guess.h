/* A .cfg may describe a sprite, or be in a format of the game's own. This tells which. */
#ifndef PACK_SPRITE_GUESS_H
#define PACK_SPRITE_GUESS_H

#include "base/buffer.h"

#include <protoplay/abi.h>

/* `code` is the text of all the game's sources. Where that names the file in a call, the call
 * decides. Otherwise the file's lines do, and in doubt it is the game's own. */
bool sprite_guess(const char *name, const pp_bytes *bytes, const char *code);

#endif
