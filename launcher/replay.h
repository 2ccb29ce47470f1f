/* Replays (docs/formats.md): all the input of one run, read from text or written as text. */
#ifndef LAUNCHER_REPLAY_H
#define LAUNCHER_REPLAY_H

#include "session.h"

#define REPLAY_VERSION 1

/* For a replay or a headless run that names none. */
#define DEFAULT_SEED 1

typedef struct replay_event {
    uint32_t tick;
    uint32_t text_offset; /* into `texts`, where they stand in the file's order */
    pp_event event;
} replay_event;

/* All zero is an empty replay. */
typedef struct replay {
    char plugin[PLUGIN_ID_SIZE]; /* "" if it does not say */
    bool has_seed;
    uint32_t seed;
    int32_t width, height, ui_scale; /* a tool's canvas at the start, or 0 */
    buffer arguments;                /* strings one after another */
    buffer files;                    /* likewise each file's name and then its hash */
    store stored;
    bool has_tweaks; /* it says what they are at the start, whatever the plugin's data does */
    tweak_table tweaks;
    uint32_t ticks; /* one more than the last that it names */
    buffer events;  /* of replay_event, by tick */
    buffer texts;
    size_t played;
} replay;

/* The result is for replay_free, or NULL with `error` filled in. Warnings go to the log. */
replay *replay_parse(const char *name, const void *bytes, size_t length, pp_error *error);
replay *replay_load(const char *path, pp_error *error);
void replay_free(replay *r);

/* Parses a seed, 0 to 4294967295. */
bool replay_parse_seed(const char *text, uint32_t *seed);

/* What a session is started with to play it. */
session_setup replay_setup(const replay *r);

/* Sends the events that come before the session's next tick. */
void replay_feed(replay *r, session *s);

/* Whether the replay knows this file by another hash. */
bool replay_file_differs(const replay *r, const char *name, uint32_t hash);

/* ---- Recording ---- */

typedef struct recording {
    buffer header, files, events;
} recording;

/* The setup's size matters only for a tool. */
void recording_begin(recording *r, const plugin_info *info, const session_setup *setup);
void recording_add_tweaks(recording *r, const tweak_table *at_start);
void recording_add_file(recording *r, const char *name, uint32_t hash);
void recording_add_event(recording *r, uint32_t tick, const pp_event *event);

/* Write it as a replay of at least so many ticks. */
void recording_write(const recording *r, uint32_t ticks, buffer *text);
bool recording_save(const recording *r, const char *path, uint32_t ticks, pp_error *error);
void recording_free(recording *r);

/* The words for event types, from PP_EVENT_PRESS, with "end" for PP_EVENT_SHUTDOWN; and for
 * modifiers, by their bit. */
extern const char *const replay_verbs[];
extern const char *const replay_modifiers[];

#endif
