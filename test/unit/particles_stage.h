/* One effect, given as the text of its file, playing at (0, 0) in a pool. */
#ifndef TEST_PARTICLES_STAGE_H
#define TEST_PARTICLES_STAGE_H

#include "support/check.h"

#include <protoplay.h>

#include <math.h>

static pp_effect effect;
static pp_effect_source source;
static pp_particles pool[PP_PARTICLE_ROOM(2000, 4)];
static pp_playing playing;
static pp_error problem, warning;

#define assert_near(fixed, number, margin)                                                         \
    assert_between(fixed, llround(((number) - (margin)) * PP_ONE),                                 \
                   llround(((number) + (margin)) * PP_ONE))

static inline void note_warning(void *user, const char *message)
{
    (void)user;
    pp_fail(&warning, "%s", message);
}

static inline bool read_effect(const char *text)
{
    pp_reader reader;
    pp_reader_start(&reader, "a.particles", text, strlen(text), PP_EFFECT_VERSION);
    reader.warn = note_warning;
    problem.message[0] = warning.message[0] = '\0';
    pp_effect_read(&effect, &reader);
    return pp_reader_finish(&reader, &problem);
}

static inline void prepare(void)
{
    pp_prepared_effect_free((pp_prepared_effect *)source.only);
    source.only = pp_effect_prepare(&effect, &(pp_effect_loader){.warn = note_warning});
    assert_non_null(source.only);
}

static inline void restart(void)
{
    pp_particles_init(pool, sizeof pool, 4, 1);
    playing = pp_particles_start(pool, 0, 0, 0, NULL);
}

static inline void play(const char *text)
{
    assert_true(read_effect(text));
    prepare();
    restart();
}

/* A single particle that is born at once, at rest, and lives for four seconds. */
static inline void play_one(const char *more)
{
    play(pp_format("emitter\nrate 0\nburst 0 1\nspeed 0\nlife 4\n%s", more));
}

static inline void run(int ticks) { pp_particles_step(pool, &source, ticks, 60, NULL); }

#endif
