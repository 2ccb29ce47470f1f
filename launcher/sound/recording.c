#include "recording.h"

course course_plain(uint32_t frames, uint32_t loop_start, uint32_t loop_end)
{
    return (course){loop_start, loop_end, frames, frames, frames};
}

uint32_t course_run(const course *c, bool loop, uint32_t *position)
{
    if (loop) {
        if (*position == c->loop_end)
            *position = c->loop_start;
        return c->loop_end - *position;
    }
    if (*position < c->exit)
        return c->exit - *position;
    if (*position == c->exit)
        *position = c->ending;
    return c->frames - *position;
}

uint32_t course_place(const course *c, uint64_t played)
{
    if (played < c->loop_end)
        return (uint32_t)played;
    return c->loop_start + (uint32_t)((played - c->loop_start) % (c->loop_end - c->loop_start));
}
