/* WAV, AIFF and FLAC, with libsndfile. It does not show FLAC's comments, so libFLAC reads those. */
#include "original.h"

#include <FLAC/metadata.h>
#include <sndfile.h>
#include <stdio.h>

static sf_count_t on_length(void *user) { return ((cursor *)user)->file->length; }

static sf_count_t on_read(void *to, sf_count_t count, void *user)
{
    return (sf_count_t)cursor_read(user, to, (size_t)count);
}

static sf_count_t on_seek(sf_count_t offset, int whence, void *user)
{
    return cursor_seek(user, offset, whence);
}

static bool open_file(decoding *d, pp_error *error)
{
    SF_VIRTUAL_IO calls = {on_length, on_seek, on_read, NULL, cursor_tell};
    d->input.at = 0;
    d->handle = sf_open_virtual(&calls, SFM_READ, &(SF_INFO){0}, &d->input);
    return d->handle || decoding_fail(error, sf_strerror(NULL));
}

static void close_file(decoding *d)
{
    if (d->handle)
        sf_close(d->handle);
}

static size_t read_frames(decoding *d, float *samples, size_t count)
{
    const sf_count_t given = sf_readf_float(d->handle, samples, (sf_count_t)count);
    return given > 0 ? (size_t)given : 0;
}

/* Some of WAV's telephone codecs can only be read from the start. */
static bool seek_frame(decoding *d, int64_t frame)
{
    if (sf_seek(d->handle, frame, SEEK_SET) == frame)
        return true;
    close_file(d);
    return open_file(d, NULL) && decoding_skip(d, frame);
}

static size_t on_flac_read(void *to, size_t size, size_t count, FLAC__IOHandle user)
{
    return size ? cursor_read(user, to, size * count) / size : 0;
}

static int on_flac_seek(FLAC__IOHandle user, FLAC__int64 offset, int whence)
{
    return cursor_seek(user, offset, whence) < 0 ? -1 : 0;
}

static void read_flac_loop(cursor *input, sound_facts *facts)
{
    const FLAC__IOCallbacks calls = {
        .read = on_flac_read, .seek = on_flac_seek, .tell = cursor_tell};
    FLAC__Metadata_Chain *chain = FLAC__metadata_chain_new();
    FLAC__Metadata_Iterator *blocks = FLAC__metadata_iterator_new();
    loop_tags tags = {0};
    bool more = chain && blocks && FLAC__metadata_chain_read_with_callbacks(chain, input, calls);
    if (more)
        FLAC__metadata_iterator_init(blocks, chain);
    for (; more; more = FLAC__metadata_iterator_next(blocks)) {
        const FLAC__StreamMetadata *block = FLAC__metadata_iterator_get_block(blocks);
        if (block->type != FLAC__METADATA_TYPE_VORBIS_COMMENT)
            continue;
        const FLAC__StreamMetadata_VorbisComment *list = &block->data.vorbis_comment;
        for (uint32_t i = 0; i < list->num_comments; i++)
            loop_tags_add(&tags, (const char *)list->comments[i].entry, list->comments[i].length,
                          facts->rate);
    }
    loop_tags_apply(&tags, facts);
    if (blocks)
        FLAC__metadata_iterator_delete(blocks);
    if (chain)
        FLAC__metadata_chain_delete(chain);
}

/* FLAC's header may promise more than the file has, or nothing if it was written to a pipe. */
static bool measure_flac(decoding *d, sound_facts *facts, pp_error *error)
{
    enum { BLOCK = 512 };
    float samples[BLOCK * ORIGINAL_MAX_CHANNELS];
    const int64_t most = (int64_t)facts->rate * 60 * ORIGINAL_MAX_MINUTES;
    if (facts->frames == SF_COUNT_MAX) {
        facts->frames = 0;
        for (size_t count; facts->frames <= most && (count = read_frames(d, samples, BLOCK));)
            facts->frames += (int64_t)count;
        return true;
    }
    return facts->frames > most ||
           (sf_seek(d->handle, facts->frames - 1, SEEK_SET) >= 0 && read_frames(d, samples, 1)) ||
           decoding_fail(error, "it is cut short");
}

static bool describe(decoding *d, sound_facts *facts, pp_error *error)
{
    SF_INFO info = {0};
    SF_INSTRUMENT instrument = {0};
    sf_command(d->handle, SFC_GET_CURRENT_SF_INFO, &info, sizeof info);
    *facts = (sound_facts){info.samplerate, info.channels, info.frames, .is_lossless = true};
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC) {
        const bool is_whole = measure_flac(d, facts, error);
        read_flac_loop(&d->input, facts);
        return is_whole;
    }
    if (sf_command(d->handle, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
        instrument.loop_count > 0 && instrument.loops[0].mode != SF_LOOP_NONE) {
        facts->loop_start = instrument.loops[0].start;
        facts->loop_end = instrument.loops[0].end;
    }
    return true;
}

const decoder sndfile_decoder = {.open = open_file,
                                 .describe = describe,
                                 .read = read_frames,
                                 .seek = seek_frame,
                                 .close = close_file};
