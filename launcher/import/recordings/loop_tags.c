/* These comments are a habit and no standard, so their spellings vary. */
#include "original.h"

#include <ctype.h>
#include <string.h>

enum { UNREADABLE = -1, MOST_DIGITS = 12 };

/* A number of frames, or with a colon or a point a time, as in "1:02.5". */
static int64_t frames_in(const char *at, const char *end, int rate)
{
    double earlier = 0, value = 0, place = 0;
    int digits = 0;
    bool is_time = false;
    for (; at < end && digits <= MOST_DIGITS + (place > 0 ? MOST_DIGITS : 0); at++) {
        if (*at == ':' && place == 0) {
            earlier = (earlier + value) * 60;
            value = 0;
            is_time = true;
        } else if (*at == '.' && place == 0) {
            place = 1;
            is_time = true;
        } else if (isdigit((unsigned char)*at)) {
            place /= 10;
            value = place > 0 ? value + place * (*at - '0') : value * 10 + (*at - '0');
            digits++;
        } else if (*at != ' ' && *at != '\0') {
            return UNREADABLE;
        }
    }
    const double frames = is_time ? (earlier + value) * rate + 0.5 : value;
    return at == end && frames >= 0 && frames < 1e15 ? (int64_t)frames : UNREADABLE;
}

void loop_tags_add(loop_tags *tags, const char *comment, size_t length, int rate)
{
    char key[16] = "";
    const char *at = comment, *end = comment + length;
    for (size_t count = 0; at < end && *at != '=' && count < sizeof key - 1; at++)
        if (*at != '_' && *at != '-' && *at != ' ')
            key[count++] = (char)(*at & ~0x20);
    if (at == end || *at != '=')
        return;
    if (strcmp(key, "LOOPSTART") == 0)
        tags->start = frames_in(at + 1, end, rate);
    else if (strcmp(key, "LOOPEND") == 0)
        tags->end = frames_in(at + 1, end, rate);
    else if (strcmp(key, "LOOPLENGTH") == 0)
        tags->length = frames_in(at + 1, end, rate);
}

void loop_tags_apply(const loop_tags *tags, sound_facts *facts)
{
    facts->loop_start = tags->start;
    if (tags->length != 0)
        facts->loop_end = tags->length == UNREADABLE ? UNREADABLE : tags->start + tags->length;
    else if (tags->end != 0)
        facts->loop_end = tags->end;
}
