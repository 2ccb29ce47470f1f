/* SDL2_mixer decodes, always to the format of the device that is open. */
#include "import/import.h"

#include "platform.h"
#include "sound/clip.h"

#include <protoplay/format.h>

#include <SDL.h>
#include <SDL_mixer.h>
#include <string.h>

enum { MAX_MINUTES = 30, DESKTOP_RATE = 44100, PACKED_RATE = 22050, BUFFER_FRAMES = 512 };

/* Found before it is brought to the device's rate, which can make a small file huge. It is 0 for
 * one that is damaged. */
static double seconds_of(const void *bytes, size_t length)
{
    SDL_RWops *file = SDL_RWFromConstMem(bytes, (int)length);
    if (memcmp(bytes, "OggS", 4) == 0) {
        Mix_Music *music = Mix_LoadMUS_RW(file, 1);
        const double seconds = music ? Mix_MusicDuration(music) : 0;
        Mix_FreeMusic(music);
        return seconds;
    }
    SDL_AudioSpec spec;
    Uint8 *samples;
    Uint32 size;
    if (!SDL_LoadWAV_RW(file, 1, &spec, &samples, &size))
        return 0;
    SDL_FreeWAV(samples);
    return 8.0 * size / SDL_AUDIO_BITSIZE(spec.format) / spec.channels / spec.freq;
}

static Mix_Chunk *decode(const void *bytes, size_t length, pp_error *error)
{
    /* This runs in the launcher, so only the two decoders that are promised get to see the bytes.
     */
    if (length < 4 || (memcmp(bytes, "RIFF", 4) != 0 && memcmp(bytes, "OggS", 4) != 0)) {
        pp_fail(error, "it is neither a WAV nor an OGG file");
        return NULL;
    }
    const double minutes = seconds_of(bytes, length) / 60;
    if (minutes > MAX_MINUTES) {
        pp_fail(error, "the recording lasts %.0f minutes; the limit is %d", SDL_ceil(minutes),
                MAX_MINUTES);
        return NULL;
    }
    Mix_Chunk *chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)length), 1);
    if (!chunk)
        pp_fail(error, "the sound cannot be decoded: %s", Mix_GetError());
    return chunk;
}

clip *platform_decode_sound(const void *bytes, size_t length, pp_error *error)
{
    Mix_Chunk *chunk = decode(bytes, length, error);
    if (!chunk)
        return NULL;
    int rate = 0, channels = 1;
    Mix_QuerySpec(&rate, NULL, &channels);
    const uint32_t frames = chunk->alen / sizeof(int16_t) / (uint32_t)channels;
    clip *sound = clip_from_samples((void *)chunk->abuf, frames, channels, rate, error);
    Mix_FreeChunk(chunk);
    return sound;
}

/* The decoders need an open device, so they get one that plays nowhere, in one channel. */
static bool open_device(int rate, pp_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    return Mix_OpenAudioDevice(rate, AUDIO_S16SYS, 1, BUFFER_FRAMES, NULL, 0) == 0 ||
           pp_fail(error, "the sound cannot be decoded: %s", Mix_GetError());
}

bool sound_check(const char *name, const void *bytes, size_t length, pp_error *error)
{
    clip *sound = NULL;
    pp_error why;
    if (importer_of(name, &(pp_bytes){bytes, (uint32_t)length})->form != FORM_RECORDING) {
        sound = clip_from_text(name, bytes, length, NULL, error);
    } else {
        if (!open_device(DESKTOP_RATE, &why) ||
            !(sound = platform_decode_sound(bytes, length, &why)))
            pp_fail(error, "%s: %s", name, why.message);
        platform_close_sound();
    }
    const bool plays = sound != NULL;
    clip_free(sound);
    return plays;
}

bool recording_pack(const buffer *file, buffer *out, pp_error *error)
{
    Mix_Chunk *chunk =
        open_device(PACKED_RATE, error) ? decode(file->bytes, file->length, error) : NULL;
    const bool packed =
        chunk && (clip_pack((void *)chunk->abuf, chunk->alen / sizeof(int16_t), PACKED_RATE, out) ||
                  pp_fail(error, "out of memory"));
    Mix_FreeChunk(chunk);
    platform_close_sound();
    return packed;
}
