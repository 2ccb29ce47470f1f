#include "rendering.h"

#include <math.h>
#include <string.h>

/* Further than the resampler's filter reaches, in frames of the lower rate. */
enum { FILTER_REACH = 256 };

/* A module's last notes ring on into its next round, so its loop is taken from so much later. */
enum { RINGING_SECONDS = 2 };

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

bool rendering_is_plain(const original *file, int rate)
{
    const sound_facts *facts = &file->facts;
    const bool is_one_round =
        playback_scale_of(facts, rate).period == facts->loop_end - facts->loop_start;
    /* A stream could not seek as often as a shorter loop would have it. */
    return facts->rate == rate && !file->decoder->loops_itself &&
           (is_one_round || facts->frames <= (int64_t)RECORDING_SHORT_SECONDS * rate);
}

static void lay_out(rendering *r, uint32_t guard)
{
    const sound_facts *facts = &r->file->facts;
    const playback_scale scale = playback_scale_of(facts, r->form.rate);
    const uint32_t reach = (uint32_t)(FILTER_REACH * fmax(scale.ratio, 1));
    const uint32_t start = (uint32_t)((double)facts->loop_start * scale.ratio);
    const uint32_t end = (uint32_t)((double)facts->loop_end * scale.ratio);
    const uint32_t frames = (uint32_t)ceil((double)facts->frames * scale.ratio);
    course *c = &r->course;
    c->loop_start = start + reach;
    if (r->file->decoder->loops_itself)
        c->loop_start += RINGING_SECONDS * (uint32_t)r->form.rate;
    c->loop_end = c->loop_start + scale.period;
    c->exit = end - least(end, reach);
    r->looped = c->loop_end + guard;
    r->dropped = c->exit - least(c->exit, guard);
    c->ending = r->looped + (c->exit - r->dropped);
    c->frames = c->ending + (frames - c->exit);
}

void rendering_start(rendering *r, const original *file, playback_form form, uint32_t guard)
{
    const sound_facts *facts = &file->facts;
    *r = (rendering){.file = file, .form = form};
    if (rendering_is_plain(file, form.rate))
        r->course = course_plain((uint32_t)facts->frames, (uint32_t)facts->loop_start,
                                 (uint32_t)facts->loop_end);
    else
        lay_out(r, guard);
}

static void take(rendering *r, int16_t *samples, uint32_t count)
{
    const size_t width = (size_t)r->form.channels;
    for (uint32_t run; count > 0 && r->stream && (run = r->stream->read(r->stream, samples, count));
         count -= run)
        samples += run * width;
    memset(samples, 0, count * width * sizeof *samples);
}

static void close_stream(rendering *r)
{
    if (!r->stream)
        return;
    r->is_damaged |= playback_met_damage(r->stream);
    r->stream->close(r->stream);
    r->stream = NULL;
}

static void open_stream(rendering *r, bool loop)
{
    enum { BLOCK = 1024 };
    int16_t unused[BLOCK * 2];
    close_stream(r);
    r->stream = playback_open(r->file, r->form, loop, 0);
    r->is_damaged |= !r->stream;
    for (uint32_t left = loop ? 0 : r->dropped; left > 0; left -= least(left, BLOCK))
        take(r, unused, least(left, BLOCK));
}

/* A module need not play two rounds quite alike, so the loop's end is blended into what leads up to
 * its start. For anything else the two are the same. */
static void join_loop(rendering *r, int16_t *samples, uint32_t count)
{
    const uint32_t width = (uint32_t)r->form.channels;
    const uint32_t span = RENDERING_BLEND + r->looped - r->course.loop_end;
    for (uint32_t at = r->position + RENDERING_BLEND; count > 0; count--, at++, samples += width) {
        const uint32_t past_start = at - r->course.loop_start, past_end = at - r->course.loop_end;
        if (past_start < span)
            memcpy(r->around_loop_start + past_start * width, samples, width * sizeof *samples);
        for (uint32_t side = 0; past_end < span && side < width; side++) {
            const int32_t change = r->around_loop_start[past_end * width + side] - samples[side];
            samples[side] =
                (int16_t)(samples[side] +
                          change * (int32_t)least(past_end, RENDERING_BLEND) / RENDERING_BLEND);
        }
    }
}

uint32_t rendering_read(rendering *r, int16_t *samples, uint32_t count)
{
    count = least(count, r->course.frames - r->position);
    for (uint32_t left = count, run; left > 0; left -= run) {
        const bool loop = r->position < r->looped;
        if (r->position == 0 || r->position == r->looped)
            open_stream(r, loop);
        run = loop ? least(left, r->looped - r->position) : left;
        take(r, samples, run);
        if (loop)
            join_loop(r, samples, run);
        r->position += run;
        samples += run * (size_t)r->form.channels;
    }
    return count;
}

bool rendering_finish(rendering *r, pp_error *error)
{
    close_stream(r);
    return !r->is_damaged || decoding_fail(error, "a part of it is damaged");
}
