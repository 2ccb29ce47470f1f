/* Screenshots, and GIFs of the last ten seconds. */
#ifndef WORKBENCH_CAPTURE_H
#define WORKBENCH_CAPTURE_H

#include "screens/play.h"

enum { FILM_TICKS = 10 * PP_TICKS_PER_SECOND };

/* film.c: the three of film_tools, and one that encodes frames for about so many microseconds and
 * returns whether any are left. */
bool film_take(film **f, session *s);
bool film_save(film *f, const char *path, pp_error *error);
void film_free(film *f);
bool film_develop(film *f, uint64_t time);

void capture_screenshot(const bench *b);

/* The last ten seconds, played again in a spare session; or NULL. */
film *capture_past(const bench *b);

/* The GIF is encoded a little in each poll, while the game goes on. */
void capture_start_gif(bench *b);
void capture_poll(bench *b, uint64_t *wake);
void capture_finish_gif(bench *b);

#endif
