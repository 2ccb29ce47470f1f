/* The mixer, played through /dev/dsp. Writes never wait: the driver's refusal says that it is full,
 * because asking it how much room it has can crash this kernel. */
#include "device.h"
#include "kernel.h"
#include "sound/mixer.h"

#include <protoplay/format.h>

#include <string.h>

#define DSP_SPEED 0xC0045002u
#define DSP_SET_FORMAT 0xC0045005u
#define DSP_CHANNELS 0xC0045006u
#define DSP_SET_FRAGMENT 0xC004500Au
#define DSP_READ_RATE 0x80045002u
#define MIXER_WRITE_PCM 0xC0044D04u

/* What an F100's driver sets whenever /dev/dsp is opened. */
enum { MIXER_PERCENT = 67 };

enum { RATE = 22050, SIGNED_16_BITS = 16, CHANNELS = 2 };

/* With the fragment that waits here and the mixer's own 3 ms, a sound is at most 56 ms late. */
enum { FRAGMENT_SHIFT = 9, FRAGMENT_FRAMES = (1 << FRAGMENT_SHIFT) / 4, QUEUE_MS = 47 };

static struct {
    bool is_open;
    int file, fragments;
    mixer *mix;
    int16_t fragment[FRAGMENT_FRAMES * CHANNELS];
    size_t unsent; /* bytes, at the fragment's end */
} sound;

/* Returns the driver's answer, or -1. */
static int ask(uint32_t request, int value)
{
    return kernel_ioctl(sound.file, request, &value) < 0 ? -1 : value;
}

/* The driver keeps what the last program set, so everything is set. Returns the rate, or 0. */
static int configure(void)
{
    if (ask(DSP_SET_FORMAT, SIGNED_16_BITS) != SIGNED_16_BITS ||
        ask(DSP_CHANNELS, CHANNELS) != CHANNELS || ask(DSP_SPEED, RATE) < 0)
        return 0;
    /* DSP_SPEED agrees to any rate, whatever the codec then does. */
    const int actual = ask(DSP_READ_RATE, 0), rate = actual > 0 ? actual : RATE;
    sound.fragments = pp_max(rate * QUEUE_MS / 1000 / FRAGMENT_FRAMES, 2);
    return ask(DSP_SET_FRAGMENT, sound.fragments << 16 | FRAGMENT_SHIFT) < 0 ? 0 : rate;
}

/* An F200 keeps the level of the last program, which may be silence. */
static void set_mixer_level(void)
{
    const int file = device_open("/dev/mixer", KERNEL_READ_WRITE, NULL);
    if (file < 0)
        return;
    int both_sides = MIXER_PERCENT << 8 | MIXER_PERCENT;
    kernel_ioctl(file, MIXER_WRITE_PCM, &both_sides);
    kernel_close(file);
}

mixer *platform_open_sound(pp_error *error)
{
    sound.file = device_open("/dev/dsp", KERNEL_WRITE | KERNEL_NO_BLOCK, error);
    if (sound.file < 0)
        return NULL;
    sound.is_open = true;
    sound.unsent = 0;
    set_mixer_level();
    sound.mix = mixer_create(configure());
    if (!sound.mix) {
        sound_close_device();
        pp_fail(error, "/dev/dsp: it cannot be set to 16-bit stereo in small fragments");
    }
    return sound.mix;
}

void sound_close_device(void)
{
    if (!sound.is_open)
        return;
    sound.is_open = false;
    /* This waits for the queue. A reset would wait as long, and can race with the next fragment. */
    kernel_close(sound.file);
}

void platform_close_sound(void)
{
    sound_close_device();
    mixer_free(sound.mix);
    sound.mix = NULL;
}

void sound_feed(void)
{
    for (int i = 0; sound.is_open && i < sound.fragments; i++) {
        if (sound.unsent == 0) {
            memset(sound.fragment, 0, sizeof sound.fragment);
            mixer_mix(sound.mix, sound.fragment, FRAGMENT_FRAMES);
            sound.unsent = sizeof sound.fragment;
        }
        const char *end = (const char *)sound.fragment + sizeof sound.fragment;
        sound.unsent -=
            (size_t)pp_max(kernel_write(sound.file, end - sound.unsent, sound.unsent), 0);
        if (sound.unsent > 0)
            return;
    }
}

/* There is one thread. */
void platform_lock_sound(void) {}
void platform_unlock_sound(void) {}

clip *platform_decode_sound(const char *name, const void *bytes, size_t length, pp_error *error)
{
    (void)name;
    return clip_from_packed(bytes, length, error);
}
