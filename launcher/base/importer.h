/* What a file in a data folder is, and how another program's file becomes one of our forms. The
 * rows are in import/table.h. A game gets the same form on every machine, under the source's name:
 * a desktop imports a loose file as it is read, and a build imports each file ahead of time. What
 * a build has embedded is never imported again.
 *
 * An importer may yield more than that one output. The others are its parts, and each is an asset
 * named "FILE#PART", as in "hero.aseprite#sprite". A file whose ending says nothing stays as it is,
 * being the game's own, and has the form of its contents as the part with no name: "hero.dat#". */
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
    FORM_FONT,   /* sdk/src/draw/font_file.h */
    FORM_REFUSED /* a kind that has no importer */
} asset_form;

typedef enum import_machine {
    IMPORT_FOR_DESKTOP, /* the launcher, which has the importers' libraries */
    IMPORT_FOR_PLAYER,  /* a packed game for a desktop, which has none */
    IMPORT_FOR_WEB,
    IMPORT_FOR_GP2X
} import_machine;

/* What a build embeds for a file that it could not import: this, and then the message. */
#define IMPORT_FAILURE_MARK "\x89PE1"

typedef struct import_part {
    struct import_part *next;
    asset_form form;
    buffer bytes;
    char name[];
} import_part;

typedef struct import_source {
    const char *name; /* other files are named from the same place as this is */
    pp_bytes bytes;
    bool is_confined; /* that place is a data folder, and no file may lie outside it */
    /* The only way to another file, such as a tileset, so that each is watched too. The bytes need
     * last only until the next call. */
    bool (*fetch)(void *user, const char *name, pp_bytes *bytes, pp_error *error);
    void *user;
    import_machine machine;
    /* The one output that is asked for, which is "" for the main one; or NULL in a build, which
     * wants them all. An importer may save work by it, or yield them all regardless. */
    const char *wanted;
    import_part **parts;
} import_source;

/* Bytes that a kind of file has at an offset. A '?' stands for any byte. */
typedef struct import_mark {
    size_t offset, length;
    const char *bytes;
} import_mark;

typedef struct importer {
    const char *what;           /* for messages: "a PNG image" */
    const char *const *endings; /* in small letters, and then NULL */
    asset_form form;            /* of the main output */
    const char *advice;         /* for FORM_REFUSED: "export it as PNG" */

    /* A file is of this kind, whatever it is called, if it has any of the marks. The last has no
     * bytes. Choose marks that no text of ours could start with. */
    const import_mark *marks;
    /* For a kind that has no mark, such as a dialect of JSON. It must be quick, and should know a
     * damaged file too. It is NULL in a player's program. */
    bool (*recognises)(const pp_bytes *file);
    bool shares_endings; /* other files end so too, and only the contents tell */

    /* For a kind that a game may also read as text: the file stays as it is, and the main output
     * is the part of this name. */
    const char *part;

    bool is_foreign; /* it is not in that form until it is imported */
    /* Appends the main output to `out`. The message names the file. It is NULL in a player's
     * program, which has no importers. */
    bool (*import)(const import_source *source, buffer *out, pp_error *error);
} importer;

/* The link chooses import/importers.c or platform/static/importers.c. */
extern const importer importers[];

/* The row for a name alone. Never NULL: the last row takes all that is left, as FORM_OTHER. */
const importer *importer_for(const char *name);

/* Whether any row has this name's ending. If none has, the file is the game's own. */
bool importer_knows_ending(const char *name);

/* The row for a file: by its contents, or else by its name. Never NULL. */
const importer *importer_of(const char *name, const pp_bytes *file);

/* Fails, saying what the file is and what to do, if its contents are of a kind that we do not take
 * or that cannot serve as `form`. A score serves as a recording. */
bool importer_check_use(const char *name, const pp_bytes *file, asset_form form, pp_error *error);

/* Fails with what a row of FORM_REFUSED has to say. */
bool importer_refuse(const importer *row, const char *name, pp_error *error);

/* Calls a row's importer. If `cache` names a folder, then the developer's program keeps the result
 * there, and uses it again until the file or one that it names has changed. */
bool importer_run(const importer *row, const import_source *source, const char *cache, buffer *out,
                  pp_error *error);

typedef struct import_tools {
    bool (*run_cached)(const importer *row, const import_source *source, const char *cache,
                       buffer *out, pp_error *error);
} import_tools;

/* ---- For importers ---- */

/* Whether a part, or the main output for "", is asked for. */
bool import_wants(const import_source *source, const char *part);

/* Adds a part, whose name has no '#', and returns its bytes to be filled. A build treats it by its
 * form as it would a file, so an image is decoded for a machine that needs that. */
buffer *import_add_part(const import_source *source, const char *name, asset_form form);

void import_free_parts(import_part **parts);

#endif
