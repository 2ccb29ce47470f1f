/* Sounds from sfxr, jsfxr and sfxr-qt. */
#include "listening.h"

#include "import/import.h"
#include "support/process.h"

#include <protoplay.h>

#include <glob.h>
#include <sndfile.h>

enum { RATE = 44100 };

static void play(const char *name, const void *bytes, size_t length)
{
    pp_error error = {""};
    mixer *mix = new_tape(RATE);
    clip *sound = clip_load(name, bytes, length, NULL, &error);
    assert_string_equal(error.message, "");
    mixer_play(mix, 0, kept(sound), FULL, false);
    record_until(3);
}

/* 0.25 s of sustain and 0.1 s of decay, in periods of 100 / (0.3^2 + 0.001) eighths of a frame. */
static void play_jsfxr(const char *more)
{
    const char *text = pp_format("{\"p_base_freq\": 0.3, \"p_env_sustain\": 0.332039, "
                                 "\"p_env_decay\": 0.21, \"sound_vol\": 0.25, %s}",
                                 more);
    play("a.json", text, strlen(text));
}
#define HERTZ (8.0 * RATE / 1098)

static const char *refusal_of(const char *name, const char *text)
{
    static pp_error error;
    assert_false(sound_check(name, text, strlen(text), &error));
    return error.message;
}

TEST(pitch_length_and_level_are_as_jsfxr_has_them)
{
    play_jsfxr("\"wave_type\": 2");
    assert_close(frequency(0, 0.25), HERTZ, 0.1);
    assert_close(end_of_sound(), 0.35, 0.001);
    /* The phaser, at no delay, doubles it. */
    assert_close(strength(HERTZ, 0, 0.25) / 32768, 2 * (exp(0.25) - 1), 0.005);
}

TEST(an_arpeggio_steps_once_and_a_falling_pitch_ends_at_its_limit)
{
    play_jsfxr("\"p_arp_mod\": 0.745356, \"p_arp_speed\": \"0.5\"");
    assert_close(frequency(0, 5032.0 / RATE), HERTZ, 1);
    assert_close(frequency(5100.0 / RATE, 0.25), 2 * HERTZ, 2);
    play_jsfxr("\"p_freq_ramp\": -0.3, \"p_freq_limit\": 0.2");
    assert_close(end_of_sound(), log(0.091 / 0.041) / log(1 + 0.01 * 0.027) / RATE, 0.001);
}

/* A triangle has no second harmonic, and a saw has half of the first. */
TEST(only_jsfxrs_saw_follows_the_duty)
{
    play_jsfxr("\"wave_type\": 1");
    assert_close(strength(2 * HERTZ, 0, 0.25) / strength(HERTZ, 0, 0.25), 0, 0.01);
    const char *text = "{\"properties\": {\"baseFrequency\": 0.3, \"waveForm\": \"Sawtooth\"}}";
    play("a.sfxj", text, strlen(text));
    assert_close(strength(2 * HERTZ, 0, 0.2) / strength(HERTZ, 0, 0.2), 0.5, 0.01);
}

TEST(the_binary_file_has_decay_before_punch_and_a_stray_byte)
{
    uint8_t file[105] = {102, 0, 0, 0, 2};
    const float values[] = {0.5f, 0.3f, [11] = 0.332039f, [12] = 0.21f, [13] = 0};
    memcpy(file + 8, values, sizeof values);
    memcpy(file + 69, &(float){1}, 4);
    play("a.sfxr", file, sizeof file);
    assert_close(end_of_sound(), 0.35, 0.001);
    assert_close(strength(HERTZ, 0, 0.25) / 32768, 2 * 0.4 * 0.5, 0.005);
    pp_error error;
    assert_false(sound_check("a.sfxr", file, sizeof file - 1, &error));
    assert_contains(error.message, "it is cut short");
}

TEST(a_bad_setting_is_named)
{
    assert_string_equal(refusal_of("a.json", "{\"p_base_freq\": 0.3, \"p_env_decay\": 1e9}"),
                        "a.json: expected a number from -4 to 4 for p_env_decay");
    assert_contains(refusal_of("a.json", "{\"p_base_freq\": null}"), "for p_base_freq");
    assert_contains(refusal_of("a.json", "{\"p_base_freq\": 0, \"wave_type\": 9}"), "its wave is");
    assert_contains(refusal_of("a.json", "{\"p_base_freq\": 0.3,\n"),
                    "a.json: line 2: the JSON is damaged");
}

static glob_t corpus_files(const char *pattern)
{
    glob_t found;
    if (!getenv("CORPUS") ||
        glob(pp_format("%s/%s", getenv("CORPUS"), pattern), GLOB_BRACE, NULL, &found) != 0)
        skip();
    return found;
}

SCRATCH_TEST(sfxr_qts_own_exports_are_matched)
{
    glob_t found = corpus_files("sfxr/sfxr-qt/synthesizer/input/*.sfxj");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i], *name = strrchr(path, '/') + 1;
        size_t length;
        const char *bytes = read_file(path, &length);
        play(name, bytes, length);
        SF_INFO info = {0};
        SNDFILE *export = sf_open(pp_format("%.*s../expected/%.*s.wav", (int)(name - path), path,
                                            (int)strlen(name) - 5, name),
                                  SFM_READ, &info);
        assert_non_null(export);
        double signal = 0, noise = 0;
        short theirs;
        for (int at = 0; sf_read_short(export, &theirs, 1) == 1; at++) {
            signal += pow(theirs, 2);
            noise += pow(tape.samples[at][LEFT] - theirs, 2);
        }
        sf_close(export);
        assert_between(frame_at(end_of_sound()), info.frames - 20, info.frames);
        assert_between(lround(10 * log10(signal / (noise + 1))), 30, 200);
    }
    globfree(&found);
}

SCRATCH_TEST(real_sounds_and_modules_are_heard)
{
    glob_t found = corpus_files("{sfxr/*/*.{json,sfxr},music/{*,*/*}/*.{it,s3m,mod,MOD,xm}}");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t length;
        const char *bytes = read_file(found.gl_pathv[i], &length);
        play(found.gl_pathv[i], bytes, length);
        assert_between(pp_max(peak(0, 3), peak_on(RIGHT, 0, 3)), 500, 32768);
    }
    globfree(&found);
}
