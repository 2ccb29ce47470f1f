#include "tape.h"

#include <string.h>

static replay_event *entries(const replay *tape) { return (void *)tape->events.bytes; }

size_t tape_count(const replay *tape) { return tape->events.length / sizeof(replay_event); }
uint32_t tape_tick(const replay *tape, size_t index) { return entries(tape)[index].tick; }

pp_event tape_event(const replay *tape, size_t index)
{
    pp_event event = entries(tape)[index].event;
    event.text = tape->texts.bytes + entries(tape)[index].text_offset;
    return event;
}

size_t tape_find(const replay *tape, uint32_t tick)
{
    size_t low = 0, high = tape_count(tape);
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (tape_tick(tape, middle) < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

replay *tape_create(const session_setup *setup)
{
    replay *tape = must_alloc(sizeof *tape);
    tape->has_seed = true;
    tape->seed = setup->seed;
    if (setup->arguments)
        buffer_append(&tape->arguments, setup->arguments);
    if (setup->stored)
        tape->stored = *setup->stored;
    tape->has_tweaks = setup->tweaks != NULL;
    if (setup->tweaks)
        tape->tweaks = *setup->tweaks;
    return tape;
}

replay *tape_copy(const replay *tape)
{
    const session_setup setup = replay_setup(tape);
    replay *copy = tape_create(&setup);
    buffer_append(&copy->events, &tape->events);
    buffer_append(&copy->texts, &tape->texts);
    copy->ticks = tape->ticks;
    copy->width = tape->width;
    copy->height = tape->height;
    copy->ui_scale = tape->ui_scale;
    return copy;
}

void tape_add(replay *tape, uint32_t tick, const pp_event *event)
{
    replay_event entry = {tick, (uint32_t)tape->texts.length, *event};
    entry.event.text = NULL;
    const size_t place = tape_find(tape, tick + 1), later = tape_count(tape) - place;
    buffer_add_string(&tape->texts, event->text ? event->text : "");
    buffer_add(&tape->events, &entry, sizeof entry);
    memmove(entries(tape) + place + 1, entries(tape) + place, later * sizeof entry);
    entries(tape)[place] = entry;
}

void tape_cut(replay *tape, uint32_t ticks)
{
    buffer_set_length(&tape->events, tape_find(tape, ticks) * sizeof(replay_event));
    tape->ticks = ticks;
}

void tape_drop_tweaks(replay *tape, uint32_t tick, const tweak_table *names)
{
    size_t kept = tape_find(tape, tick);
    for (size_t i = kept; i < tape_count(tape); i++) {
        const pp_event event = tape_event(tape, i);
        if (event.type != EVENT_TWEAK || !tweaks_get(names, event.text))
            entries(tape)[kept++] = entries(tape)[i];
    }
    buffer_set_length(&tape->events, kept * sizeof(replay_event));
}

static bool are_alike(pp_event a, pp_event b)
{
    return a.type == b.type && a.player == b.player && a.code == b.code && a.x == b.x &&
           a.y == b.y && a.modifiers == b.modifiers && a.character == b.character &&
           strcmp(a.text, b.text) == 0;
}

static uint32_t earlier(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t tick_or_end(const replay *tape, size_t index)
{
    return index < tape_count(tape) ? tape_tick(tape, index) : tape->ticks;
}

uint32_t tape_common_ticks(const replay *first, const replay *second)
{
    size_t i = 0;
    while (i < tape_count(first) && i < tape_count(second) &&
           tape_tick(first, i) == tape_tick(second, i) &&
           are_alike(tape_event(first, i), tape_event(second, i)))
        i++;
    return earlier(tick_or_end(first, i), tick_or_end(second, i));
}

void tape_record(const replay *tape, const plugin_info *info, uint32_t ticks, recording *into)
{
    const session_setup setup = replay_setup(tape);
    const buffer files = into->files;
    into->files = (buffer){0};
    recording_begin(into, info, &setup);
    into->files = files;
    recording_add_tweaks(into, &tape->tweaks);
    for (size_t i = 0; i < tape_count(tape) && tape_tick(tape, i) < ticks; i++) {
        const pp_event event = tape_event(tape, i);
        recording_add_event(into, tape_tick(tape, i), &event);
    }
}

void tape_write(const replay *tape, const plugin_info *info, uint32_t ticks, buffer *text)
{
    recording lines = {0};
    tape_record(tape, info, ticks, &lines);
    recording_write(&lines, ticks, text);
    recording_free(&lines);
}
