/* A .sound file (docs/sound.md) once it is read, with patterns and repeats written out.
 * Times are in microseconds. */
#ifndef SOUND_SCORE_H
#define SOUND_SCORE_H

#include "oscillator.h"

#define SCORE_MAX_VOICES 8
#define SCORE_MAX_INSTRUMENTS 32
#define SCORE_MAX_ARPEGGIO 8
#define SCORE_CONCERT_KEY 69 /* a4; keys count semitones, as in MIDI */

/* A length of time with its inverse, so that playing needs no division. */
typedef struct score_span {
    int32_t time;
    uint32_t inverse; /* 2^40 / time */
} score_span;

typedef struct score_instrument {
    wave shape;
    int volume, pan;
    score_span attack, decay, release;
    pp_fixed sustain;
    pp_fixed slide; /* semitones */
    score_span slide_span;
    pp_fixed vibrato;      /* semitones */
    uint32_t vibrato_step; /* phase a microsecond, where 2^32 is one cycle */
    int32_t arpeggio_time;
    int arpeggio_count;
    int8_t arpeggio[SCORE_MAX_ARPEGGIO];
    int drum_key; /* 0 if it is no drum */
} score_instrument;

typedef struct score_note {
    int32_t start, length;
    uint8_t key, instrument, volume;
    bool is_drum;
} score_note;

typedef struct score_voice {
    score_note *notes; /* in order of time */
    int count;
} score_voice;

typedef struct score {
    int32_t length;
    int voice_count;
    score_voice voices[SCORE_MAX_VOICES];
    score_instrument *instruments;
} score;

/* Fills in `result`, or returns false with nothing to free. `warn` may be NULL. */
bool score_read(score *result, const char *name, const void *bytes, size_t length,
                void (*warn)(void *user, const char *message), pp_error *error);

/* Frees what the score points to. */
void score_release(score *music);

#endif
