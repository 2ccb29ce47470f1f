/* Recordings on the desktop, which plays a file as it is, and for the players' programs, which get
 * the form of sound/packed.h. */
#include "import/import.h"

#include "platform.h"
#include "rendering.h"
#include "sound/clip_contents.h"
#include "sound/packed.h"
#include "sound/vorbis/vorbis.h"

#include <protoplay/debug.h>
#include <protoplay/format.h>

#include <math.h>
#include <stdlib.h>

enum { BLOCK_FRAMES = ADPCM_BLOCK_FRAMES, GP2X_RATE = 22050, ADPCM_GUARD = 32 };

/* Up to these sizes samples are packed as they are. Vorbis takes 4 KB before its first. */
enum { MOST_LOSSLESS_BYTES = 256 << 10, MOST_OTHER_BYTES = 16 << 10 };

static playback_form usual_form(const original *file)
{
    return (playback_form){RECORDING_RATE, pp_min(file->facts.channels, 2)};
}

static double seconds_of(const original *file)
{
    return (double)file->facts.frames / file->facts.rate;
}

static void add_header(buffer *out, recording_format format, const rendering *r)
{
    const packed_header head = {PACKED_MAGIC, format, r->form.channels, r->form.rate, r->course};
    buffer_add(out, &head, sizeof head);
}

static bool pack_samples(const original *file, buffer *out, pp_error *error)
{
    rendering r;
    int16_t samples[BLOCK_FRAMES * 2];
    rendering_start(&r, file, usual_form(file), 0);
    add_header(out, RECORDING_SAMPLES, &r);
    for (uint32_t count; (count = rendering_read(&r, samples, BLOCK_FRAMES));)
        buffer_add(out, samples, count * (size_t)r.form.channels * sizeof *samples);
    return rendering_finish(&r, error);
}

/* ---- Playing ---- */

static sound_stream *open_stream(const recording *sound, bool loop, uint64_t played)
{
    return playback_open(sound->data, usual_form(sound->data), loop, played);
}

static clip *load_whole(const original *file, pp_error *error)
{
    buffer packed = {0};
    clip *sound = pack_samples(file, &packed, error)
                      ? clip_from_packed(packed.bytes, packed.length, error)
                      : NULL;
    return clip_give(sound, packed.bytes, pp_free);
}

clip *platform_decode_sound(const char *name, const void *bytes, size_t length, pp_error *error)
{
    original *file = original_open(name, bytes, length, error);
    if (!file)
        return NULL;
    const playback_form form = usual_form(file);
    const recording stream = {.format = RECORDING_STREAM,
                              .channels = form.channels,
                              .rate = form.rate,
                              .data = file,
                              .open = open_stream};
    clip *sound = seconds_of(file) <= RECORDING_SHORT_SECONDS ? load_whole(file, error)
                                                              : clip_from_recording(&stream);
    return clip_give(sound, file, original_close);
}

/* A module that loads has no part that could fail. */
static bool check_all(const original *file, pp_error *error)
{
    if (file->decoder->loops_itself)
        return true;
    int16_t samples[BLOCK_FRAMES];
    sound_stream *stream = playback_open(file, (playback_form){file->facts.rate, 1}, false, 0);
    while (stream && stream->read(stream, samples, BLOCK_FRAMES) > 0) {
    }
    const bool is_whole = stream && !playback_met_damage(stream);
    if (stream)
        stream->close(stream);
    return is_whole || decoding_fail(error, "a part of it is damaged");
}

bool sound_check(const char *name, const void *bytes, size_t length, pp_error *error)
{
    clip *sound = clip_load(name, bytes, length, NULL, error);
    pp_error why;
    const bool is_stream = sound && !sound->is_score && sound->recorded.format == RECORDING_STREAM;
    const bool plays = sound && (!is_stream || check_all(sound->recorded.data, &why) ||
                                 pp_fail(error, "%s: %s", name, why.message));
    clip_free(sound);
    return plays;
}

/* ---- Packing ---- */

static bool pack_adpcm(const original *file, buffer *out, pp_error *error)
{
    rendering r;
    int16_t samples[BLOCK_FRAMES];
    uint8_t block[ADPCM_HEAD_SIZE + BLOCK_FRAMES / 2];
    rendering_start(&r, file, (playback_form){GP2X_RATE, 1}, ADPCM_GUARD);
    add_header(out, RECORDING_ADPCM, &r);
    for (uint32_t count; (count = rendering_read(&r, samples, BLOCK_FRAMES));) {
        adpcm_encode_block(samples, count, block);
        buffer_add(out, block, adpcm_length(count));
    }
    return rendering_finish(&r, error);
}

/* A Vorbis file that the players' decoder reads as ours does loses nothing and costs nothing. */
static bool pack_as_it_is(const original *file, buffer *out)
{
    if (file->decoder != &vorbis_decoder || file->facts.channels > 2 || !file->bytes ||
        !rendering_is_plain(file, RECORDING_RATE) || !check_all(file, NULL))
        return false;
    rendering r;
    rendering_start(&r, file, usual_form(file), 0);
    add_header(out, RECORDING_STREAM, &r);
    buffer_add(out, file->bytes, (size_t)file->length);
    clip *trial = vorbis_clip_from_packed(out->bytes, out->length, NULL);
    const bool plays = trial != NULL;
    clip_free(trial);
    if (!plays)
        buffer_set_length(out, 0);
    return plays;
}

/* About the file's own bit rate, between quality 0.3 (112 kbit/s in stereo) and 0.6 (192). */
static float quality_for(const original *file)
{
    const double kilobits = (double)file->length * 8 / 1000 / seconds_of(file);
    const double in_stereo = file->facts.channels == 1 ? kilobits * 1.6 : kilobits;
    const double quality = 0.4 + (in_stereo - 128) / 320;
    return file->facts.is_lossless ? 0.6f : (float)fmin(fmax(quality, 0.3), 0.6);
}

static bool pack_vorbis(const original *file, buffer *out, pp_error *error)
{
    rendering r;
    rendering_start(&r, file, usual_form(file), RENDERING_MAX_GUARD);
    add_header(out, RECORDING_STREAM, &r);
    const bool is_written = rendering_write_vorbis(&r, quality_for(file), out, error);
    return rendering_finish(&r, error) && is_written;
}

static bool pack(const original *file, import_machine machine, buffer *out, pp_error *error)
{
    if (machine == IMPORT_FOR_GP2X)
        return pack_adpcm(file, out, error);
    const double bytes = seconds_of(file) * RECORDING_RATE * usual_form(file).channels * 2;
    if (bytes <= (file->facts.is_lossless ? MOST_LOSSLESS_BYTES : MOST_OTHER_BYTES))
        return pack_samples(file, out, error);
    return pack_as_it_is(file, out) || pack_vorbis(file, out, error);
}

bool recording_pack(const char *name, const buffer *bytes, import_machine machine, buffer *out,
                    pp_error *error)
{
    original *file = original_open(name, bytes->bytes, bytes->length, error);
    if (!file)
        return false;
    const bool packed = pack(file, machine, out, error);
    original_close(file);
    return packed;
}
