/* Sound files as other programs write them, made with libsndfile and by hand. */
#ifndef TEST_SOUND_FILES_H
#define TEST_SOUND_FILES_H

#include "base/buffer.h"

#include <sndfile.h>

#define SOUND_WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define SOUND_FLAC (SF_FORMAT_FLAC | SF_FORMAT_PCM_16)
#define SOUND_OGG (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
#define SOUND_OPUS (SF_FORMAT_OGG | SF_FORMAT_OPUS)
#define SOUND_MP3 (SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III)

enum { TONE_PEAK = 16384 };

/* Up to three cosines, one after the other, each starting at its peak. */
typedef struct tone_file {
    int format, rate;
    int channels;     /* 0 is 1 */
    int only_channel; /* counted from 1, if the others are to be silent */
    struct {
        double hertz, seconds;
    } parts[3];
    bool loops_second_part; /* which the file then says */
} tone_file;

/* The file's bytes, which last until the next call here. */
buffer *tone_file_bytes(tone_file tones);

/* A MOD of two patterns at 133 beats a minute, which each hold one note for four rows. The second
 * is an octave above the first, and then jumps to its own start. */
buffer *module_file_bytes(void);

/* A row has 6 ticks of 2.5 / 133 seconds, in whole frames. A note is 3,546,895 / period / 32 Hz. */
enum { MODULE_PATTERN_FRAMES = 4 * 6 * 828, MODULE_LOW_HERTZ = 259, MODULE_HIGH_HERTZ = 518 };

#endif
