#include "listening.h"

#include "sound/packed.h"

#include <protoplay.h>

enum { RATE = 22050, HEADER_SIZE = sizeof(packed_header) };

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
    mixer_play(mix, 0, kept(clip_of_samples(samples, 4, 2, RATE)), FULL, false);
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
    mixer_play(mix, 0, kept(clip_of_samples(samples, 3, 1, 11025)), FULL, true);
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
    const clip *sound = kept(clip_of_samples(source, RATE / 2, 2, 384000));
    mixer_play(mix, 0, sound, (mixer_levels){100, 800, 0}, true);
    record_until(0.1);
    for (int i = 0; i < tape.frames; i++)
        assert_int_equal(tape.samples[i][RIGHT], source[i * 768 % (RATE / 2) * 2 + 1]);
}

/* For free(), and no longer than it must be, so that a sanitizer sees a read past its end. */
static uint8_t *packed_source(uint32_t frames, size_t *length)
{
    const packed_header head = {PACKED_MAGIC, RECORDING_ADPCM, 1, RATE,
                                course_plain(frames, 0, frames)};
    *length = sizeof head + adpcm_length(frames);
    uint8_t *bytes = memcpy(must_alloc(*length), &head, sizeof head);
    for (uint32_t at = 0; at < frames; at += ADPCM_BLOCK_FRAMES)
        adpcm_encode_block(source + at, (uint32_t)pp_min((int)(frames - at), ADPCM_BLOCK_FRAMES),
                           bytes + sizeof head + adpcm_length(at));
    return bytes;
}

TEST(packing_takes_four_bits_a_sample_and_stays_close_on_every_turn_of_a_loop)
{
    enum { FRAMES = RATE - 1 };
    size_t length;
    fill_source();
    uint8_t *bytes = packed_source(FRAMES, &length);
    assert_int_equal(length, HEADER_SIZE + RATE / 2 + 11 * ADPCM_HEAD_SIZE);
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
    uint8_t block[ADPCM_HEAD_SIZE + ADPCM_BLOCK_FRAMES / 2];
    adpcm_state decoder = {0};
    uint32_t state = 1, hash = 0;
    for (int i = 0; i < 4000; i++) {
        int16_t samples[2];
        state = state * 1664525 + 1013904223;
        block[ADPCM_HEAD_SIZE + 1] = (state >> 24) & (i % 200 < 40 ? 0xff : 0xbb);
        adpcm_decode(&decoder, block, 2, 2, samples);
        hash = (hash * 31 + (uint32_t)samples[0]) * 31 + (uint32_t)samples[1];
    }
    assert_int_equal(hash, 0x98cf6106);
}

TEST(packed_bytes_that_are_cut_short_are_refused)
{
    size_t length;
    uint8_t *bytes = packed_source(99, &length);
    assert_false(packed_has_magic("play c4", 7));
    for (size_t cut = 0; cut < length; cut++) {
        pp_error error;
        assert_int_equal(packed_has_magic(bytes, cut), cut >= 4);
        assert_null(clip_from_packed(bytes, cut, &error));
        assert_contains(error.message,
                        cut < 4 ? "only recordings that were built in" : "cut short");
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
            clip *sound = clip_from_packed(bytes, length, NULL);
            /* Only another rate, loop or exit can be right. */
            if (at < 12 || at >= 28)
                assert_int_equal(sound != NULL, value == good);
            if (sound) {
                mixer *mix = new_tape(RATE);
                mixer_play(mix, 0, kept(sound), FULL, true);
                mixer_play(mix, 1, sound, FULL, false);
                record_until(0.02);
            }
        }
        bytes[at] = good;
    }
    free(bytes);
}
