/* What the tests of Cutey Cute's command line share. */
#ifndef TEST_CUTEY_EXPORT_H
#define TEST_CUTEY_EXPORT_H

#include "support/check.h"
#include "support/picture.h"
#include "support/process.h"

#include <protoplay.h>
#include <unistd.h>

#define CUTEY(...) RUN(PROGRAM, "cutey-cute", __VA_ARGS__)

/* The start of an effect whose one particle stands still at the origin for ten seconds. */
#define ONE_PARTICLE "emitter\nrate 0\nburst 0 1\nlife 10\nspeed 0\n"

#define FIRE                                                                                       \
    "emitter\nrate 90\nlife 0.6 0.3\nspeed 40 15\ndirection -90 25\nsize 16 4\nend_size 4\n"       \
    "blend add\ncolor 0 255 160 40 200\ncolor 1 90 10 0 120\n"

/* Writes a scratch file and returns its path. */
static inline const char *written(const char *name, const char *text)
{
    write_text(scratch(name), text);
    return scratch(name);
}

static inline const char *effect(const char *text) { return written("effect.particles", text); }

static inline bool exists(const char *name) { return access(scratch(name), F_OK) == 0; }

#endif
