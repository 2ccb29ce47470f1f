#include "capture.h"

#include "import/codecs/codecs.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>
#include <protoplay/image.h>

#include <stdlib.h>

enum { MAX_FRAMES = FILM_TICKS / 2, BUDGET = 192 << 20 /* bytes */ };

struct film {
    int interval, capacity;       /* ticks between frames, and frames in ten seconds */
    pp_canvas frames[MAX_FRAMES]; /* a ring */
    int64_t taken, encoded;
    pp_gif *gif;
    pp_error problem; /* "" while all is well */
};

/* Thirty frames a second, or fewer of a canvas so large that they would not fit. */
static film *create(const session *s)
{
    const int64_t size = (int64_t)host_canvas_pitch(&s->info, s->start.width) * s->start.height;
    film *f = must_alloc(sizeof *f);
    for (f->interval = 2; f->interval < PP_TICKS_PER_SECOND; f->interval++)
        if (PP_TICKS_PER_SECOND % f->interval == 0 && FILM_TICKS / f->interval * size <= BUDGET)
            break;
    f->capacity = FILM_TICKS / f->interval;
    return f;
}

bool film_take(film **f, session *s)
{
    if (*f && s->tick % (uint32_t)(*f)->interval != 1)
        return true;
    film *it = *f = *f ? *f : create(s);
    session_render(s);
    if (!session_wait(s))
        return false;
    /* A tool's window may change its size, but a GIF keeps its first. */
    const pp_canvas *shape = it->taken ? it->frames : &s->canvas;
    pp_canvas *frame = &it->frames[it->taken % it->capacity];
    if (!frame->pixels)
        *frame = pp_canvas_create(shape->format, shape->width, shape->height);
    if (!frame->pixels) {
        pp_fail(&it->problem, "there is not enough memory for its frames");
        return true;
    }
    pp_clear(frame, PP_RGB(0, 0, 0));
    pp_draw_canvas(frame, &s->canvas, 0, 0, NULL);
    it->encoded = ++it->taken > it->capacity ? it->taken - it->capacity : 0;
    return true;
}

bool film_develop(film *f, uint64_t time)
{
    const uint64_t until = platform_now() + time;
    if (!f->gif && !f->problem.message[0])
        f->gif = codecs_gif_start(f->frames->width, f->frames->height,
                                  PP_TICKS_PER_SECOND / f->interval, 0, &f->problem);
    while (!f->problem.message[0] && f->encoded < f->taken) {
        const pp_pixels pixels = pp_canvas_pixels(&f->frames[f->encoded++ % f->capacity]);
        codecs_gif_add(f->gif, &pixels, &f->problem);
        if (platform_now() >= until)
            break;
    }
    return !f->problem.message[0] && f->encoded < f->taken;
}

static void *allocate(uint32_t size) { return malloc(size); }

bool film_save(film *f, const char *path, pp_error *error)
{
    if (!f || (f->taken == 0 && !f->problem.message[0]))
        return pp_fail(error, "%s: no tick has run, so there is no frame for it", path);
    while (film_develop(f, 0)) {
    }
    pp_bytes file;
    if (f->problem.message[0] || !codecs_gif_finish(f->gif, allocate, &file, &f->problem))
        return pp_fail(error, "%s: %s", path, f->problem.message);
    const bool written = platform_write_file(path, file.data, file.length, error);
    free((void *)file.data);
    return written;
}

void film_free(film *f)
{
    if (!f)
        return;
    for (int i = 0; i < MAX_FRAMES; i++)
        pp_canvas_free(&f->frames[i]);
    if (f->gif)
        codecs_gif_free(f->gif);
    free(f);
}
