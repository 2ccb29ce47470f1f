/* Reads the lines of a .sound file: tempo, instruments, and the starts of voices and patterns. */
#include "score_draft.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

#define FORMAT_VERSION 1
#define MAX_MILLISECONDS 10000
#define MINUTE_NANOSECONDS INT64_C(60000000000)

/* clang-format off */
enum {
    TEMPO, INSTRUMENT, PLAY, VOICE, PATTERN,
    WAVE, VOLUME, PAN, ENVELOPE, SLIDE, VIBRATO, ARPEGGIO, NOTE,
};
static const char *const keys[] = {
    "tempo", "instrument", "play", "voice", "pattern",
    "wave", "volume", "pan", "envelope", "slide", "vibrato", "arpeggio", "note", NULL,
};
/* clang-format on */

static bool has_room(draft *work, int count, int limit, const char *what)
{
    if (count >= limit)
        pp_reader_fail(&work->reader, "expected at most %d %s", limit, what);
    return count < limit;
}

static void read_tempo(draft *work)
{
    pp_reader *reader = &work->reader;
    if (work->tempo_is_set || work->voice_count || work->pattern_count)
        pp_reader_fail(reader, "expected one \"tempo\" only, before any notes");
    const int64_t beats = pp_read_fixed(reader, PP_FIX(20), PP_FIX(1000));
    const int steps = pp_has_word(reader) ? pp_read_int(reader, 1, 48) : 4;
    work->step_nanoseconds = MINUTE_NANOSECONDS * PP_ONE / (beats * steps);
    work->tempo_is_set = true;
}

static void add_instrument(draft *work, const char *name)
{
    if (!has_room(work, work->instrument_count, SCORE_MAX_INSTRUMENTS, "instruments"))
        return;
    pp_copy_text(work->instrument_names[work->instrument_count], DRAFT_NAME_SIZE, name);
    work->instruments[work->instrument_count++] =
        (score_instrument){.shape = wave_make(WAVE_SQUARE, 50), .volume = 100, .sustain = PP_ONE};
    work->settings_seen = 0;
}

static int latest_instrument(draft *work)
{
    if (work->instrument_count == 0)
        add_instrument(work, "");
    return work->instrument_count - 1;
}

static score_span read_span(pp_reader *reader)
{
    const int32_t time = pp_read_int(reader, 0, MAX_MILLISECONDS) * 1000;
    return (score_span){time, time ? (uint32_t)((INT64_C(1) << 40) / time) : 0};
}

static wave read_wave(pp_reader *reader)
{
    static const char *const kinds[] = {"square", "triangle", "saw", "noise", NULL};
    const wave_kind kind = (wave_kind)pp_read_choice(reader, kinds);
    const bool has_duty = kind == WAVE_SQUARE && pp_has_number(reader);
    return wave_make(kind, has_duty ? pp_read_int(reader, 5, 95) : 50);
}

static void read_envelope(pp_reader *reader, score_instrument *instrument)
{
    instrument->attack = read_span(reader);
    instrument->decay = read_span(reader);
    instrument->sustain = pp_has_number(reader) ? bus_percent(pp_read_int(reader, 0, 100)) : 0;
    if (pp_has_number(reader))
        instrument->release = read_span(reader);
    if (!instrument->attack.time && !instrument->decay.time && !instrument->sustain)
        pp_reader_fail(reader, "expected an attack, a decay or a sustain above 0");
}

static void read_vibrato(pp_reader *reader, score_instrument *instrument)
{
    instrument->vibrato = pp_read_fixed(reader, 0, PP_FIX(24));
    const int64_t rate = pp_read_fixed(reader, PP_FIX(0.1), PP_FIX(50));
    instrument->vibrato_step = (uint32_t)((rate * PP_ONE + 500000) / 1000000);
}

static void read_arpeggio(draft *work, score_instrument *instrument)
{
    pp_reader *reader = &work->reader;
    instrument->arpeggio_time = pp_read_int(reader, 5, MAX_MILLISECONDS) * 1000;
    do
        instrument->arpeggio[instrument->arpeggio_count++] = (int8_t)pp_read_int(reader, -48, 48);
    while (pp_has_number(reader) &&
           has_room(work, instrument->arpeggio_count, SCORE_MAX_ARPEGGIO, "notes in an arpeggio"));
}

static void read_setting(draft *work, int key)
{
    pp_reader *reader = &work->reader;
    score_instrument *instrument = &work->instruments[latest_instrument(work)];
    if (work->settings_seen & 1u << key) {
        pp_reader_fail(reader, "expected a new \"instrument\" before a second \"%s\"", keys[key]);
        return;
    }
    work->settings_seen |= 1u << key;
    switch (key) {
    case WAVE: instrument->shape = read_wave(reader); break;
    case VOLUME: instrument->volume = pp_read_int(reader, 0, 100); break;
    case PAN: instrument->pan = pp_read_int(reader, -100, 100); break;
    case ENVELOPE: read_envelope(reader, instrument); break;
    case SLIDE:
        instrument->slide = pp_read_fixed(reader, PP_FIX(-96), PP_FIX(96));
        instrument->slide_span = read_span(reader);
        break;
    case VIBRATO: read_vibrato(reader, instrument); break;
    case ARPEGGIO: read_arpeggio(work, instrument); break;
    default: instrument->drum_key = draft_read_key(work); break;
    }
}

static bool read_unused_name(draft *work, char name[DRAFT_NAME_SIZE])
{
    if (draft_read_name(work, name) &&
        (draft_find_instrument(work, name) != DRAFT_NO_INSTRUMENT ||
         draft_find_phrase(work->patterns, work->pattern_count, name)))
        pp_reader_fail(&work->reader, "expected a new name, but \"%s\" is taken", name);
    return !work->reader.failed;
}

static phrase *start_phrase(phrase *slot, const char *name, int instrument, bool is_pattern)
{
    *slot = (phrase){.is_pattern = is_pattern, .instrument = instrument, .volume = 100};
    pp_copy_text(slot->name, sizeof slot->name, name);
    return slot;
}

static phrase *add_voice(draft *work, const char *name, int instrument)
{
    if (!has_room(work, work->voice_count, SCORE_MAX_VOICES, "voices"))
        return NULL;
    return start_phrase(&work->voices[work->voice_count++], name, instrument, false);
}

/* Reads what stands between the key and the notes. Returns NULL after a mistake. */
static phrase *open_phrase(draft *work, int key)
{
    char name[DRAFT_NAME_SIZE];
    if (key == PLAY)
        return add_voice(work, "", latest_instrument(work));
    if (key == VOICE) {
        if (!draft_read_name(work, name))
            return NULL;
        phrase *earlier = draft_find_phrase(work->voices, work->voice_count, name);
        return earlier ? earlier : add_voice(work, name, draft_find_instrument(work, name));
    }
    if (!read_unused_name(work, name) ||
        !has_room(work, work->pattern_count, DRAFT_MAX_PATTERNS, "patterns"))
        return NULL;
    return start_phrase(&work->patterns[work->pattern_count++], name, DRAFT_NO_INSTRUMENT, true);
}

static void read_statement(draft *work)
{
    char name[DRAFT_NAME_SIZE];
    if (pp_has_number(&work->reader))
        pp_reader_fail(&work->reader, "expected a key or the end of the line, found \"%.40s\"",
                       pp_read_word(&work->reader, "a key"));
    const int key = pp_read_key(&work->reader, keys);
    work->open = NULL;
    if (key == TEMPO)
        read_tempo(work);
    else if (key == INSTRUMENT && read_unused_name(work, name))
        add_instrument(work, name);
    else if (key == PLAY || key == VOICE || key == PATTERN)
        work->open = open_phrase(work, key);
    else if (key >= WAVE)
        read_setting(work, key);
}

static void read_line(draft *work)
{
    pp_reader *reader = &work->reader;
    if (pp_accept_word(reader, "|")) {
        if (!work->open)
            pp_reader_fail(reader, "expected \"play\", \"voice\" or \"pattern\" above a line that "
                                   "starts with |");
    } else {
        do
            read_statement(work);
        while (!work->open && pp_has_word(reader));
    }
    if (work->open)
        draft_read_notes(work, work->open);
}

static const char *steps_text(const draft *work, const phrase *voice)
{
    const int64_t step = work->step_nanoseconds;
    const int hundredths = (int)((voice->nanoseconds * 100 + step / 2) / step);
    return hundredths % 100 ? pp_format("%d.%02d", hundredths / 100, hundredths % 100)
                            : pp_format("%d", hundredths / 100);
}

static void warn_of_uneven_voices(draft *work)
{
    const phrase *first = NULL;
    for (const phrase *voice = work->voices; voice < work->voices + work->voice_count; voice++) {
        if (!voice->name[0])
            continue;
        first = first ? first : voice;
        const char *steps = steps_text(work, voice), *first_steps = steps_text(work, first);
        if (strcmp(steps, first_steps) != 0)
            pp_reader_warn(&work->reader, "voice \"%s\" has %s steps, but \"%s\" has %s",
                           voice->name, steps, first->name, first_steps);
    }
}

/* Moves the voices that have notes out of the draft. */
static void finish(draft *work, score *result)
{
    for (phrase *voice = work->voices; voice < work->voices + work->voice_count; voice++) {
        result->length = pp_max(result->length, draft_microseconds(voice->nanoseconds));
        if (voice->count) {
            result->voices[result->voice_count++] = (score_voice){voice->notes, voice->count};
            voice->notes = NULL;
        }
    }
    if (result->length == 0) {
        pp_reader_fail(&work->reader, "expected a \"play\" or \"voice\" line with notes");
        return;
    }
    const size_t size = (size_t)pp_max(work->instrument_count, 1) * sizeof(score_instrument);
    result->instruments = malloc(size);
    if (result->instruments)
        memcpy(result->instruments, work->instruments, size);
    else
        pp_reader_fail(&work->reader, "out of memory");
    warn_of_uneven_voices(work);
}

bool score_read(score *result, const char *name, const void *bytes, size_t length,
                void (*warn)(void *user, const char *message), pp_error *error)
{
    *result = (score){0};
    draft *work = calloc(1, sizeof *work);
    if (!work)
        return pp_fail(error, "%s: out of memory", name);
    pp_reader_start(&work->reader, name, bytes, length, FORMAT_VERSION);
    work->reader.warn = warn;
    work->step_nanoseconds = MINUTE_NANOSECONDS / 120 / 4;
    while (pp_read_line(&work->reader))
        read_line(work);
    finish(work, result);

    const bool good = pp_reader_finish(&work->reader, error);
    for (int i = 0; i < work->pattern_count; i++)
        free(work->patterns[i].notes);
    for (int i = 0; i < work->voice_count; i++)
        free(work->voices[i].notes);
    free(work);
    if (!good)
        score_release(result);
    return good;
}

void score_release(score *music)
{
    for (int i = 0; i < music->voice_count; i++)
        free(music->voices[i].notes);
    free(music->instruments);
    *music = (score){0};
}
