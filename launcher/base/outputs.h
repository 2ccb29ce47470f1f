/* The one check on files that a user or a plugin names for writing: a run never replaces a file
 * that it has read, under any spelling or link, nor a file of another kind than it writes. */
#ifndef BASE_OUTPUTS_H
#define BASE_OUTPUTS_H

#include "buffer.h"

#include <protoplay/abi.h>

/* How a file was read decides whether a plugin may save it again, under the same ending. */
typedef enum input_use {
    INPUT_DOCUMENT = 'd', /* by pp_read_file, as an editor opens its document: it may */
    INPUT_ASSET = 'a',    /* it may if it is text, such as a level, but not a picture or a sound */
    INPUT_OF_RUN = 'r'    /* the replay, or a source of what is being built: never */
} input_use;

/* A list of inputs is a buffer of strings. Returns whether this one is new to it. */
bool inputs_add(buffer *inputs, input_use use, const char *path);

typedef enum output_kind { OUTPUT_PNG, OUTPUT_GIF, OUTPUT_ZIP, OUTPUT_REPLAY } output_kind;

/* For what the launcher writes. `inputs` may be NULL. The message names the file. */
bool output_may_replace(const buffer *inputs, const char *path, output_kind kind, pp_error *error);

/* For what a plugin writes; or with NULL for the bytes, removes. */
bool output_may_save(const buffer *inputs, const char *path, const pp_bytes *bytes,
                     pp_error *error);

#endif
