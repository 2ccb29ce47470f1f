/* MP3, with libmpg123. An encoder puts silence before the sound and after it. Most say how much in
 * a tag, and the library then leaves it out; without the tag it is found here. */
#include "original.h"

#include <protoplay/format.h>

#include <math.h>
#include <mpg123.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_LEAD = 576 + 529, MOST_PADDING = 1728, TAIL_FRAMES = 2 * MOST_PADDING };

/* A frame may keep its data in those before it. At a low bit rate that reaches so many back. */
enum { RUN_UP = 32 };

static ssize_t on_read(void *user, void *to, size_t count)
{
    return (ssize_t)cursor_read(user, to, count);
}

static bool open_file(decoding *d, pp_error *error)
{
    const sound_facts *known = &d->input.file->facts;
    mpg123_handle *mp3 = d->handle = mpg123_new(NULL, NULL);
    long rate;
    int channels, encoding;
    if (!mp3 ||
        mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT,
                     0) ||
        mpg123_param(mp3, MPG123_PREFRAMES, RUN_UP, 0) ||
        mpg123_replace_reader_handle(mp3, on_read, cursor_seek, NULL) ||
        mpg123_open_handle(mp3, &d->input) || mpg123_getformat(mp3, &rate, &channels, &encoding) ||
        (known->channels && known->channels != channels))
        return decoding_fail(error, "it has no MP3 frames");
    /* Later frames are brought to the form of the first. */
    mpg123_format_none(mp3);
    mpg123_format(mp3, rate, channels, MPG123_ENC_FLOAT_32);
    return known->lead == 0 || decoding_skip(d, known->lead);
}

static size_t read_frames(decoding *d, float *samples, size_t count)
{
    const size_t frame_size = (size_t)d->input.file->facts.channels * sizeof *samples;
    size_t given = 0;
    while (mpg123_read(d->handle, samples, count * frame_size, &given) == MPG123_NEW_FORMAT &&
           given == 0) {
    }
    return given / frame_size;
}

static bool seek_frame(decoding *d, int64_t frame)
{
    return mpg123_seek(d->handle, frame + d->input.file->facts.lead, SEEK_SET) >= 0;
}

/* The padding is what is much quieter than the sound before it. */
static int64_t padding_of(decoding *d, const sound_facts *facts)
{
    float tail[TAIL_FRAMES * 2], peak = 0;
    if (facts->frames < TAIL_FRAMES || !seek_frame(d, facts->frames - TAIL_FRAMES) ||
        read_frames(d, tail, TAIL_FRAMES) != TAIL_FRAMES)
        return 0;
    const int count = TAIL_FRAMES * facts->channels;
    for (int i = 0; i < count; i++)
        peak = fmaxf(peak, fabsf(tail[i]));
    int quiet = 0;
    while (quiet < MOST_PADDING * facts->channels && fabsf(tail[count - 1 - quiet]) <= peak / 16)
        quiet++;
    return quiet / facts->channels;
}

static void read_loop(mpg123_handle *mp3, sound_facts *facts)
{
    mpg123_id3v2 *id3 = NULL;
    loop_tags tags = {0};
    mpg123_id3(mp3, NULL, &id3);
    for (size_t i = 0; id3 && i < id3->extras; i++) {
        const mpg123_text *extra = &id3->extra[i];
        if (extra->description.fill == 0 || extra->text.fill == 0)
            continue;
        const char *comment = pp_format("%.20s=%.40s", extra->description.p, extra->text.p);
        loop_tags_add(&tags, comment, strlen(comment), facts->rate);
    }
    loop_tags_apply(&tags, facts);
}

static bool describe(decoding *d, sound_facts *facts, pp_error *error)
{
    long rate, delay = -1;
    int encoding;
    mpg123_getformat(d->handle, &rate, &facts->channels, &encoding);
    facts->rate = (int)rate;
    if (mpg123_scan(d->handle) != MPG123_OK)
        return decoding_fail(error, mpg123_strerror(d->handle));
    facts->frames = mpg123_length(d->handle);
    mpg123_getstate(d->handle, MPG123_ENC_DELAY, &delay, NULL);
    if (delay < 0 && facts->frames > USUAL_LEAD) {
        facts->lead = USUAL_LEAD;
        facts->frames -= USUAL_LEAD;
        facts->loop_end = facts->frames - padding_of(d, facts);
    }
    read_loop(d->handle, facts);
    return true;
}

static void close_file(decoding *d) { mpg123_delete(d->handle); }

const decoder mp3_decoder = {.open = open_file,
                             .describe = describe,
                             .read = read_frames,
                             .seek = seek_frame,
                             .close = close_file};
