/* sfxr's sounds, which are synthesised as they are read. */
#include "original.h"
#include "sfxr.h"

#include <protoplay/format.h>

#include <stdlib.h>

typedef struct {
    sfxr_sound sound;
    sfxr_synth synth;
    bool has_ended;
} sfxr_player;

static bool step(sfxr_player *p)
{
    p->has_ended = p->has_ended || !sfxr_step(&p->synth);
    return !p->has_ended;
}

static bool seek_frame(decoding *d, int64_t frame)
{
    sfxr_player *p = d->handle;
    sfxr_start(&p->synth, &p->sound);
    p->has_ended = false;
    while (frame > 0 && step(p))
        frame--;
    return frame == 0;
}

static bool open_file(decoding *d, pp_error *error)
{
    if (d->input.file->length > SFXR_MAX_KB << 10)
        return pp_fail(error, "it is larger than the limit of %d KB for sfxr", SFXR_MAX_KB);
    sfxr_player *p = d->handle = must_alloc(sizeof *p);
    const size_t length = (size_t)d->input.file->length;
    void *bytes = must_alloc(length);
    const pp_bytes file = {bytes, (uint32_t)cursor_read(&d->input, bytes, length)};
    const bool well = sfxr_read(&file, &p->sound, error);
    free(bytes);
    return well && seek_frame(d, 0);
}

static bool describe(decoding *d, sound_facts *facts, pp_error *error)
{
    *facts = (sound_facts){.rate = SFXR_RATE, .channels = 1, .is_lossless = true};
    while (step(d->handle))
        facts->frames++;
    return facts->frames > 0 ||
           pp_fail(error, "it is silent, since it starts below its own least frequency");
}

static size_t read_frames(decoding *d, float *samples, size_t count)
{
    sfxr_player *p = d->handle;
    size_t given = 0;
    while (given < count && step(p))
        samples[given++] = sfxr_sample(&p->synth);
    return given;
}

static void close_file(decoding *d) { free(d->handle); }

const decoder sfxr_decoder = {.open = open_file,
                              .describe = describe,
                              .read = read_frames,
                              .seek = seek_frame,
                              .close = close_file};
