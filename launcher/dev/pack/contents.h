/* What goes into a pack: trying it first, and listing it afterwards. `folder` is the game's, as a
 * full path without links. */
#ifndef PACK_CONTENTS_H
#define PACK_CONTENTS_H

#include <protoplay/abi.h>

/* Loads every asset of a known kind, as the game would. Each that fails is named in the log. */
bool contents_check(const char *folder, pp_error *error);

/* Prints each asset with its size on standard error, and each file that a link brings in from
 * outside the folder with where it really is. */
void contents_list(const char *folder);

/* sprite_guess.c: a .cfg may describe a sprite, or be in a format of the game's own.
 * `code` is the text of all the game's sources. Where that names the file in a call, the call
 * decides. Otherwise the file's lines do, and in doubt it is the game's own. */
bool sprite_guess(const char *name, const pp_bytes *bytes, const char *code);

#endif
