#include "sound_check.h"

#include "base/importer.h"
#include "import/recordings/recordings.h"
#include "sound/clip.h"

#include <protoplay/format.h>

bool sound_check(const char *name, const void *bytes, size_t length, pp_error *error)
{
    pp_error why;
    if (importer_for(name)->form == FORM_RECORDING)
        return recording_check(bytes, length, &why) || pp_fail(error, "%s: %s", name, why.message);
    clip *sound = clip_from_text(name, bytes, length, NULL, error);
    const bool plays = sound != NULL;
    clip_free(sound);
    return plays;
}
