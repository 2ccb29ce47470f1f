#include "sound_check.h"

#include "platform/sdl/samples.h"
#include "sound/audio.h"

#include <protoplay/format.h>

static clip *decode(const char *name, const void *bytes, size_t length, pp_error *error)
{
    enum { RATE = 44100 };
    buffer samples = {0};
    clip *sound = NULL;
    pp_error why;
    if (samples_decode(bytes, length, RATE, &samples, &why))
        sound = clip_from_samples((void *)samples.bytes, samples.length / sizeof(int16_t), 1, RATE,
                                  &why);
    if (!sound)
        pp_fail(error, "%s: %s", name, why.message);
    buffer_free(&samples);
    return sound;
}

bool sound_check(const char *name, const void *bytes, size_t length, pp_error *error)
{
    clip *sound = audio_is_recording(name) ? decode(name, bytes, length, error)
                                           : clip_from_text(name, bytes, length, NULL, error);
    const bool plays = sound != NULL;
    clip_free(sound);
    return plays;
}
