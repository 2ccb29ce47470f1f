/* SDL opens the device, and the portable mixer fills it, so that every platform sounds the same. */
#include "platform/os.h"
#include "sound/mixer.h"

#include <protoplay/format.h>

#include <SDL.h>
#include <string.h>

enum { CHANNELS = 2, FRAME_SIZE = CHANNELS * 2, BUFFER_FRAMES = 512 };

static mixer *mix;
static SDL_AudioDeviceID device;

void platform_lock_sound(void) { SDL_LockAudioDevice(device); }
void platform_unlock_sound(void) { SDL_UnlockAudioDevice(device); }

static void fill(void *user, Uint8 *stream, int length)
{
    memset(stream, 0, (size_t)length);
    mixer_mix(user, (void *)stream, length / FRAME_SIZE);
}

/* ALSA prints a screenful when there is no sound card. The launcher's one warning says enough. */
static bool open_device_quietly(void)
{
    const SDL_AudioSpec wanted = {.freq = RECORDING_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = CHANNELS,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill,
                                  .userdata = mix};
    const os_handle errors = os_hush_errors();
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    os_restore_errors(errors);
    return device != 0;
}

mixer *platform_open_sound(pp_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    mix = mixer_create(RECORDING_RATE);
    if (!mix || !open_device_quietly()) {
        pp_fail(error, "no audio device could be opened (%s)", SDL_GetError());
        platform_close_sound();
        return NULL;
    }
    SDL_PauseAudioDevice(device, 0);
    return mix;
}

void platform_close_sound(void)
{
    if (device)
        SDL_CloseAudioDevice(device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    mixer_free(mix);
    device = 0;
    mix = NULL;
}
