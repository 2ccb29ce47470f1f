#include "sound_files.h"

#include "check.h"

#include <protoplay.h>

#include <math.h>
#include <ogg/ogg.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static buffer file;

static int frames_of(const tone_file *tones, int part)
{
    return (int)lround(tones->parts[part].seconds * tones->rate);
}

/* libsndfile 1.2.0 garbles 16-bit stereo on its way to an MP3. */
static void write_part(SNDFILE *out, const tone_file *tones, int part)
{
    enum { BLOCK = 512, MOST_CHANNELS = 16 };
    int block[BLOCK * MOST_CHANNELS];
    for (int done = 0; done < frames_of(tones, part); done += BLOCK) {
        const int count = pp_min(BLOCK, frames_of(tones, part) - done);
        for (int i = 0; i < count; i++) {
            const double angle = 2 * M_PI * tones->parts[part].hertz * (done + i) / tones->rate;
            const int sample = (int)lround(TONE_PEAK * cos(angle)) * 65536;
            for (int channel = 0; channel < tones->channels; channel++) {
                const bool sounds = !tones->only_channel || tones->only_channel == channel + 1;
                block[i * tones->channels + channel] = sounds ? sample : 0;
            }
        }
        assert_int_equal(sf_writef_int(out, block, count), count);
    }
}

/* After the samples, as samplers put it. Its end is included. */
static void add_smpl_chunk(uint32_t start, uint32_t length)
{
    const uint32_t chunk[] = {60, [8] = 1, [12] = start, [13] = start + length - 1, [15] = 0};
    buffer_add(&file, "smpl", 4);
    buffer_add(&file, chunk, sizeof chunk);
    memcpy(file.bytes + 4, &(uint32_t){(uint32_t)file.length - 8}, 4);
}

static void overwrite(const char *was, const char *now)
{
    for (size_t at = 0; at + strlen(was) <= file.length; at++) {
        if (strncasecmp(file.bytes + at, was, strlen(was)) == 0) {
            memcpy(file.bytes + at, now, strlen(was));
            return;
        }
    }
    fail_msg("the file has no %s", was);
}

static void mend_ogg_checksums(void)
{
    for (uint8_t *at = (uint8_t *)file.bytes; at < (uint8_t *)file.bytes + file.length;) {
        ogg_page page = {at, 27 + at[26], at + 27 + at[26], 0};
        for (int i = 0; i < at[26]; i++)
            page.body_len += at[27 + i];
        ogg_page_checksum_set(&page);
        at = page.body + page.body_len;
    }
}

/* libsndfile writes only the usual comments, so two of those are given other names. */
static void mark_loop(const tone_file *tones)
{
    if ((tones->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAV) {
        add_smpl_chunk((uint32_t)frames_of(tones, 0), (uint32_t)frames_of(tones, 1));
        return;
    }
    overwrite("title=", "LOOPST");
    overwrite("artist=", "LoopLen");
    if ((tones->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG)
        mend_ogg_checksums();
}

buffer *tone_file_bytes(tone_file tones)
{
    tones.channels = pp_max(tones.channels, 1);
    const int memory = memfd_create("sound", 0);
    SF_INFO info = {.samplerate = tones.rate, .channels = tones.channels, .format = tones.format};
    SNDFILE *out = sf_open_fd(memory, SFM_WRITE, &info, SF_FALSE);
    if (!out)
        fail_msg("format %#x: %s", tones.format, sf_strerror(NULL));
    sf_command(out, SFC_SET_SCALE_INT_FLOAT_WRITE, NULL, SF_TRUE);
    if (tones.loops_second_part) {
        sf_set_string(out, SF_STR_TITLE, pp_format("ART=%d", frames_of(&tones, 0)));
        sf_set_string(out, SF_STR_ARTIST, pp_format("gth=%d", frames_of(&tones, 1)));
    }
    for (int part = 0; part < PP_COUNT(tones.parts); part++)
        write_part(out, &tones, part);
    sf_close(out);
    const size_t length = (size_t)lseek(memory, 0, SEEK_END);
    assert_true(buffer_reserve(&file, length));
    assert_int_equal(pread(memory, file.bytes, length, 0), length);
    buffer_set_length(&file, length);
    close(memory);
    if (tones.loops_second_part)
        mark_loop(&tones);
    return &file;
}

buffer *module_file_bytes(void)
{
    enum { PATTERNS_AT = 1084, PATTERN_SIZE = 1024, ROW_SIZE = 16, WAVE_LENGTH = 32 };
    uint8_t bytes[PATTERNS_AT + 2 * PATTERN_SIZE + 2 + WAVE_LENGTH] = {0};
    uint8_t *first = bytes + PATTERNS_AT, *second = first + PATTERN_SIZE;
    /* The sample's length, volume and loop, in words; then two orders. */
    memcpy(bytes + 42, (uint8_t[]){0, 1 + WAVE_LENGTH / 2, 0, 64, 0, 1, 0, WAVE_LENGTH / 2}, 8);
    memcpy(bytes + 950, (uint8_t[]){2, 127, 0, 1}, 4);
    memcpy(bytes + 1080, (char[]){'M', '.', 'K', '.'}, 4);
    memcpy(first, (uint8_t[]){428 >> 8, 428 & 255, 0x1f, 133}, 4);
    memcpy(first + 3 * ROW_SIZE, (uint8_t[]){0, 0, 0x0d, 0}, 4);
    memcpy(second, (uint8_t[]){0, 214, 0x10, 0}, 4);
    memcpy(second + 3 * ROW_SIZE, (uint8_t[]){0, 0, 0x0b, 1}, 4);
    for (int i = 0; i < WAVE_LENGTH; i++)
        second[PATTERN_SIZE + 2 + i] = (uint8_t)lround(120 * sin(2 * M_PI * i / WAVE_LENGTH));
    buffer_set_length(&file, 0);
    buffer_add(&file, bytes, sizeof bytes);
    return &file;
}
