/* A compiler and its flags: what turns a game's folder into a file for one kind of machine. */
#ifndef BUILD_TOOLCHAIN_H
#define BUILD_TOOLCHAIN_H

#include "program.h"

/* Each buffer holds words. Commands run in the game's folder. */
typedef struct toolchain {
    buffer compiler;      /* the program and the flags of every command */
    buffer compile_flags; /* for each source */
    buffer link_flags;    /* after the objects, so libraries too */
} toolchain;

/* Adds the flags that a game is compiled with for any machine. Fails if the compiler cannot be
 * started, with the command that installs these Debian packages. */
bool toolchain_add_game_flags(toolchain *t, const char *packages, pp_error *error);

typedef enum build_haste { BUILD_TO_KEEP, BUILD_SOONEST } build_haste;

/* Fills in an empty one for a .so on this machine, with CC, CFLAGS and LDFLAGS. Free it even if
 * this fails. */
bool toolchain_for_plugin(toolchain *t, build_haste haste, pp_error *error);

void toolchain_free(toolchain *t);

#endif
