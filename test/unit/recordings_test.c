/* Other programs' sound files, as the desktop plays them and as each kind of pack does. */
#include "listening.h"

#include "import/import.h"
#include "sound/vorbis/vorbis.h"
#include "support/sound_files.h"

#include <protoplay.h>

enum { RATE = RECORDING_RATE, GP2X_RATE = 22050 };

static const import_machine machines[] = {IMPORT_FOR_DESKTOP, IMPORT_FOR_WEB, IMPORT_FOR_GP2X};

static size_t packed_length;

/* Starts a tape at the machine's rate. */
static const clip *load_for(import_machine machine, const buffer *file)
{
    new_tape(machine == IMPORT_FOR_GP2X ? GP2X_RATE : RATE);
    pp_error error = {""};
    buffer packed = {0};
    clip *sound = NULL;
    if (machine == IMPORT_FOR_DESKTOP)
        sound = clip_load("a.wav", file->bytes, file->length, NULL, &error);
    else if (recording_pack("a.wav", file, machine, &packed, &error))
        sound = vorbis_clip_from_packed(packed.bytes, packed.length, &error);
    assert_string_equal(error.message, "");
    packed_length = packed.length;
    return kept(clip_give(sound, packed.bytes, pp_free));
}

static void play_for(import_machine machine, const buffer *file, bool loop, double seconds)
{
    const clip *sound = load_for(machine, file);
    mixer_play(tape.mix, 0, sound, FULL, loop);
    record_until(seconds);
}

/* How far the tape strays from a cosine whose peak is at `origin`, in percent of that peak. */
static int worst_error(double hertz, double origin, double from, double to)
{
    double worst = 0;
    for (int i = frame_at(from); i < frame_at(to); i++) {
        const double right = TONE_PEAK * cos(2 * M_PI * hertz * ((double)i / tape.rate - origin));
        worst = fmax(worst, fabs(tape.samples[i][LEFT] - right));
    }
    return (int)ceil(100 * worst / TONE_PEAK);
}

static const char *refusal_of(const char *name, const void *bytes, size_t length)
{
    static pp_error error;
    assert_false(sound_check(name, bytes, length, &error));
    assert_null(strchr(error.message, '\n'));
    return error.message;
}

TEST(every_kind_of_file_keeps_its_pitch_level_and_length_on_every_machine)
{
    static const int kinds[][3] = {
        {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 11025, 1},
        {SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG, 44100, 2},
        {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 96000, 2},
        {SF_FORMAT_WAV | SF_FORMAT_PCM_32, 192000, 1},
        {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 48000, 2},
        {SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 44100, 1},
        {SF_FORMAT_WAV | SF_FORMAT_ULAW, 8000, 1},
        {SF_FORMAT_WAV | SF_FORMAT_ALAW, 8000, 1},
        {SF_FORMAT_RF64 | SF_FORMAT_PCM_24, 48000, 2},
        {SF_FORMAT_W64 | SF_FORMAT_FLOAT, 44100, 2},
        {SF_FORMAT_AIFF | SF_FORMAT_PCM_24, 44100, 2},
        {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 48000, 2},
        {SOUND_OGG, 44100, 2},
        {SOUND_OGG, 32000, 1},
        {SOUND_OPUS, 48000, 2},
        {SOUND_MP3, 44100, 2},
        {SOUND_MP3, 22050, 1},
    };
    for (int i = 0; i < PP_COUNT(kinds); i++) {
        const buffer *file = tone_file_bytes(
            (tone_file){kinds[i][0], kinds[i][1], kinds[i][2], .parts = {{440, 0.4}}});
        for (const import_machine *machine = machines; machine < machines + PP_COUNT(machines);
             machine++) {
            play_for(*machine, file, false, 0.5);
            assert_between(worst_error(440, 0, 0.05, 0.35), 0, 8);
            assert_close(end_of_sound(), 0.4, 0.0005);
        }
    }
}

/* These fill their last block, and GSM cannot seek. */
TEST(the_block_codecs_of_wav_play_and_loop)
{
    static const int codecs[] = {SF_FORMAT_IMA_ADPCM, SF_FORMAT_MS_ADPCM, SF_FORMAT_GSM610};
    for (const int *codec = codecs; codec < codecs + PP_COUNT(codecs); codec++) {
        const tone_file tones = {SF_FORMAT_WAV | *codec, 8000, .parts = {{440, 2.4}}};
        play_for(IMPORT_FOR_DESKTOP, tone_file_bytes(tones), true, 3);
        assert_close(frequency(0.1, 0.3), 440, 2);
        assert_close(frequency(2.7, 2.9), 440, 2);
    }
}

TEST(lossless_sound_at_the_mixers_rate_is_played_sample_for_sample)
{
    static const double lengths[] = {0.1, 2.5}; /* loaded whole, and streamed */
    for (const double *seconds = lengths; seconds < lengths + PP_COUNT(lengths); seconds++) {
        play_for(IMPORT_FOR_DESKTOP,
                 tone_file_bytes((tone_file){SOUND_FLAC, RATE, 2, 1, .parts = {{9000, *seconds}}}),
                 false, *seconds);
        for (int i = 0; i < tape.frames; i++) {
            assert_int_equal(tape.samples[i][LEFT],
                             lround(TONE_PEAK * cos(2 * M_PI * 9000.0 * i / RATE)));
            assert_int_equal(tape.samples[i][RIGHT], 0);
        }
    }
}

/* A cosine ends at its peak, where a filter that saw silence beyond would do the most harm. */
TEST(a_seamless_loop_stays_seamless_at_any_rate)
{
    static const int rates[] = {8000, 11025, 22050, 32000, 44100, 48000, 96000};
    for (const int *rate = rates; rate < rates + PP_COUNT(rates); rate++) {
        const buffer *file = tone_file_bytes((tone_file){SOUND_WAV, *rate, .parts = {{1500, 0.2}}});
        for (const import_machine *machine = machines; machine < machines + PP_COUNT(machines);
             machine++) {
            play_for(*machine, file, true, 1);
            assert_between(worst_error(1500, 0, 0.02, 1), 0, *machine == IMPORT_FOR_GP2X ? 8 : 1);
        }
    }
}

TEST(a_loop_of_no_whole_number_of_frames_is_in_tune_and_does_not_click)
{
    static const int lengths[] = {109, 48011}; /* one cycle, and 440 cycles */
    for (const int *frames = lengths; frames < lengths + PP_COUNT(lengths); frames++) {
        const double seconds = *frames / 48000.0, hertz = round(440 * seconds) / seconds;
        const buffer *file =
            tone_file_bytes((tone_file){SOUND_WAV, 48000, .parts = {{hertz, seconds}}});
        for (const import_machine *machine = machines; machine < machines + PP_COUNT(machines);
             machine++) {
            play_for(*machine, file, true, 2.5);
            const double heard = frequency(0.1, 2.5);
            assert_close(1200 * log2(heard / hertz), 0, 1);
            assert_between(worst_error(heard, 0, 0.02, 2.5), 0, 3);
        }
    }
}

TEST(a_long_compressed_loop_has_no_gap)
{
    static const int kinds[][2] = {
        {SOUND_MP3, 44100}, {SOUND_MP3, 48000}, {SOUND_OGG, 44100}, {SOUND_FLAC, 48000}};
    for (int i = 0; i < PP_COUNT(kinds); i++) {
        const buffer *file =
            tone_file_bytes((tone_file){kinds[i][0], kinds[i][1], 2, .parts = {{200, 2.1}}});
        for (const import_machine *machine = machines; machine < machines + PP_COUNT(machines);
             machine++) {
            play_for(*machine, file, true, 4.5);
            /* The encoder itself has blurred the step up from silence at the file's ends. */
            const double blur = kinds[i][0] == SOUND_MP3 ? 0.001 : 0;
            assert_between(worst_error(200, 0, 0.02, 2.1 - blur), 0, 10);
            assert_between(worst_error(200, 0, 2.1 + blur, 4.2 - blur), 0, 10);
            assert_between(worst_error(200, 0, 4.2 + blur, 4.5), 0, 10);
        }
    }
}

TEST(an_mp3_that_does_not_say_how_it_was_padded_starts_on_time_and_loops_within_2_ms)
{
    buffer *file = tone_file_bytes((tone_file){SOUND_MP3, RATE, .parts = {{200, 0.5}}});
    char *tag = memmem(file->bytes, 64, "Xing", 4);
    assert_non_null(tag);
    const char *second_frame = memmem(tag + 150, 1000, "\xff\xfb", 2);
    const buffer bare = {.bytes = (char *)second_frame,
                         .length = file->length - (size_t)(second_frame - file->bytes)};
    play_for(IMPORT_FOR_DESKTOP, &bare, true, 1);
    assert_between(worst_error(200, 0, 0.01, 0.49), 0, 5);
    for (int ms = 480; ms < 540; ms++)
        assert_true(peak(ms / 1000.0, (ms + 2) / 1000.0) > TONE_PEAK / 4);
}

TEST(an_intro_plays_once_and_only_a_single_play_has_the_tail)
{
    static const int kinds[][2] = {{SOUND_WAV, 44100}, {SOUND_WAV, 32000},  {SOUND_FLAC, 48000},
                                   {SOUND_OGG, 44100}, {SOUND_OPUS, 48000}, {SOUND_OGG, 22050}};
    for (int i = 0; i < PP_COUNT(kinds); i++) {
        const double round = i % 2 ? 0.2 : 1.8, end = 0.2 + round;
        const buffer *file = tone_file_bytes((tone_file){
            kinds[i][0], kinds[i][1], .parts = {{300, 0.2}, {200, round}, {100, 0.2}}, true});
        for (const import_machine *machine = machines; machine < machines + PP_COUNT(machines);
             machine++) {
            play_for(*machine, file, true, end + round + 0.2);
            assert_between(worst_error(300, 0, 0.03, 0.19), 0, 8);
            assert_between(worst_error(200, 0.2, 0.21, end + round + 0.2), 0, 12);
            play_for(*machine, file, false, end + 0.3);
            assert_between(worst_error(200, 0.2, 0.21, end), 0, 12);
            assert_between(worst_error(100, end, end, end + 0.17), 0, 12);
            assert_close(end_of_sound(), end + 0.2, 0.0005);
        }
    }
}

static void add_id3_text(buffer *tag, const char *key, const char *value)
{
    const uint8_t size = (uint8_t)(strlen(key) + strlen(value) + 2);
    buffer_add(tag, (uint8_t[]){'T', 'X', 'X', 'X', 0, 0, 0, size, 0, 0, 0}, 11);
    buffer_add_string(tag, key);
    buffer_add(tag, value, strlen(value));
}

TEST(loop_points_may_be_times_and_may_be_in_an_mp3s_tag)
{
    const buffer *plain =
        tone_file_bytes((tone_file){SOUND_MP3, RATE, .parts = {{300, 0.2}, {200, 0.4}, {100, 2}}});
    buffer file = {0};
    buffer_add(&file, "ID3\3\0\0\0\0\0\0", 10);
    add_id3_text(&file, "loop_start", "0.2");
    add_id3_text(&file, "LOOP-END", "0:00.600");
    file.bytes[9] = (char)(file.length - 10);
    buffer_append(&file, plain);
    play_for(IMPORT_FOR_DESKTOP, &file, true, 1.5);
    assert_between(worst_error(200, 0.2, 0.21, 1.5), 0, 10);
    buffer_free(&file);
}

TEST(a_module_goes_back_to_where_its_song_says_and_keeps_time)
{
    const double pattern = (double)MODULE_PATTERN_FRAMES / RATE;
    for (const import_machine *machine = machines; machine < machines + PP_COUNT(machines);
         machine++) {
        play_for(*machine, module_file_bytes(), true, 6);
        assert_close(frequency(0.02, pattern), MODULE_LOW_HERTZ, 2);
        for (int round = 1; round < 13; round++)
            assert_close(frequency((round + 0.1) * pattern, (round + 0.9) * pattern),
                         MODULE_HIGH_HERTZ, 2);
        /* Each round strikes the note anew, so a late one would be out of phase with the first.
         */
        const int later = frame_at(11 * pattern);
        for (int i = frame_at(1.2 * pattern); i < frame_at(1.4 * pattern); i++)
            assert_between(tape.samples[i + later][LEFT] - tape.samples[i][LEFT], -400, 400);
        play_for(*machine, module_file_bytes(), false, 2);
        assert_close(end_of_sound(), 2 * pattern + 0.05, 0.051);
    }
}

TEST(surround_is_mixed_down_by_each_formats_own_order_of_channels)
{
    static const int cases[][4] = {/* format, channel, heard on the left, on the right */
                                   {SOUND_WAV, 2, 0, 1}, {SOUND_WAV, 3, 1, 1},
                                   {SOUND_WAV, 4, 0, 0}, {SOUND_WAV, 5, 1, 0},
                                   {SOUND_OGG, 2, 1, 1}, {SOUND_OGG, 3, 0, 1}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        /* From 40 kHz up, libvorbis 1.3.7's encoder of six channels leaks. */
        const tone_file tones = {cases[i][0], 32000, 6, cases[i][1], .parts = {{440, 0.1}}};
        play_for(IMPORT_FOR_DESKTOP, tone_file_bytes(tones), false, 0.1);
        assert_int_equal(peak_on(LEFT, 0, 0.1) > 2000, cases[i][2]);
        assert_int_equal(peak_on(RIGHT, 0, 0.1) > 2000, cases[i][3]);
    }
}

TEST(the_page_has_stereo_and_high_notes_and_a_vorbis_file_costs_what_it_did)
{
    const buffer *file =
        tone_file_bytes((tone_file){SOUND_OGG, RATE, 2, 2, .parts = {{14000, 2.5}}});
    play_for(IMPORT_FOR_DESKTOP, file, false, 2.5);
    static int16_t desktop[RATE * 5 / 2][2];
    memcpy(desktop, tape.samples, sizeof desktop);
    play_for(IMPORT_FOR_WEB, file, false, 2.5);
    assert_between(packed_length, file->length, file->length + 64);
    for (int i = 0; i < tape.frames; i++)
        assert_between(tape.samples[i][RIGHT] - desktop[i][RIGHT], -1, 1);
    assert_true(peak_on(RIGHT, 1, 2) > TONE_PEAK * 0.9 && peak_on(LEFT, 1, 2) < TONE_PEAK / 20);
}

TEST(music_can_be_taken_to_any_tick_in_any_round)
{
    static const int formats[] = {SOUND_WAV, SOUND_OGG, SOUND_FLAC};
    for (const int *format = formats; format < formats + PP_COUNT(formats); format++) {
        /* Its loop is 3 s long, so tick 366 is 0.1 s past the intro's length into the third. */
        const buffer *file = tone_file_bytes((tone_file){
            *format, *format == SOUND_OGG ? RATE : 48000, .parts = {{300, 0.2}, {7, 3}}, true});
        for (const import_machine *machine = machines; machine < machines + PP_COUNT(machines);
             machine++) {
            const clip *sound = load_for(*machine, file);
            mixer_set_music(tape.mix, sound, 100, 0);
            mixer_move_music(tape.mix, 366);
            assert_int_equal(mixer_music_lead(tape.mix, 360), 100);
            record_until(0.5);
            assert_between(worst_error(7, 0.2 - 6.1, 0.02, 0.5), 0, 8);
            assert_between(mixer_music_lead(tape.mix, 396), 0, 3);
        }
    }
}

TEST(a_score_and_a_module_can_be_taken_there_too)
{
    new_tape(RATE);
    mixer_set_music(tape.mix, written("wave triangle\nplay a4:500ms a5:500ms"), 100, 0);
    mixer_move_music(tape.mix, 60 + 45);
    record_until(0.5);
    assert_close(frequency(0.02, 0.24), 880, 2);
    assert_close(frequency(0.27, 0.5), 440, 2);

    buffer *file = module_file_bytes();
    file->bytes[950] = 8;
    file->bytes[953] = 0;
    file->bytes[959] = 1; /* seven low patterns, and then the high one */
    const clip *song = load_for(IMPORT_FOR_DESKTOP, file);
    mixer_set_music(tape.mix, song, 100, 0);
    mixer_move_music(tape.mix, 180);
    record_until(0.4);
    const double change = 7.0 * MODULE_PATTERN_FRAMES / RATE - 3;
    assert_close(frequency(change - 0.03, change), MODULE_LOW_HERTZ, 3);
    assert_close(frequency(change + 0.003, change + 0.03), MODULE_HIGH_HERTZ, 3);
}

TEST(a_file_is_known_by_its_contents)
{
    static const char *const names[] = {"a.wav", "a.sound", "a.png", "theme", "a.json"};
    const buffer *file = tone_file_bytes((tone_file){SOUND_MP3, RATE, .parts = {{440, 0.1}}});
    for (const char *const *name = names; name < names + PP_COUNT(names); name++)
        assert_true(sound_check(*name, file->bytes, file->length, NULL));
    assert_true(sound_check("tune.txt", "play c4", 7, NULL));
}

TEST(what_cannot_be_played_gets_a_line_that_says_what_to_do)
{
    assert_string_equal(refusal_of("a.mp3", "", 0),
                        "a.mp3: the sound cannot be decoded (the file is empty); export it again");
    assert_contains(refusal_of("a.mp3", "ID3", 3), "(it has no MP3 frames); export it again");
    assert_contains(refusal_of("a.ogg", "OggS\0", 5), "Ogg headers are damaged");
    assert_contains(refusal_of("a.xm", "Extended Module: ", 17), "the module is damaged");
    assert_contains(refusal_of("a.wav", "<html>", 6), "of no known kind); export it as OGG or WAV");
    assert_contains(refusal_of("a.json", "{\"x\": 1}", 8), "of no known kind");
    assert_contains(refusal_of("a.bin", "\1\0\2", 3), "of no known kind");
    const buffer *wide = tone_file_bytes((tone_file){SOUND_WAV, RATE, 9, .parts = {{440, 0.01}}});
    assert_contains(refusal_of("a.wav", wide->bytes, wide->length), "9 channels; the limit is 8");
    const buffer *empty = tone_file_bytes((tone_file){SOUND_WAV, .rate = RATE});
    assert_contains(refusal_of("a.wav", empty->bytes, empty->length), "it has no samples");
}

TEST(damage_deep_in_a_file_is_found_by_a_check_and_played_over)
{
    buffer *file = tone_file_bytes((tone_file){SOUND_FLAC, RATE, .parts = {{441.3, 3}}});
    assert_contains(refusal_of("a.flac", file->bytes, file->length / 2), "it is cut short");
    file = tone_file_bytes((tone_file){SOUND_OGG, RATE, 2, .parts = {{441.3, 9}}});
    memset(file->bytes + file->length * 2 / 3, 1, 20);
    assert_contains(refusal_of("a.ogg", file->bytes, file->length), "a part of it is damaged");
    play_for(IMPORT_FOR_DESKTOP, file, true, 9.5);
    assert_close(frequency(9.1, 9.5), 441.3, 1);
}

TEST(a_file_with_any_bytes_changed_is_refused_or_plays_safely)
{
    static const int formats[] = {SOUND_WAV, SOUND_FLAC, SOUND_OGG, SOUND_OPUS, SOUND_MP3, 0};
    pp_rng dice = pp_rng_seeded(1);
    for (const int *format = formats; format < formats + PP_COUNT(formats); format++) {
        const tone_file tones = {*format, 48000, .parts = {{300, 0.02}, {200, 0.05}},
                                 .loops_second_part = *format != SOUND_MP3};
        buffer *file = *format ? tone_file_bytes(tones) : module_file_bytes();
        for (int trial = 0; trial < 30; trial++) {
            char *byte = file->bytes + pp_rng_next(&dice) % (trial % 2 ? 100 : file->length);
            const char good = *byte;
            *byte = (char)pp_rng_next(&dice);
            pp_error error = {""};
            mixer *mix = new_tape(RATE);
            clip *sound = clip_load("a.wav", file->bytes, file->length, NULL, &error);
            assert_true(sound || strncmp(error.message, "a.wav: ", 7) == 0);
            mixer_play(mix, 0, sound ? kept(sound) : NULL, FULL, true);
            record_until(0.2);
            *byte = good;
        }
    }
}
