/* A sound from sfxr, jsfxr or sfxr-qt: two dozen settings, and the synthesiser that they drive. */
#ifndef RECORDINGS_SFXR_H
#define RECORDINGS_SFXR_H

#include <protoplay/abi.h>

/* The programs' own dice go a little beyond -1 and 1. */
enum { SFXR_MAX_VALUE = 4, SFXR_MAX_KB = 64, SFXR_RATE = 44100 };

typedef enum sfxr_wave { SFXR_SQUARE, SFXR_SAW, SFXR_SINE, SFXR_NOISE, SFXR_TRIANGLE } sfxr_wave;

typedef struct sfxr_sound {
    sfxr_wave wave;
    bool is_jsfxr; /* which differs in its saw, its arpeggio and its volume */
    double volume;
    double attack, sustain, punch, decay;
    double frequency, least_frequency, slide, slide_change;
    double vibrato_depth, vibrato_speed, arpeggio, arpeggio_speed;
    double duty, duty_sweep, repeat_speed, phaser, phaser_sweep;
    double low_pass, low_pass_sweep, resonance, high_pass, high_pass_sweep;
} sfxr_sound;

/* sfxr_read.c. The message does not name the file. */
bool sfxr_read(const pp_bytes *file, sfxr_sound *sound, pp_error *error);

/* sfxr_synth.c */
enum { SFXR_NOISE_VALUES = 32, SFXR_PHASER_LENGTH = 1024 };

typedef struct sfxr_synth {
    sfxr_sound sound;
    int32_t time, repeat_time, arpeggio_at, stage, stage_time;
    double period, slide, duty, phaser, low_pass, high_pass;
    double level; /* of the envelope */
    int32_t whole_period, phase;
    double low, low_speed, high;
    uint32_t random, phaser_at;
    float noise[SFXR_NOISE_VALUES], echoes[SFXR_PHASER_LENGTH];
} sfxr_synth;

void sfxr_start(sfxr_synth *s, const sfxr_sound *sound);

/* Moves on by a frame. Returns false at the end, and must not be called again. */
bool sfxr_step(sfxr_synth *s);

/* That frame's sample. */
float sfxr_sample(sfxr_synth *s);

#endif
