/* The last ten seconds of a run, for a GIF. A program without the workbench cannot write one. */
#ifndef LAUNCHER_FILM_H
#define LAUNCHER_FILM_H

#include "session.h"

enum { FILM_TICKS = 10 * PP_TICKS_PER_SECOND };

typedef struct film film;

/* After each tick: draws and keeps a frame, if one is due. It makes the film if *f is NULL.
 * Returns false if the plugin has crashed. */
bool film_take(film **f, session *s);

/* Encodes frames for about so many microseconds. Returns whether any are left. */
bool film_develop(film *f, uint64_t time);

/* Encodes what is left and writes it. For both of these `f` may be NULL. */
bool film_save(film *f, const char *path, pp_error *error);
void film_free(film *f);

#endif
