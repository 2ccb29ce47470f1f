/* The name under which a game's page keeps its files in the browser.
 *
 * A jam site serves all its games from one origin, and each upload from a new address. Ids and
 * titles clash and change. So the first pack makes a name, and it stays with the game's sources. */
#ifndef PACK_WEB_STORAGE_H
#define PACK_WEB_STORAGE_H

#include <protoplay/base.h>

enum { WEB_STORAGE_SIZE = 65 };

/* Reads it from web-storage.cfg in the game's folder. If there is no such file, writes one, with a
 * name made from the program at that path. */
bool web_storage_name(const char *folder, const char *program, char name[WEB_STORAGE_SIZE],
                      pp_error *error);

#endif
