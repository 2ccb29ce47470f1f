#include "listening.h"

#include <protoplay.h>

enum { RATE = 22050, HEADER_SIZE = 16 };

static int16_t source[RATE];

/* A second of two tones that starts abruptly. */
static void fill_source(void)
{
    for (int i = 0; i < RATE; i++)
        source[i] = (int16_t)(12000 * cos(2 * M_PI * 220 * i / RATE) +
                              5000 * sin(2 * M_PI * 900 * i / RATE));
}

TEST(a_recording_at_the_rate_of_the_mixer_is_copied_and_plays_exactly)
{
    int16_t samples[] = {1, -2, INT16_MAX, INT16_MIN, INT16_MIN, INT16_MAX, 700, 800};
    const int16_t expected[] = {1, -2, INT16_MAX, INT16_MIN, INT16_MIN, INT16_MAX, 700, 800, 0, 0};
    mixer *mix = new_tape(RATE);
    mixer_play(mix, 0, kept(clip_from_samples(samples, 4, 2, RATE, NULL)), FULL, false);
    memset(samples, 0, sizeof samples);
    record_until(0.1);
    assert_memory_equal(tape.samples, expected, sizeof expected);
    assert_int_equal(frame_at(end_of_sound()), 4);
}

TEST(a_slower_recording_is_interpolated_across_its_loop_too)
{
    const int16_t samples[] = {0, 400, -400},
                  turn[] = {0, 100, 200, 300, 400, 200, 0, -200, -400, -300, -200, -100};
    mixer *mix = new_tape(44100);
    mixer_play(mix, 0, kept(clip_from_samples(samples, 3, 1, 11025, NULL)), FULL, true);
    record_until(0.1);
    for (int i = 0; i < tape.frames; i++) {
        assert_int_equal(tape.samples[i][LEFT], turn[i % 12]);
        assert_int_equal(tape.samples[i][RIGHT], turn[i % 12]);
    }
}

TEST(the_fastest_recording_on_the_slowest_mixer_skips_evenly)
{
    fill_source();
    mixer *mix = new_tape(4000);
    const clip *sound = kept(clip_from_samples(source, RATE / 2, 2, 384000, NULL));
    mixer_play(mix, 0, sound, (mixer_levels){100, 800, 0}, true);
    record_until(0.1);
    for (int i = 0; i < tape.frames; i++)
        assert_int_equal(tape.samples[i][RIGHT], source[i * 768 % (RATE / 2) * 2 + 1]);
}

TEST(recordings_that_cannot_play_are_refused_with_the_cause)
{
    pp_error error;
    assert_null(clip_from_samples(source, 10, 6, RATE, &error));
    assert_contains(error.message, "expected 1 or 2 channels, found 6");
    assert_null(clip_from_samples(source, 10, 1, 0, &error));
    assert_contains(error.message, "expected a sample rate from 1000 to 384000, found 0");
    assert_null(clip_from_samples(source, 0, 1, RATE, &error));
    assert_contains(error.message, "no samples");
    assert_null(clip_from_samples(source, UINT32_MAX, 2, RATE, &error));
    assert_contains(error.message, "too long");
    clip_free(NULL);
}

/* For free(), and no longer than it must be, so that a sanitizer sees a read past its end. */
static uint8_t *packed_source(uint32_t frames, size_t *length)
{
    buffer packed = {0};
    assert_true(clip_pack(source, frames, RATE, &packed));
    *length = packed.length;
    uint8_t *bytes = memcpy(must_alloc(*length), packed.bytes, *length);
    buffer_free(&packed);
    return bytes;
}

TEST(packing_takes_four_bits_a_sample_and_stays_close_on_every_turn_of_a_loop)
{
    enum { FRAMES = RATE - 1 };
    size_t length;
    fill_source();
    uint8_t *bytes = packed_source(FRAMES, &length);
    assert_int_equal(length, HEADER_SIZE + RATE / 2);
    mixer *mix = new_tape(RATE);
    mixer_play(mix, 0, kept(clip_from_packed(bytes, length, NULL)), FULL, true);
    record_until(3);
    double signal = 0, noise = 0;
    for (int i = 0; i < tape.frames; i++) {
        const int error = tape.samples[i][LEFT] - source[i % FRAMES];
        assert_between(error, -600, 600);
        signal += pow(source[i % FRAMES], 2);
        noise += pow(error, 2);
    }
    assert_true(10 * log10(signal / noise) > 35);
    free(bytes);
}

TEST(the_decoder_agrees_with_another_implementation_of_ima_adpcm)
{
    /* The codes swing between large and small changes, to reach every step size and both limits.
     * The hash is of what Python's audioop.adpcm2lin makes of them. */
    uint8_t bytes[HEADER_SIZE + 4000] = {0x89, 'P', 'A', '1', 0x40, 0x1f, 0, 0, 0x40, 0x1f};
    uint32_t state = 1, hash = 0;
    for (int i = 0; i < 4000; i++) {
        state = state * 1664525 + 1013904223;
        bytes[HEADER_SIZE + i] = (state >> 24) & (i % 200 < 40 ? 0xff : 0xbb);
    }
    mixer *mix = new_tape(8000);
    mixer_play(mix, 0, kept(clip_from_packed(bytes, sizeof bytes, NULL)), FULL, false);
    record_until(1);
    for (int i = 0; i < tape.frames; i++)
        hash = hash * 31 + (uint32_t)tape.samples[i][LEFT];
    assert_int_equal(hash, 0x98cf6106);
}

TEST(packed_bytes_that_are_cut_short_are_refused)
{
    size_t length;
    uint8_t *bytes = packed_source(99, &length);
    assert_false(clip_is_packed("play c4", 7));
    for (size_t cut = 0; cut < length; cut++) {
        pp_error error;
        assert_int_equal(clip_is_packed(bytes, cut), cut >= 4);
        assert_null(clip_from_packed(bytes, cut, &error));
        assert_contains(error.message, cut < 4 ? "expected a packed sound" : "cut short");
    }
    free(bytes);
}

TEST(a_damaged_header_is_refused_or_plays_safely)
{
    size_t length;
    uint8_t *bytes = packed_source(100, &length);
    for (int at = 0; at < HEADER_SIZE; at++) {
        const uint8_t good = bytes[at];
        for (int value = 0; value < 256; value++) {
            bytes[at] = (uint8_t)value;
            const uint32_t rate = bytes[4] | bytes[5] << 8 | bytes[6] << 16;
            const bool possible = value == good || at == 12 || at == 13 ||
                                  (at == 14 && value <= 88) || (at == 8 && value == 99) ||
                                  (at >= 4 && at <= 6 && rate >= 1000 && rate <= 384000);
            clip *sound = clip_from_packed(bytes, length, NULL);
            assert_int_equal(sound != NULL, possible);
            if (sound) {
                mixer *mix = new_tape(RATE);
                mixer_play(mix, 0, kept(sound), FULL, true);
                record_until(0.02);
            }
        }
        bytes[at] = good;
    }
    free(bytes);
}
