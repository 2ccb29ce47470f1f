/* The table of importers (base/importer.h). A new format is a row here and a folder beside this
 * file. Whoever includes it defines IMPORTED_BY, so that a player's program can know what each file
 * is without linking any importer. */
#include "import.h"

#define TAKES(...) .endings = ((const char *const[]){__VA_ARGS__, NULL})

const importer importers[] = {
    {TAKES(".png", ".bmp"), .form = FORM_IMAGE},
    {TAKES(".wav", ".ogg"), .form = FORM_RECORDING},
    {TAKES(".tilemap"), .form = FORM_TILE_MAP},
    {TAKES(".tmx"), .form = FORM_TILE_MAP, IMPORTED_BY(tiled_convert)},
    {TAKES(".cfg"), .form = FORM_SPRITE},
    {TAKES(".sound"), .form = FORM_SCORE},
    {TAKES(".particles"), .form = FORM_EFFECT},
    {TAKES(".paths"), .form = FORM_PATHS},
    {TAKES(".lsys"), .form = FORM_LSYSTEM},
    {TAKES(".mp3", ".flac", ".opus", ".m4a", ".aac", ".wma", ".aiff", ".aif", ".mid", ".xm",
           ".s3m"),
     .form = FORM_UNPLAYABLE},
    {TAKES(".it"), .form = FORM_UNPLAYABLE, .mark = "IMPM"},
    {TAKES(".mod"), .form = FORM_UNPLAYABLE, .mark = "M.K.", .mark_offset = 1080},
    {.form = FORM_OTHER},
};
