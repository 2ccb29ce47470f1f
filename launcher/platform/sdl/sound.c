/* SDL2_mixer opens the device. It cannot change a sound's pitch, so the mixing is done by the
 * portable mixer, which also makes every platform sound the same. */
#include "platform/os.h"
#include "sound/mixer.h"

#include <protoplay/format.h>

#include <SDL.h>
#include <SDL_mixer.h>

enum { RATE = 44100, CHANNELS = 2, FRAME_SIZE = CHANNELS * 2, BUFFER_FRAMES = 512 };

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
    const os_handle errors = os_hush_errors();
    const bool opened =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
        Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, CHANNELS, BUFFER_FRAMES, NULL, 0) == 0;
    os_restore_errors(errors);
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
