#include "original.h"

#include "base/file_place.h"
#include "base/files.h"
#include "base/log.h"
#include "import/import.h"
#include "sound/packed.h"

#include <protoplay/format.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { HEAD_SIZE = 4096 };

/* ---- Reading ---- */

/* A file that is being saved over may be short for a moment, which a mapping would not survive. */
static bool hold(cursor *c)
{
    if (c->at >= c->held_at && c->at < c->held_at + c->held_length)
        return true;
    c->held_at = c->at;
    c->held_length = pread(c->file->descriptor, c->held, sizeof c->held, c->file->offset + c->at);
    return c->held_length > 0;
}

size_t cursor_read(void *reader, void *to, size_t count)
{
    cursor *c = reader;
    const original *file = c->file;
    size_t done = 0;
    while (done < count && c->at < file->length && (file->bytes || hold(c))) {
        int64_t end = file->length;
        if (!file->bytes && c->held_at + c->held_length < end)
            end = c->held_at + c->held_length;
        const size_t left = (size_t)(end - c->at), run = count - done < left ? count - done : left;
        memcpy((char *)to + done,
               file->bytes ? file->bytes + c->at : c->held + (c->at - c->held_at), run);
        c->at += (int64_t)run;
        done += run;
    }
    return done;
}

int64_t cursor_seek(void *reader, int64_t offset, int whence)
{
    cursor *c = reader;
    int64_t from = 0, to;
    if (whence != SEEK_SET)
        from = whence == SEEK_CUR ? c->at : c->file->length;
    if (__builtin_add_overflow(from, offset, &to) || to < 0)
        return -1;
    return c->at = to;
}

int64_t cursor_tell(void *reader) { return ((cursor *)reader)->at; }

bool decoding_fail(pp_error *error, const char *why)
{
    const size_t length = strlen(why);
    return pp_fail(error, "the sound cannot be decoded (%.*s); export it again",
                   (int)length - (length > 0 && why[length - 1] == '.'), why);
}

bool decoding_skip(decoding *d, int64_t frames)
{
    enum { BLOCK = 512 };
    float dropped[BLOCK * ORIGINAL_MAX_CHANNELS];
    for (size_t count = 1; frames > 0 && count > 0; frames -= (int64_t)count)
        count = d->input.file->decoder->read(d, dropped, frames < BLOCK ? (size_t)frames : BLOCK);
    return frames <= 0;
}

/* ---- Which decoder ---- */

/* FLAC may follow an ID3 tag too, whose size has seven bits to a byte. */
static bool hides_flac(cursor *c, const uint8_t *tag)
{
    char mark[4];
    cursor_seek(c, 10 + (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]), SEEK_SET);
    return cursor_read(c, mark, sizeof mark) == sizeof mark && memcmp(mark, "fLaC", 4) == 0;
}

/* Of layer 2 or 3, after any zeros. Layer 1 would take in UTF-16's byte-order mark. */
static bool starts_with_mp3_frame(const pp_bytes *head)
{
    const uint8_t *at = head->data, *last = at + head->length - 1;
    while (at < last && *at == 0)
        at++;
    return at < last && at[0] == 0xff && ((at[1] & 0xe6) == 0xe2 || (at[1] & 0xe6) == 0xe4);
}

static const decoder *decoder_for(cursor *c, const pp_bytes *head)
{
    static const char *const sndfile_marks[] = {"RIFF", "RIFX", "RF64", "riff", "FORM", "fLaC"};
    for (int i = 0; i < PP_COUNT(sndfile_marks); i++)
        if (file_has_mark(head, 0, sndfile_marks[i]))
            return &sndfile_decoder;
    if (file_has_mark(head, 0, "OggS"))
        return file_has_mark(head, 28, "OpusHead") ? &opus_decoder : &vorbis_decoder;
    if (file_has_mark(head, 0, "ID3"))
        return hides_flac(c, head->data) ? &sndfile_decoder : &mp3_decoder;
    if (module_recognises(head))
        return &module_decoder;
    if (sfxr_recognises(head))
        return &sfxr_decoder;
    return starts_with_mp3_frame(head) ? &mp3_decoder : NULL;
}

static bool choose_decoder(original *file, cursor *c, pp_error *error)
{
    uint8_t start[HEAD_SIZE] = {0};
    const pp_bytes head = {start, (uint32_t)cursor_read(c, start, sizeof start)};
    if (head.length == 0)
        return decoding_fail(error, "the file is empty");
    const importer *row = importer_of("", &head);
    if (row->form == FORM_REFUSED)
        return pp_fail(error, "it is %s, which a game cannot use; %s", row->what, row->advice);
    file->decoder = decoder_for(c, &head);
    c->at = 0;
    return file->decoder ||
           pp_fail(error, "the sound cannot be decoded (it is of no known kind); export it as OGG "
                          "or WAV");
}

/* ---- Opening ---- */

static bool check_facts(const sound_facts *facts, pp_error *error)
{
    if (facts->frames <= 0)
        return decoding_fail(error, "it has no samples");
    const int64_t a_minute = 60 * (int64_t)pp_max(facts->rate, 1);
    const int64_t minutes = (facts->frames - 1) / a_minute + 1;
    if (minutes > ORIGINAL_MAX_MINUTES)
        return pp_fail(error, "the recording lasts %lld minutes; the limit is %d",
                       (long long)minutes, ORIGINAL_MAX_MINUTES);
    if (facts->rate < PACKED_MIN_RATE || facts->rate > PACKED_MAX_RATE)
        return pp_fail(error, "expected a sample rate from %d to %d, found %d", PACKED_MIN_RATE,
                       PACKED_MAX_RATE, facts->rate);
    return facts->channels <= ORIGINAL_MAX_CHANNELS ||
           pp_fail(error, "it has %d channels; the limit is %d", facts->channels,
                   ORIGINAL_MAX_CHANNELS);
}

static void settle_loop(const char *name, sound_facts *facts)
{
    if (facts->loop_end == 0 || facts->loop_end > facts->frames)
        facts->loop_end = facts->frames;
    if (facts->loop_start >= 0 && facts->loop_start < facts->loop_end)
        return;
    log_warning("%s: its loop is not a span of samples within its %lld, so all of it loops", name,
                (long long)facts->frames);
    facts->loop_start = 0;
    facts->loop_end = facts->frames;
}

static bool describe(original *file, pp_error *error)
{
    decoding *d = must_alloc(sizeof *d);
    d->input.file = file;
    bool well = choose_decoder(file, &d->input, error);
    if (well) {
        well = file->decoder->open(d, error) && file->decoder->describe(d, &file->facts, error) &&
               check_facts(&file->facts, error);
        file->decoder->close(d);
    }
    free(d);
    return well;
}

static bool take_input(original *file, const void *bytes, size_t length, pp_error *error)
{
    file_place place;
    if (file_place_read(bytes, length, &place)) {
        file->offset = (int64_t)place.offset;
        file->length = (int64_t)place.length;
        file->descriptor = open(place.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        return file->descriptor >= 0 || pp_fail(error, "cannot read it: %s", strerror(errno));
    }
    file->length = (int64_t)length;
    file->bytes = malloc(length + 1);
    if (file->bytes && length > 0)
        memcpy(file->bytes, bytes, length);
    return file->bytes || pp_fail(error, "there is not enough memory for the sound");
}

original *original_open(const char *name, const void *bytes, size_t length, pp_error *error)
{
    original *file = must_alloc(sizeof *file);
    file->descriptor = -1;
    if (!take_input(file, bytes, length, error) || !describe(file, error)) {
        original_close(file);
        return NULL;
    }
    settle_loop(name, &file->facts);
    return file;
}

void original_close(void *opened)
{
    original *file = opened;
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file->bytes);
    free(file);
}
