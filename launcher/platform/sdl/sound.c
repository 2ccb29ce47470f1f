/* SDL2_mixer opens the device and decodes recordings. It cannot change a sound's pitch, so the
 * mixing is done by the portable mixer, which also makes every platform sound the same. */
#include "platform/desktop.h"
#include "samples.h"
#include "sound/mixer.h"

#include <protoplay/format.h>

#include <SDL_mixer.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { RATE = 44100, CHANNELS = 2, FRAME_SIZE = CHANNELS * 2, BUFFER_FRAMES = 512 };
enum { MAX_MINUTES = 30 };

static mixer *mix;
static SDL_mutex *mix_lock;

void platform_lock_sound(void) { SDL_LockMutex(mix_lock); }
void platform_unlock_sound(void) { SDL_UnlockMutex(mix_lock); }

static void fill(void *user, Uint8 *stream, int length)
{
    platform_lock_sound();
    mixer_mix(user, (void *)stream, length / FRAME_SIZE);
    platform_unlock_sound();
}

/* ALSA prints a screenful when there is no sound card. The launcher's one warning says enough. */
static bool open_device_quietly(void)
{
    const int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (saved >= 0 && nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    const bool opened =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
        Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, CHANNELS, BUFFER_FRAMES, NULL, 0) == 0;
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
    if (nowhere >= 0)
        close(nowhere);
    return opened;
}

mixer *platform_open_sound(pp_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    mix = mixer_create(RATE);
    mix_lock = SDL_CreateMutex();
    if (!mix || !mix_lock || !open_device_quietly()) {
        pp_fail(error, "no audio device could be opened (%s)", SDL_GetError());
        platform_close_sound();
        return NULL;
    }
    Mix_AllocateChannels(0);
    Mix_SetPostMix(fill, mix);
    return mix;
}

void platform_close_sound(void)
{
    if (Mix_QuerySpec(NULL, NULL, NULL)) {
        Mix_SetPostMix(NULL, NULL);
        Mix_CloseAudio();
    }
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_DestroyMutex(mix_lock);
    mixer_free(mix);
    mix_lock = NULL;
    mix = NULL;
}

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

/* To the format of the open device. */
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
    clip *sound =
        clip_from_samples((void *)chunk->abuf, chunk->alen / FRAME_SIZE, CHANNELS, RATE, error);
    Mix_FreeChunk(chunk);
    return sound;
}

/* The decoders need an open device, so they get one that plays nowhere. */
bool samples_decode(const void *bytes, size_t length, int rate, buffer *samples, pp_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    Mix_Chunk *chunk = NULL;
    if (Mix_OpenAudioDevice(rate, AUDIO_S16SYS, 1, BUFFER_FRAMES, NULL, 0) == 0)
        chunk = decode(bytes, length, error);
    else
        pp_fail(error, "the sound cannot be decoded: %s", Mix_GetError());
    const bool decoded = chunk != NULL;
    if (decoded)
        buffer_add(samples, chunk->abuf, chunk->alen);
    Mix_FreeChunk(chunk);
    platform_close_sound();
    return decoded;
}
