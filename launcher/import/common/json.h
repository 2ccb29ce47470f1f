/* JSON for the importers, with Jansson, whose objects keep their keys in the file's order. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include <protoplay/abi.h>

#include <jansson.h>

enum { JSON_MAX_MB = 32, JSON_MAX_VALUES = 4000000, JSON_MAX_CONTAINERS = 1000000 };
enum { JSON_MAX_DEPTH = 100 };

/* Parses a file in any encoding that our own files may have. The result is for json_decref; it is
 * NULL on failure, and the message then names the file and the line. */
json_t *json_read(const char *name, const pp_bytes *file, pp_error *error);

/* Whether a file starts as a JSON object and has this key: in that object for a `depth` of 1, in
 * an object or list directly inside it for 2, and so on, or anywhere for 0. It parses nothing, so
 * it is quick and works on a damaged file. It is for a row's KNOWN_BY. */
bool json_file_has_key(const pp_bytes *file, int depth, const char *key);

#endif
