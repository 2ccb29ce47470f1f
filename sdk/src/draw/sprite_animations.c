/* A sprite's animations: their lines in a .cfg, and which frame each shows when. */
#include "sheet.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

#define DEFAULT_FPS PP_FIX(1000 / PPI_DEFAULT_FRAME_MS)
#define MIN_FPS PP_FIX(0.01)
#define MAX_FPS PP_FIX(120)

/* ---- Reading ---- */

/* Returns what follows the number, or NULL if there is none. A huge number stays huge. */
static const char *parse_frame(const char *text, int *frame)
{
    const char *start = text;
    for (*frame = 0; *text >= '0' && *text <= '9'; text++)
        *frame = pp_min(*frame * 10 + (*text - '0'), PPI_MAX_FRAMES);
    return text > start && *frame < PPI_MAX_FRAMES ? text : NULL;
}

const char *ppi_parse_frame_range(const char *text, int *first, int *last)
{
    const char *rest = parse_frame(text, first);
    *last = *first;
    return rest && *rest == '-' ? parse_frame(rest + 1, last) : rest;
}

static void add_frames(pp_reader *reader, ppi_animation *animation, int first, int last)
{
    const int count = animation->count + pp_abs(last - first) + 1;
    if (count > PPI_MAX_STEPS) {
        pp_reader_fail(reader, "an animation can list at most %d frames", PPI_MAX_STEPS);
        return;
    }
    uint16_t *frames = realloc(animation->frames, (size_t)count * sizeof *frames);
    if (!frames) {
        pp_reader_fail(reader, "there is not enough memory for the sprite");
        return;
    }
    animation->frames = frames;
    for (int frame = first; animation->count < count; frame += pp_sign(last - first))
        frames[animation->count++] = (uint16_t)frame;
}

/* Commas between the ranges are allowed, since people write lists so. */
static void read_frames(pp_reader *reader, ppi_animation *animation)
{
    const char *word = pp_read_word(reader, "a frame number"), *rest = word;
    do {
        int first, last;
        rest = ppi_parse_frame_range(rest, &first, &last);
        if (!rest || (*rest && *rest++ != ',')) {
            pp_reader_fail(reader,
                           "expected a frame number from 0 to %d or a range such as 4-7, "
                           "found \"%.40s\"",
                           PPI_MAX_FRAMES - 1, word);
            return;
        }
        add_frames(reader, animation, first, last);
    } while (*rest);
}

static ppi_animation *add_animation(pp_reader *reader, pp_sprite *sprite)
{
    char *name = ppi_read_sprite_name(reader, "an animation's");
    if (sprite->animation_count == PPI_MAX_ANIMATIONS)
        pp_reader_fail(reader, "a sprite can have at most %d animations", PPI_MAX_ANIMATIONS);
    for (int i = 0; name && i < sprite->animation_count; i++)
        if (strcmp(sprite->animations[i].name, name) == 0)
            pp_reader_fail(reader, "there is already an animation \"%s\", on line %d", name,
                           sprite->animations[i].line);
    ppi_animation *all =
        ppi_room_for_one_more(reader, sprite->animations, sprite->animation_count, sizeof *all);
    if (!all) {
        free(name);
        return NULL;
    }
    sprite->animations = all;
    all[sprite->animation_count] = (ppi_animation){.name = name, .line = reader->line};
    return &all[sprite->animation_count++];
}

/* The line before may have left an animation for this one to go on with. */
static ppi_animation *animation_of_line(pp_reader *reader, pp_sprite *sprite, bool goes_on)
{
    if (!goes_on)
        return add_animation(reader, sprite);
    if (sprite->animation_count > 0)
        return &sprite->animations[sprite->animation_count - 1];
    pp_reader_fail(reader, "there is no animation above this line for it to go on with");
    return NULL;
}

void ppi_read_animation(pp_reader *reader, pp_sprite *sprite, bool goes_on)
{
    enum { FPS, ONCE, STEPS, FRAMES };
    static const char *const words[] = {"fps", "once", "steps", "frames", NULL};
    ppi_animation *animation = animation_of_line(reader, sprite, goes_on);
    if (!animation)
        return;
    const int count_before = animation->count;
    while (pp_has_word(reader)) {
        switch (pp_read_choice(reader, words)) {
        case FPS: animation->fps = pp_read_fixed(reader, MIN_FPS, MAX_FPS); break;
        case ONCE: animation->steps = PPI_ONE_PASS; break;
        case STEPS: animation->steps = pp_read_int(reader, 1, INT32_MAX); break;
        case FRAMES:
            do
                read_frames(reader, animation);
            while (pp_has_number(reader));
            break;
        }
    }
    if (animation->count == 0)
        pp_reader_fail(reader, "the animation \"%s\" has no frames; list them as in \"frames 0-3\"",
                       animation->name);
    sprite->step_count += animation->count - count_before;
    if (sprite->step_count > PPI_MAX_ALL_STEPS)
        pp_reader_fail(reader, "a sprite's animations can list at most %d frames in all",
                       PPI_MAX_ALL_STEPS);
}

/* ---- Times ---- */

static int frame_at(const ppi_animation *animation, uint32_t step)
{
    return animation->frames ? animation->frames[step] : (int)step;
}

static uint64_t ticks_at_own_times(const ppi_animation *animation, uint32_t steps)
{
    const uint32_t count = (uint32_t)animation->count, rest = steps % count;
    const uint64_t milliseconds = (uint64_t)(steps / count) * animation->ends[count - 1] +
                                  (rest ? animation->ends[rest - 1] : 0);
    return (milliseconds * PP_TICKS_PER_SECOND + 999) / 1000;
}

static bool time_animation(const pp_sprite *sprite, ppi_animation *animation)
{
    if (animation->steps == PPI_ONE_PASS)
        animation->steps = animation->count;
    const uint32_t steps = (uint32_t)(animation->steps ? animation->steps : animation->count);
    uint64_t ticks;
    if (animation->fps || !sprite->pieces) {
        if (!animation->fps)
            animation->fps = DEFAULT_FPS;
        /* A rate such as 1.2 may have been rounded down, which would bring frames a tick late. */
        if (animation->fps % (PP_ONE / 8))
            animation->fps++;
        const uint32_t fps = (uint32_t)animation->fps;
        ticks = ((uint64_t)steps * PP_FIX(PP_TICKS_PER_SECOND) + fps - 1) / fps;
    } else {
        animation->ends = malloc((size_t)animation->count * sizeof *animation->ends);
        if (!animation->ends)
            return false;
        for (uint32_t step = 0, end = 0; step < (uint32_t)animation->count; step++)
            animation->ends[step] = end += sprite->pieces[frame_at(animation, step)].milliseconds;
        ticks = ticks_at_own_times(animation, steps);
    }
    animation->ticks = ticks < INT32_MAX ? (int32_t)ticks : INT32_MAX;
    return true;
}

bool ppi_time_animations(pp_sprite *sprite)
{
    sprite->whole = (ppi_animation){.count = sprite->frame_count};
    bool well = time_animation(sprite, &sprite->whole);
    for (int i = 0; well && i < sprite->animation_count; i++)
        well = time_animation(sprite, &sprite->animations[i]);
    return well;
}

/* ---- Playing ---- */

static const ppi_animation *find_animation(const pp_sprite *sprite, const char *name)
{
    static const ppi_animation still = {.fps = PP_FIX(PP_TICKS_PER_SECOND), .ticks = 1, .count = 1};
    if (!sprite->frames)
        return &still;
    if (!name || !*name)
        return sprite->whole.count ? &sprite->whole : &still;
    for (int i = 0; i < sprite->animation_count; i++) {
        const ppi_animation *animation = &sprite->animations[i];
        if (animation->name[0] == name[0] && strcmp(animation->name, name) == 0)
            return animation;
    }
    return NULL;
}

int32_t pp_animation_ticks(const pp_sprite *sprite, const char *animation)
{
    const ppi_animation *found = find_animation(sprite, animation);
    return found ? found->ticks : 0;
}

/* Dividing 32 bits by a constant is a multiplication; dividing 64 is slow on the GP2X. */
static inline uint64_t divided(uint64_t number, uint32_t by)
{
    return number <= UINT32_MAX ? (uint32_t)number / by : number / by;
}

static uint64_t step_at_own_times(const ppi_animation *animation, uint32_t ticks)
{
    const uint64_t milliseconds = divided((uint64_t)ticks * 1000, PP_TICKS_PER_SECOND);
    const uint32_t length = animation->ends[animation->count - 1];
    const uint64_t passes = milliseconds < length ? 0 : divided(milliseconds, length);
    const uint32_t moment = (uint32_t)(milliseconds - passes * length);
    int low = 0;
    for (int high = animation->count - 1; low < high;) {
        const int middle = (low + high) / 2;
        if (animation->ends[middle] <= moment)
            low = middle + 1;
        else
            high = middle;
    }
    return (animation->steps ? passes * (uint32_t)animation->count : 0) + (uint32_t)low;
}

int pp_animation_frame(const pp_sprite *sprite, const char *animation, int32_t ticks)
{
    const ppi_animation *found = find_animation(sprite, animation);
    if (!found)
        return -1;
    const uint32_t passed = (uint32_t)pp_max(ticks, 0), count = (uint32_t)found->count;
    uint64_t step =
        found->ends ? step_at_own_times(found, passed)
                    : divided((uint64_t)passed * (uint32_t)found->fps >> 16, PP_TICKS_PER_SECOND);
    if (found->steps && step >= (uint32_t)found->steps)
        step = (uint32_t)found->steps - 1;
    return frame_at(found, step < count ? (uint32_t)step : (uint32_t)step % count);
}
