/* Makes one program of the launcher and some games, for a target.
 *
 * The launcher and the SDK are compiled from their sources on first use, so that installing
 * Protoplay needs no cross compiler. Their objects stay in $XDG_CACHE_HOME/protoplay. */
#ifndef PACK_LINKER_H
#define PACK_LINKER_H

#include "target.h"

typedef struct linked_game {
    char id[PATH_SIZE];
    char sources[PATH_SIZE], data[PATH_SIZE]; /* folders */
    char preview[PATH_SIZE];                  /* a PNG for the menu, or "" */
} linked_game;

/* Writes where the program is to `path`. `root` is that of Protoplay's sources, and all that is
 * made goes under `work`; these and the games' are full paths. The compilers' messages go to
 * standard error. */
bool linker_make(const target *t, const char *root, const char *work, const linked_game *games,
                 int count, char path[PATH_SIZE], pp_error *error);

#endif
