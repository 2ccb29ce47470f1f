#include "clip_contents.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

#define MIN_RATE 1000
#define MAX_RATE 384000
#define MAX_FRAMES (1u << 29) /* stereo samples still fit a 32-bit size */

/* A packed clip is this, little-endian as all our machines are, and then ADPCM codes. */
typedef struct {
    uint32_t magic;
    int32_t rate;
    uint32_t frames;
    int16_t sample; /* these two are where the decoder starts */
    uint16_t step_index;
} header;
#define MAGIC 0x31415089u /* 0x89 "PA1", which no text file starts with */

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

static size_t packed_length(uint32_t frames) { return sizeof(header) + frames / 2 + frames % 2; }

bool clip_pack(const int16_t *samples, uint32_t frames, int rate, buffer *out)
{
    if (!buffer_reserve(out, packed_length(frames)))
        return false;
    const adpcm_state start = adpcm_encode(samples, frames, (uint8_t *)out->bytes + sizeof(header));
    const header head = {MAGIC, rate, frames, (int16_t)start.sample, (uint16_t)start.step_index};
    memcpy(out->bytes, &head, sizeof head);
    buffer_set_length(out, packed_length(frames));
    return true;
}

bool clip_is_packed(const void *bytes, size_t length)
{
    return length >= 4 && memcmp(bytes, &(uint32_t){MAGIC}, 4) == 0;
}

static bool read_header(const uint8_t *bytes, size_t length, recording *recorded, pp_error *error)
{
    if (!clip_is_packed(bytes, length))
        return pp_fail(error, "expected a packed sound");
    if (length < sizeof(header))
        return pp_fail(error, "the packed sound is cut short");
    header head;
    memcpy(&head, bytes, sizeof head);
    *recorded = (recording){RECORDING_ADPCM,
                            head.frames,
                            head.rate,
                            bytes + sizeof head,
                            {head.sample, head.step_index}};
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
