#include "film.h"

#include <protoplay/format.h>

bool film_take(film **f, session *s)
{
    (void)f, (void)s;
    return true;
}

bool film_save(film *f, const char *path, pp_error *error)
{
    (void)f;
    return pp_fail(error, "%s: only the protoplay program writes GIFs", path);
}

void film_free(film *f) { (void)f; }
