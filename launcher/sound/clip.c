#include "clip_contents.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

#define MIN_RATE 1000
#define MAX_RATE 384000
#define MAX_FRAMES (1u << 29) /* stereo samples still fit a 32-bit size */

/* A packed clip is a header of four little-endian words, then ADPCM codes. The last word is where
 * the decoder starts: a sample in its low half, and a step index in its high half. */
enum { MAGIC_AT = 0, RATE_AT = 4, FRAMES_AT = 8, START_AT = 12, HEADER_SIZE = 16 };
#define MAGIC 0x31415089u /* 0x89 "PA1", which no text file starts with */

static uint32_t get_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void put_word(uint8_t *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

clip *clip_from_text(const char *name, const void *bytes, size_t length,
                     void (*warn)(void *user, const char *message), pp_error *error)
{
    clip *sound = calloc(1, sizeof *sound);
    if (!sound) {
        pp_fail(error, "%s: out of memory", name);
        return NULL;
    }
    sound->is_score = true;
    if (score_read(&sound->music, name, bytes, length, warn, error))
        return sound;
    free(sound);
    return NULL;
}

static bool check_recording(const recording *recorded, pp_error *error)
{
    if (recorded->rate < MIN_RATE || recorded->rate > MAX_RATE)
        return pp_fail(error, "expected a sample rate from %d to %d, found %d", MIN_RATE, MAX_RATE,
                       recorded->rate);
    if (recorded->frames == 0)
        return pp_fail(error, "the recording has no samples");
    return recorded->frames <= MAX_FRAMES || pp_fail(error, "the recording is too long");
}

static clip *recorded_clip(const recording *recorded, size_t sample_bytes, pp_error *error)
{
    clip *sound = malloc(sizeof *sound + sample_bytes);
    if (!sound) {
        pp_fail(error, "out of memory");
        return NULL;
    }
    sound->is_score = false;
    sound->recorded = *recorded;
    if (sample_bytes)
        sound->recorded.data = memcpy(sound->samples, recorded->data, sample_bytes);
    return sound;
}

clip *clip_from_samples(const int16_t *samples, uint32_t frames, int channels, int rate,
                        pp_error *error)
{
    if (channels != 1 && channels != 2) {
        pp_fail(error, "expected 1 or 2 channels, found %d", channels);
        return NULL;
    }
    const recording recorded = {.format = channels == 1 ? RECORDING_MONO : RECORDING_STEREO,
                                .frames = frames,
                                .rate = rate,
                                .data = samples};
    if (!check_recording(&recorded, error))
        return NULL;
    return recorded_clip(&recorded, frames * (size_t)channels * sizeof *samples, error);
}

static size_t packed_length(uint32_t frames) { return HEADER_SIZE + frames / 2 + frames % 2; }

uint8_t *clip_pack(const int16_t *samples, uint32_t frames, int rate, size_t *length)
{
    uint8_t *bytes = malloc(packed_length(frames));
    if (!bytes)
        return NULL;
    const adpcm_state start = adpcm_encode(samples, frames, bytes + HEADER_SIZE);
    put_word(bytes + MAGIC_AT, MAGIC);
    put_word(bytes + RATE_AT, (uint32_t)rate);
    put_word(bytes + FRAMES_AT, frames);
    put_word(bytes + START_AT, (uint16_t)start.sample | (uint32_t)start.step_index << 16);
    *length = packed_length(frames);
    return bytes;
}

bool clip_is_packed(const void *bytes, size_t length)
{
    return length >= 4 && get_word(bytes) == MAGIC;
}

static bool read_header(const uint8_t *bytes, size_t length, recording *recorded, pp_error *error)
{
    if (!clip_is_packed(bytes, length))
        return pp_fail(error, "expected a packed sound");
    if (length < HEADER_SIZE)
        return pp_fail(error, "the packed sound is cut short");
    const uint32_t start = get_word(bytes + START_AT);
    *recorded = (recording){.format = RECORDING_ADPCM,
                            .frames = get_word(bytes + FRAMES_AT),
                            .rate = (int32_t)get_word(bytes + RATE_AT),
                            .data = bytes + HEADER_SIZE,
                            .start = {(int16_t)start, (int32_t)(start >> 16)}};
    if (length < packed_length(recorded->frames))
        return pp_fail(error, "the packed sound is cut short");
    if (length > packed_length(recorded->frames) || recorded->start.step_index >= ADPCM_STEP_COUNT)
        return pp_fail(error, "the packed sound is damaged");
    return check_recording(recorded, error);
}

clip *clip_from_packed(const void *bytes, size_t length, pp_error *error)
{
    recording recorded = {0};
    return read_header(bytes, length, &recorded, error) ? recorded_clip(&recorded, 0, error) : NULL;
}

void clip_free(clip *sound)
{
    if (sound && sound->is_score)
        score_release(&sound->music);
    free(sound);
}
