#include "kit.h"

#include "support/check.h"
#include "support/playing.h"

static pp_prepared_effect *effects[FIRE_KINDS];

static const pp_prepared_effect *find_effect(void *user, uint32_t kind)
{
    (void)user;
    return effects[kind];
}

const Kit *shipped_kit(void)
{
    static Level levels[LEVELS];
    static pp_effect effect;
    static const pp_effect_source source = {.find = find_effect};
    static const Kit kit = {levels, &source};
    if (effects[FIRE_KINDS - 1])
        return &kit;
    pp_reader reader;
    pp_error error;
    for (int i = 0; i < LEVELS; i++) {
        read_embedded(&reader, pp_format(LEVEL_FILE, i + 1), LEVEL_VERSION);
        if (!level_read(&levels[i], &reader, &error))
            fail_msg("%s", error.message);
    }
    for (int kind = FIRE_FLAME; kind < FIRE_KINDS; kind++) {
        read_embedded(&reader, rules_fire_files[kind], PP_EFFECT_VERSION);
        pp_effect_read(&effect, &reader);
        if (!pp_reader_finish(&reader, &error))
            fail_msg("%s", error.message);
        effects[kind] = pp_effect_prepare(&effect, &(pp_effect_loader){.warn = reader.warn});
    }
    return &kit;
}

bool read_level_text(Level *level, const char *text, pp_error *error)
{
    pp_reader reader;
    pp_reader_start(&reader, "test.cfg", text, strlen(text), LEVEL_VERSION);
    return level_read(level, &reader, error);
}
