#include "clip_contents.h"
#include "packed.h"

#include <protoplay/format.h>

#include <stdlib.h>

clip *clip_from_text(const char *name, const void *bytes, size_t length,
                     void (*warn)(void *user, const char *message), pp_error *error)
{
    clip *sound = must_alloc(sizeof *sound);
    sound->is_score = true;
    if (score_read(&sound->music, name, bytes, length, warn, error))
        return sound;
    free(sound);
    return NULL;
}

clip *clip_from_recording(const recording *recorded)
{
    clip *sound = must_alloc(sizeof *sound);
    sound->recorded = *recorded;
    return sound;
}

clip *clip_from_packed(const void *bytes, size_t length, pp_error *error)
{
    recording recorded;
    if (!packed_read(bytes, length, &recorded, error))
        return NULL;
    if (recorded.format != RECORDING_STREAM)
        return clip_from_recording(&recorded);
    pp_fail(error, "the sound was packed for another machine");
    return NULL;
}

clip *clip_give(clip *sound, void *memory, void (*release)(void *))
{
    if (sound && !sound->release) {
        sound->memory = memory;
        sound->release = release;
    } else {
        release(memory);
    }
    return sound;
}

void clip_free(clip *sound)
{
    if (sound && sound->is_score)
        score_release(&sound->music);
    if (sound && sound->release)
        sound->release(sound->memory);
    free(sound);
}
