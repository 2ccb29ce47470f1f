/* The constants are sfxr's, and mean nothing but that a sound comes out as it does there. A frame
 * is the mean of eight parts, in which periods and the phaser's delay are counted. */
#include "sfxr.h"

#include <protoplay/fixed.h>

#include <math.h>

enum { PARTS = 8, ATTACK = 0, SUSTAIN, DECAY };

static double square(double x) { return x * x; }
static double cube(double x) { return x * x * x; }
static double signed_square(double x) { return x * fabs(x); }
static double period_of(double frequency) { return 100 / (square(frequency) + 0.001); }
static int32_t frames_until(double speed) { return (int32_t)(square(1 - speed) * 20000 + 32); }

/* What is not a number becomes `low`. */
static double within(double x, double low, double high)
{
    if (x > low)
        return x < high ? x : high;
    return low;
}

static void draw_noise(sfxr_synth *s)
{
    for (int i = 0; i < SFXR_NOISE_VALUES; i++) {
        s->random = s->random * 1664525u + 1013904223u;
        s->noise[i] = (float)(s->random >> 8) / (1 << 23) - 1;
    }
}

/* All that a repeat starts again. jsfxr times the arpeggio from the sound's start even then. */
static void start_tone(sfxr_synth *s)
{
    const sfxr_sound *sound = &s->sound;
    s->repeat_time = 0;
    s->period = period_of(sound->frequency);
    s->slide = 1 - 0.01 * cube(sound->slide);
    s->duty = 0.5 - sound->duty / 2;
    s->arpeggio_at = frames_until(sound->arpeggio_speed) + (sound->is_jsfxr ? 1 : 0);
    if (!sound->is_jsfxr)
        s->arpeggio_at += pp_max(s->time - 1, 0);
    if (sound->arpeggio_speed == 1)
        s->arpeggio_at = INT32_MAX;
}

void sfxr_start(sfxr_synth *s, const sfxr_sound *sound)
{
    *s = (sfxr_synth){.sound = *sound,
                      .phaser = 1020 * signed_square(sound->phaser),
                      .low_pass = 0.1 * cube(sound->low_pass),
                      .high_pass = 0.1 * square(sound->high_pass)};
    start_tone(s);
    draw_noise(s);
}

static bool step_pitch(sfxr_synth *s)
{
    const sfxr_sound *sound = &s->sound;
    if (sound->repeat_speed != 0 && ++s->repeat_time >= frames_until(sound->repeat_speed))
        start_tone(s);
    if (s->time >= s->arpeggio_at) {
        s->arpeggio_at = INT32_MAX;
        s->period *= 1 + (sound->arpeggio >= 0 ? -0.9 : 10) * square(sound->arpeggio);
    }
    s->slide -= cube(sound->slide_change) / 1e6;
    s->period *= s->slide;
    const double longest = period_of(sound->least_frequency);
    if (s->period > longest && sound->least_frequency > 0)
        return false;
    s->period = within(s->period, -longest, longest);
    double period = s->period;
    if (sound->vibrato_depth > 0)
        period *= 1 + sin(s->time * 0.01 * square(sound->vibrato_speed)) * sound->vibrato_depth / 2;
    s->whole_period = pp_max((int32_t)period, PARTS);
    return true;
}

static int32_t stage_length(const sfxr_synth *s)
{
    const double times[] = {s->sound.attack, s->sound.sustain, s->sound.decay};
    return (int32_t)(square(times[s->stage]) * 100000);
}

static bool step_envelope(sfxr_synth *s)
{
    if (++s->stage_time > stage_length(s)) {
        if (s->stage == DECAY)
            return false;
        s->stage++;
        s->stage_time = 0;
    }
    const double through = (double)s->stage_time / pp_max(stage_length(s), 1);
    const double levels[] = {through, 1 + 2 * s->sound.punch * (1 - through), 1 - through};
    s->level = levels[s->stage];
    return true;
}

bool sfxr_step(sfxr_synth *s)
{
    s->time++;
    s->duty = within(s->duty - 0.00005 * s->sound.duty_sweep, 0, 0.5);
    s->phaser += signed_square(s->sound.phaser_sweep);
    s->high_pass = within(s->high_pass * (1 + 0.0003 * s->sound.high_pass_sweep), 0.00001, 0.1);
    return step_pitch(s) && step_envelope(s);
}

static double next_of_wave(sfxr_synth *s)
{
    if (++s->phase >= s->whole_period) {
        s->phase %= s->whole_period;
        if (s->sound.wave == SFXR_NOISE)
            draw_noise(s);
    }
    const double at = (double)s->phase / s->whole_period;
    double rise = s->sound.is_jsfxr ? s->duty : 0;
    switch (s->sound.wave) {
    case SFXR_SQUARE: return at < s->duty ? 0.5 : -0.5;
    case SFXR_SINE: return sinf((float)(2 * M_PI * at));
    case SFXR_NOISE: return s->noise[(int)(at * SFXR_NOISE_VALUES)];
    case SFXR_TRIANGLE: rise = 0.5; break;
    case SFXR_SAW: break;
    }
    return at < rise ? 2 * at / rise - 1 : 1 - 2 * (at - rise) / (1 - rise);
}

static double filtered(sfxr_synth *s, double in, double damping)
{
    const double before = s->low;
    s->low_pass = within(s->low_pass * (1 + s->sound.low_pass_sweep / 1e4), 0, 0.1);
    if (s->sound.low_pass == 1) {
        s->low = in;
    } else {
        s->low_speed = (s->low_speed + (in - s->low) * s->low_pass) * (1 - damping);
        s->low += s->low_speed;
    }
    s->high = (s->high + s->low - before) * (1 - s->high_pass);
    return s->high;
}

float sfxr_sample(sfxr_synth *s)
{
    const sfxr_sound *sound = &s->sound;
    const double damping = within(
        5 * (0.01 + 0.1 * cube(sound->low_pass)) / (1 + 20 * square(sound->resonance)), 0, 0.8);
    const uint32_t delay = (uint32_t)within(fabs(s->phaser), 0, SFXR_PHASER_LENGTH - 1);
    double sum = 0;
    for (int part = 0; part < PARTS; part++, s->phaser_at++) {
        const double now = filtered(s, next_of_wave(s), damping);
        s->echoes[s->phaser_at % SFXR_PHASER_LENGTH] = (float)now;
        sum += now + s->echoes[(s->phaser_at - delay) % SFXR_PHASER_LENGTH];
    }
    const double gain = sound->is_jsfxr ? expm1(sound->volume) : 0.4 * sound->volume;
    return (float)within(sum / PARTS * s->level * gain, -1, 1);
}
