/* What a file in a data folder is, and how another program's file becomes one of our forms. The
 * rows are in import/table.h. A game gets the same form on every machine, under the source's name:
 * a desktop imports a loose file as it is read, and a build imports each file ahead of time. */
#ifndef BASE_IMPORTER_H
#define BASE_IMPORTER_H

#include "buffer.h"

#include <protoplay/abi.h>

typedef enum asset_form {
    FORM_OTHER,     /* the game's own */
    FORM_IMAGE,     /* for platform_decode_image */
    FORM_RECORDING, /* for platform_decode_sound */
    FORM_TILE_MAP,  /* this and the next five are texts of ours */
    FORM_SPRITE,
    FORM_SCORE,
    FORM_EFFECT,
    FORM_PATHS,
    FORM_LSYSTEM,
    FORM_UNPLAYABLE /* a kind of sound that has no importer */
} asset_form;

typedef enum import_machine { IMPORT_FOR_DESKTOP, IMPORT_FOR_WEB, IMPORT_FOR_GP2X } import_machine;

typedef struct import_source {
    const char *name; /* other files are named from the same place as this is */
    pp_bytes bytes;   /* which need last only until the first fetch */
    bool is_confined; /* that place is a data folder, and no file may lie outside it */
    /* The only way to another file, such as a tileset, so that each is watched too. The bytes need
     * last only until the next call. */
    bool (*fetch)(void *user, const char *name, pp_bytes *bytes, pp_error *error);
    void *user;
    import_machine machine;
} import_source;

typedef struct importer {
    const char *const *endings; /* in small letters, and then NULL */
    asset_form form;
    /* Where an ending has other uses too: what a file of this kind has at that offset. */
    const char *mark;
    size_t mark_offset;

    bool is_foreign; /* it is not in that form until it is imported */
    /* Appends the form to `out`, and passes on unchanged what a build has imported already. The
     * message names the file. It is NULL in a player's program, which has no importers. */
    bool (*import)(const import_source *source, buffer *out, pp_error *error);
} importer;

/* The link chooses import/importers.c or platform/static/importers.c. */
extern const importer importers[];

/* Never NULL: the last row takes all that is left, as FORM_OTHER. */
const importer *importer_for(const char *name);

#endif
