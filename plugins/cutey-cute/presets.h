/* The effects that come with the editor. */
#ifndef CUTEY_PRESETS_H
#define CUTEY_PRESETS_H

#include <protoplay.h>

enum { PRESET_COUNT = 10 };

typedef struct preset {
    const char *name, *title;
} preset;

extern const preset presets[PRESET_COUNT];

/* A preset's asset; and that of the one which an argument names, or NULL if it names none or there
 * is a file of that name. Both are results of pp_format. */
const char *preset_asset(int index);
const char *preset_standing_for(const char *argument);

#endif
