/* Readers of the game's files (docs/zombie-run.md). Each takes a started reader and opens no other
 * file: names are kept as written. On a mistake each returns false, and has changed nothing but to
 * add to `texts`; pp_reader_finish then gives the message. */
#ifndef ZOMBIE_FORMATS_H
#define ZOMBIE_FORMATS_H

#include "content.h"

enum { FORMAT_VERSION = 1 };

/* Returns 0 for the empty text, and if there is no room. */
Text texts_add(Texts *texts, const char *text);

/* The same, where no room is the reader's mistake. */
Text texts_keep(Texts *texts, pp_reader *reader, const char *text);

bool scene_read(Scene *scene, Texts *texts, pp_reader *reader);
bool level_read(Level *level, Texts *texts, pp_reader *reader);
bool zombie_kind_read(ZombieKind *kind, Texts *texts, pp_reader *reader);
bool decor_read(Decor *decor, Texts *texts, pp_reader *reader);
bool background_read(Background *background, Texts *texts, pp_reader *reader);
bool campaign_read(Campaign *campaign, Texts *texts, pp_reader *reader);

/* Whether the file opens with one of a level's keys. A scene opens with a path. */
bool reads_as_level(pp_reader *reader);

#endif
