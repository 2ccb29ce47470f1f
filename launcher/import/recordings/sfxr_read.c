/* The three ways in which the same settings are saved: sfxr's own binary file, jsfxr's JSON and
 * sfxr-qt's. */
#include "base/files.h"
#include "import/common/json.h"
#include "import/import.h"
#include "original.h"
#include "sfxr.h"

#include <protoplay/format.h>

#include <math.h>
#include <string.h>

enum { FIRST_VERSION = 100, LAST_VERSION = 102, BINARY_HEAD = 8 };

typedef struct {
    size_t place; /* in an sfxr_sound */
    const char *jsfxr_key, *qt_key;
    int since;   /* the first binary version that has it */
    int skipped; /* unused bytes before it there */
} setting;

#define IN(field) offsetof(sfxr_sound, field)

/* In the order of the binary file. */
static const setting settings[] = {
    {IN(volume), "sound_vol", "volume", 102, 0},
    {IN(frequency), "p_base_freq", "baseFrequency", 100, 0},
    {IN(least_frequency), "p_freq_limit", "minFrequency", 100, 0},
    {IN(slide), "p_freq_ramp", "slide", 100, 0},
    {IN(slide_change), "p_freq_dramp", "deltaSlide", 101, 0},
    {IN(duty), "p_duty", "squareDuty", 100, 0},
    {IN(duty_sweep), "p_duty_ramp", "dutySweep", 100, 0},
    {IN(vibrato_depth), "p_vib_strength", "vibratoDepth", 100, 0},
    {IN(vibrato_speed), "p_vib_speed", "vibratoSpeed", 100, 0},
    {IN(attack), "p_env_attack", "attackTime", 100, 4},
    {IN(sustain), "p_env_sustain", "sustainTime", 100, 0},
    {IN(decay), "p_env_decay", "decayTime", 100, 0},
    {IN(punch), "p_env_punch", "sustainPunch", 100, 0},
    {IN(resonance), "p_lpf_resonance", "lpFilterResonance", 100, 1},
    {IN(low_pass), "p_lpf_freq", "lpFilterCutoff", 100, 0},
    {IN(low_pass_sweep), "p_lpf_ramp", "lpFilterCutoffSweep", 100, 0},
    {IN(high_pass), "p_hpf_freq", "hpFilterCutoff", 100, 0},
    {IN(high_pass_sweep), "p_hpf_ramp", "hpFilterCutoffSweep", 100, 0},
    {IN(phaser), "p_pha_offset", "phaserOffset", 100, 0},
    {IN(phaser_sweep), "p_pha_ramp", "phaserSweep", 100, 0},
    {IN(repeat_speed), "p_repeat_speed", "repeatSpeed", 100, 0},
    {IN(arpeggio_speed), "p_arp_speed", "changeSpeed", 101, 0},
    {IN(arpeggio), "p_arp_mod", "changeAmount", 101, 0},
};

static bool is_binary(const pp_bytes *file)
{
    const uint8_t *bytes = file->data;
    return file->length >= BINARY_HEAD && file->length <= 128 && bytes[0] >= FIRST_VERSION &&
           bytes[0] <= LAST_VERSION && memcmp(bytes + 1, "\0\0\0", 3) == 0 &&
           memcmp(bytes + 5, "\0\0\0", 3) == 0;
}

bool sfxr_recognises(const pp_bytes *file)
{
    /* The keys come early, and most JSON is something else and may be long. */
    const pp_bytes head = {file->data, file->length < 4096 ? file->length : 4096};
    return is_binary(file) || json_file_has_key(&head, 1, "p_base_freq") ||
           json_file_has_key(&head, 1, "p_env_attack") ||
           json_file_has_key(&head, 2, "baseFrequency");
}

static bool set(sfxr_sound *sound, const setting *which, const char *key, double value,
                pp_error *error)
{
    if (!(fabs(value) <= SFXR_MAX_VALUE))
        return pp_fail(error, "expected a number from -%d to %d for %s", SFXR_MAX_VALUE,
                       SFXR_MAX_VALUE, key);
    memcpy((char *)sound + which->place, &value, sizeof value);
    return true;
}

static bool read_binary(const pp_bytes *file, sfxr_sound *sound, pp_error *error)
{
    const uint8_t *bytes = file->data;
    if (bytes[4] > SFXR_TRIANGLE)
        return pp_fail(error, "expected a wave from 0 to %d, found %d", SFXR_TRIANGLE, bytes[4]);
    sound->wave = bytes[4];
    size_t at = BINARY_HEAD;
    for (const setting *which = settings; which < settings + PP_COUNT(settings); which++) {
        float value;
        if (which->since > bytes[0])
            continue;
        at += (size_t)which->skipped + sizeof value;
        if (at > file->length)
            return decoding_fail(error, "it is cut short");
        memcpy(&value, bytes + at - sizeof value, sizeof value);
        if (!set(sound, which, which->jsfxr_key, value, error))
            return false;
    }
    return true;
}

/* jsfxr's sliders once saved their numbers as strings. */
static double number_in(const json_t *value)
{
    json_t *inside =
        json_is_string(value) ? json_loads(json_string_value(value), JSON_DECODE_ANY, NULL) : NULL;
    const json_t *number = inside ? inside : value;
    const double result = json_is_number(number) ? json_number_value(number) : NAN;
    json_decref(inside);
    return result;
}

static bool read_wave(const json_t *value, sfxr_sound *sound, pp_error *error)
{
    static const char *const names[] = {"Square", "Sawtooth", "Sine", "Noise", "Triangle"};
    const char *name = json_string_value(value);
    for (int i = 0; i < PP_COUNT(names); i++) {
        sound->wave = (sfxr_wave)i;
        if (!value || number_in(value) == i || (name && strcmp(name, names[i]) == 0))
            return true;
    }
    return pp_fail(error, "its wave is none of square, sawtooth, sine, noise and triangle");
}

static bool read_object(const json_t *root, sfxr_sound *sound, pp_error *error)
{
    const json_t *values = json_object_get(root, "properties");
    sound->is_jsfxr = !json_is_object(values);
    if (sound->is_jsfxr)
        values = root;
    for (const setting *which = settings; which < settings + PP_COUNT(settings); which++) {
        const char *key = sound->is_jsfxr ? which->jsfxr_key : which->qt_key;
        const json_t *value = json_object_get(values, key);
        if (value && !set(sound, which, key, number_in(value), error))
            return false;
    }
    return read_wave(json_object_get(values, sound->is_jsfxr ? "wave_type" : "waveForm"), sound,
                     error);
}

bool sfxr_read(const pp_bytes *file, sfxr_sound *sound, pp_error *error)
{
    *sound =
        (sfxr_sound){.volume = 0.5, .frequency = 0.3, .sustain = 0.3, .decay = 0.4, .low_pass = 1};
    if (is_binary(file))
        return read_binary(file, sound, error);
    pp_error why;
    json_t *root = json_read("", file, &why);
    if (!root)
        return why.message[1] == ' ' ? pp_fail(error, "%s", why.message + 2)
                                     : pp_fail(error, "line %s", why.message + 1);
    const bool well = read_object(root, sound, error);
    json_decref(root);
    return well;
}
