/* Ogg Vorbis and Opus, with their makers' libraries. */
#include "original.h"

#include <protoplay/fixed.h>

#include <opusfile.h>
#include <stdlib.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#define BAD_HEADERS "its Ogg headers are damaged, or are neither Vorbis nor Opus"
#define UNLIKE_PARTS "it chains recordings that differ in rate or channels"

enum { OPUS_RATE = 48000 };

static int on_seek(void *user, int64_t offset, int whence)
{
    return cursor_seek(user, offset, whence) < 0 ? -1 : 0;
}

static void read_loop(char **comments, const int *lengths, int count, sound_facts *facts)
{
    loop_tags tags = {0};
    for (int i = 0; i < count; i++)
        loop_tags_add(&tags, comments[i], (size_t)lengths[i], facts->rate);
    loop_tags_apply(&tags, facts);
}

/* ---- Vorbis ---- */

static size_t on_vorbis_read(void *to, size_t size, size_t count, void *user)
{
    return size ? cursor_read(user, to, size * count) / size : 0;
}

static long on_vorbis_tell(void *user) { return (long)cursor_tell(user); }

static bool open_vorbis(decoding *d, pp_error *error)
{
    const ov_callbacks calls = {on_vorbis_read, on_seek, NULL, on_vorbis_tell};
    d->handle = must_alloc(sizeof(OggVorbis_File));
    return ov_open_callbacks(&d->input, d->handle, NULL, 0, calls) == 0 ||
           decoding_fail(error, BAD_HEADERS);
}

static bool describe_vorbis(decoding *d, sound_facts *facts, pp_error *error)
{
    const vorbis_info *first = ov_info(d->handle, 0);
    for (int link = 1; link < ov_streams(d->handle); link++) {
        const vorbis_info *next = ov_info(d->handle, link);
        if (next->rate != first->rate || next->channels != first->channels)
            return decoding_fail(error, UNLIKE_PARTS);
    }
    *facts = (sound_facts){.rate = pp_saturate(first->rate),
                           .channels = first->channels,
                           .frames = ov_pcm_total(d->handle, -1)};
    const vorbis_comment *list = ov_comment(d->handle, 0);
    read_loop(list->user_comments, list->comment_lengths, list->comments, facts);
    return true;
}

static size_t read_vorbis(decoding *d, float *samples, size_t count)
{
    const int channels = d->input.file->facts.channels;
    float **planes;
    long given;
    while ((given = ov_read_float(d->handle, &planes, (int)count, NULL)) == OV_HOLE)
        d->is_damaged = true;
    /* The file may have been saved over since it was described. */
    if (given <= 0 || ov_info(d->handle, -1)->channels != channels)
        return 0;
    for (long frame = 0; frame < given; frame++)
        for (int channel = 0; channel < channels; channel++)
            *samples++ = planes[channel][frame];
    return (size_t)given;
}

static bool seek_vorbis(decoding *d, int64_t frame) { return ov_pcm_seek(d->handle, frame) == 0; }

static void close_vorbis(decoding *d)
{
    ov_clear(d->handle);
    free(d->handle);
}

const decoder vorbis_decoder = {.has_vorbis_order = true,
                                .open = open_vorbis,
                                .describe = describe_vorbis,
                                .read = read_vorbis,
                                .seek = seek_vorbis,
                                .close = close_vorbis};

/* ---- Opus ---- */

static int on_opus_read(void *user, unsigned char *to, int count)
{
    return (int)cursor_read(user, to, (size_t)count);
}

static int on_opus_seek(void *user, opus_int64 offset, int whence)
{
    return on_seek(user, offset, whence);
}

static opus_int64 on_opus_tell(void *user) { return cursor_tell(user); }

static bool open_opus(decoding *d, pp_error *error)
{
    static const OpusFileCallbacks calls = {on_opus_read, on_opus_seek, on_opus_tell, NULL};
    d->handle = op_open_callbacks(&d->input, &calls, NULL, 0, NULL);
    return d->handle || decoding_fail(error, BAD_HEADERS);
}

static bool describe_opus(decoding *d, sound_facts *facts, pp_error *error)
{
    *facts = (sound_facts){.rate = OPUS_RATE,
                           .channels = op_channel_count(d->handle, 0),
                           .frames = op_pcm_total(d->handle, -1)};
    for (int link = 1; link < op_link_count(d->handle); link++)
        if (op_channel_count(d->handle, link) != facts->channels)
            return decoding_fail(error, UNLIKE_PARTS);
    const OpusTags *list = op_tags(d->handle, 0);
    read_loop(list->user_comments, list->comment_lengths, list->comments, facts);
    return true;
}

static size_t read_opus(decoding *d, float *samples, size_t count)
{
    const int channels = d->input.file->facts.channels;
    int given;
    while ((given = op_read_float(d->handle, samples, (int)count * channels, NULL)) == OP_HOLE)
        d->is_damaged = true;
    return given > 0 && op_channel_count(d->handle, -1) == channels ? (size_t)given : 0;
}

/* After a seek the decoder's state only nears the right one, so it is given a run-up. */
static bool seek_opus(decoding *d, int64_t frame)
{
    const int64_t run_up = frame < OPUS_RATE / 4 ? frame : OPUS_RATE / 4;
    return op_pcm_seek(d->handle, frame - run_up) == 0 && decoding_skip(d, run_up);
}

static void close_opus(decoding *d) { op_free(d->handle); }

const decoder opus_decoder = {.has_vorbis_order = true,
                              .open = open_opus,
                              .describe = describe_opus,
                              .read = read_opus,
                              .seek = seek_opus,
                              .close = close_opus};
