/* The last ten seconds of a run, for --gif. Only a program with the developer's tools has this. */
#ifndef RUN_FILM_H
#define RUN_FILM_H

#include "session/session.h"

typedef struct film film;

typedef struct film_tools {
    /* After each tick: draws and keeps a frame, if one is due. It makes the film if *f is NULL.
     * Returns false if the plugin has crashed. */
    bool (*take)(film **f, session *s);

    /* Encodes what is left and writes it. For both of these `f` may be NULL. */
    bool (*save)(film *f, const char *path, pp_error *error);
    void (*free)(film *f);
} film_tools;

#endif
