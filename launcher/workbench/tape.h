/* A replay that grows as a game is played, and whose future can be changed. */
#ifndef WORKBENCH_TAPE_H
#define WORKBENCH_TAPE_H

#include "replay.h"

/* Each result is for replay_free. */
replay *tape_create(const session_setup *setup);
replay *tape_copy(const replay *tape);

/* Puts an event after all others of its tick. */
void tape_add(replay *tape, uint32_t tick, const pp_event *event);

/* Makes it so many ticks long, dropping the events of later ones. */
void tape_cut(replay *tape, uint32_t ticks);

/* Drops the events, from a tick on, that change any tweak in `names`. */
void tape_drop_tweaks(replay *tape, uint32_t tick, const tweak_table *names);

/* The events are numbered from 0, in order. tape_find gives the first that is not before a tick. */
size_t tape_count(const replay *tape);
size_t tape_find(const replay *tape, uint32_t tick);
uint32_t tape_tick(const replay *tape, size_t index);
pp_event tape_event(const replay *tape, size_t index);

/* For how many ticks two tapes with one start have the same input. */
uint32_t tape_common_ticks(const replay *first, const replay *second);

/* Replaces all of a recording but its files with the first so many ticks. */
void tape_record(const replay *tape, const plugin_info *info, uint32_t ticks, recording *into);

/* Adds the first so many ticks to a text, as a replay. */
void tape_write(const replay *tape, const plugin_info *info, uint32_t ticks, buffer *text);

#endif
