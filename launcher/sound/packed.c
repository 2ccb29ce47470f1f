#include "packed.h"

#include <protoplay/format.h>

#include <string.h>

#define MAX_FRAMES (1u << 29) /* stereo samples still fit a 32-bit size */

bool packed_has_magic(const void *bytes, size_t length)
{
    return length >= 4 && memcmp(bytes, &(uint32_t){PACKED_MAGIC}, 4) == 0;
}

static bool is_possible(const packed_header *head)
{
    const course *c = &head->course;
    const int most_channels = head->format == RECORDING_ADPCM ? 1 : 2;
    return head->format <= RECORDING_STREAM && head->channels >= 1 &&
           head->channels <= most_channels && head->rate >= PACKED_MIN_RATE &&
           head->rate <= PACKED_MAX_RATE && c->loop_start < c->loop_end &&
           c->loop_end <= c->frames && c->exit <= c->ending && c->ending <= c->frames &&
           c->frames <= MAX_FRAMES;
}

static size_t least_length(const recording *recorded)
{
    if (recorded->format == RECORDING_SAMPLES)
        return recorded->course.frames * (size_t)recorded->channels * sizeof(int16_t);
    return recorded->format == RECORDING_ADPCM ? adpcm_length(recorded->course.frames) : 1;
}

bool packed_read(const void *bytes, size_t length, recording *recorded, pp_error *error)
{
    packed_header head;
    if (!packed_has_magic(bytes, length))
        return pp_fail(error, "this program plays only recordings that were built in");
    if (length < sizeof head)
        return pp_fail(error, "the packed sound is cut short");
    memcpy(&head, bytes, sizeof head);
    if (!is_possible(&head))
        return pp_fail(error, "the packed sound is damaged");
    *recorded = (recording){.format = head.format,
                            .channels = head.channels,
                            .rate = head.rate,
                            .course = head.course,
                            .data = (const char *)bytes + sizeof head,
                            .length = length - sizeof head};
    if (recorded->length < least_length(recorded))
        return pp_fail(error, "the packed sound is cut short");
    if (recorded->format != RECORDING_ADPCM)
        return true;
    recorded->at_loop_start = adpcm_state_at(recorded->data, head.course.loop_start);
    if (head.course.ending < head.course.frames)
        recorded->at_ending = adpcm_state_at(recorded->data, head.course.ending);
    return true;
}
