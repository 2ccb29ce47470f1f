/* Tracker modules, with libopenmpt. */
#include "base/files.h"
#include "import/import.h"
#include "original.h"
#include "sound/recording.h"

#include <protoplay/format.h>

#include <libopenmpt/libopenmpt.h>
#include <math.h>
#include <string.h>

enum { MAX_MB = 64, MOD_TAG_AT = 1080, FADE_FRAMES = RECORDING_RATE / 10 };

/* A MOD has one of dozens of four-letter tags, deep in the file. */
static bool may_be_mod(const pp_bytes *file)
{
    const uint8_t *bytes = file->data;
    if (file->length < MOD_TAG_AT + 4 || !memchr(bytes, 0, MOD_TAG_AT))
        return false;
    for (int i = MOD_TAG_AT; i < MOD_TAG_AT + 4; i++)
        if (bytes[i] < '!' || bytes[i] > 'Z')
            return false;
    return openmpt_probe_file_header_without_filesize(
               OPENMPT_PROBE_FILE_HEADER_FLAGS_MODULES, bytes, file->length,
               openmpt_log_func_silent, NULL, openmpt_error_func_ignore, NULL, NULL,
               NULL) == OPENMPT_PROBE_FILE_HEADER_RESULT_SUCCESS;
}

bool module_recognises(const pp_bytes *file)
{
    return file_has_mark(file, 0, "Extended Module: ") ||
           (file_has_mark(file, 0, "IMPM") && memchr(file->data, 0, file->length)) ||
           file_has_mark(file, 44, "SCRM") || may_be_mod(file);
}

static int on_seek(void *user, int64_t offset, int whence)
{
    return cursor_seek(user, offset, whence) < 0 ? -1 : 0;
}

static bool open_file(decoding *d, pp_error *error)
{
    /* A tick is a whole number of frames, so the song is measured only once the rate is set. */
    static const openmpt_module_initial_ctl settings[] = {
        {"load.skip_subsongs_init", "1"}, {"seek.sync_samples", "1"}, {NULL, NULL}};
    if (d->input.file->length > (int64_t)MAX_MB << 20)
        return pp_fail(error, "the module is larger than the limit of %d MB", MAX_MB);
    const openmpt_stream_callbacks calls = {cursor_read, on_seek, cursor_tell};
    d->handle = openmpt_module_create2(calls, &d->input, openmpt_log_func_silent, NULL,
                                       openmpt_error_func_ignore, NULL, NULL, NULL, settings);
    if (!d->handle)
        return decoding_fail(error, "the module is damaged");
    float none[2];
    openmpt_module_read_interleaved_float_stereo(d->handle, RECORDING_RATE, 0, none);
    openmpt_module_set_repeat_count(d->handle, d->loop ? -1 : 0);
    return true;
}

static size_t read_frames(decoding *d, float *samples, size_t count)
{
    return openmpt_module_read_interleaved_float_stereo(d->handle, RECORDING_RATE, count, samples);
}

/* The library goes to a row, which may lie after the time that it is asked for. */
static bool seek_frame(decoding *d, int64_t frame)
{
    const double before = fmax((double)frame / RECORDING_RATE - 0.3, 0);
    const double reached = openmpt_module_set_position_seconds(d->handle, before);
    return decoding_skip(d, frame - llround(reached * RECORDING_RATE));
}

/* It is played over its end, to see where it goes on. */
static int64_t restart_of(decoding *d, int64_t end)
{
    openmpt_module_ctl_set_text(d->handle, "play.at_end", "continue");
    if (seek_frame(d, end - 1))
        decoding_skip(d, RECORDING_RATE);
    if (!decoding_skip(d, 1))
        return 0;
    const double seconds = openmpt_module_set_position_order_row(
        d->handle, openmpt_module_get_current_order(d->handle),
        openmpt_module_get_current_row(d->handle));
    const int64_t frame = llround(seconds * RECORDING_RATE);
    return frame < end ? frame : 0;
}

static bool describe(decoding *d, sound_facts *facts, pp_error *error)
{
    const double seconds = fmin(openmpt_module_get_duration_seconds(d->handle), 1e9);
    const int64_t end = llround(seconds * RECORDING_RATE);
    if (end <= 0)
        return decoding_fail(error, "the module has no song");
    *facts = (sound_facts){
        .rate = RECORDING_RATE, .channels = 2, .frames = end + FADE_FRAMES, .loop_end = end};
    if (seconds <= 60 * ORIGINAL_MAX_MINUTES)
        facts->loop_start = restart_of(d, end);
    return true;
}

static void close_file(decoding *d)
{
    if (d->handle)
        openmpt_module_destroy(d->handle);
}

const decoder module_decoder = {.loops_itself = true,
                                .open = open_file,
                                .describe = describe,
                                .read = read_frames,
                                .seek = seek_frame,
                                .close = close_file};
