/* What the workbench's files share. A `bench` belongs to one play, and the `desk` to the window. */
#ifndef WORKBENCH_BENCH_H
#define WORKBENCH_BENCH_H

#include "changes.h"
#include "input.h"
#include "screens/play.h"
#include "timeline.h"
#include "workbench.h"

#include <protoplay/ui.h>

enum { GRAPH_FRAMES = 144, LOG_LINES = 200, LOG_LINE_SIZE = 256, SPEED_COUNT = 4 };

/* ---- One play ---- */

typedef enum successor_stage { NO_SUCCESSOR, LOADING, STARTING, REPLAYING } successor_stage;

/* Why there is a successor. Each is a bit, as reasons add up while one is on its way. */
enum { NEW_CODE = 1, NEW_DATA = 2, REPLAY_ASKED = 4, STATE_ASKED = 8, REVIVAL = 16 };

/* A new session from the plugin's file. The run keeps its own until this one is ready. */
typedef struct successor {
    successor_stage stage;
    unsigned reasons;
    session *session;
    uint64_t layout, start_hash;
    timeline past;   /* for a replay; a state that is being loaded has its tape here all along */
    uint32_t target; /* the tick to replay to */
    const char *why; /* it is replaying, for the user */
} successor;

typedef struct saved_state {
    replay *tape; /* or NULL */
    buffer snapshot;
    bool is_spliced;
} saved_state;

typedef struct frame_time {
    uint32_t tick, render; /* microseconds */
} frame_time;

typedef struct bench {
    play *play;
    const input *devices;
    session_hooks run_hooks;
    unsigned news; /* for workbench_poll */

    changes code, data;
    uint64_t layout;     /* of the running code's state */
    uint64_t start_hash; /* of the state that its init makes */
    successor next;
    pp_error refusal;    /* why the last file was not taken, or "" */
    uint64_t refusal_at; /* when to say so, or 0 once it has been said */

    timeline past;
    bool is_spliced; /* the state was carried over to other code, so the tape may not lead to it */
    saved_state saved;
    pp_canvas frame; /* a copy, which outlives a crash */
    uint32_t frame_tick;
    bool needs_render;

    bool paused, rewinding, stopped; /* `stopped` is by a crash */
    int speed, slow_ticks;           /* a tick takes 2 to the power of `speed` */
    int rewound_for, steps;
    bool has_goal;
    uint32_t goal; /* a tick to seek */
    bool pressed;  /* since the game last stood still */
    bool in_step;  /* the game holds the buttons that the user does */
    char crash_replay[PATH_SIZE];

    tweak_offers offers;
    tweak_table on_file;
    tweak_table touched, wanted; /* the names that the user has set, and any values they have */

    film *film; /* that is becoming a GIF, or NULL */

    frame_time times[GRAPH_FRAMES];
    unsigned frames;
} bench;

static inline session *bench_session(const bench *b) { return b->play->run.session; }

static inline bool bench_is_in_past(const bench *b)
{
    return bench_session(b)->tick < b->past.tape->ticks;
}

/* ---- The window ---- */

typedef struct log_entry {
    pp_log_level level;
    char text[LOG_LINE_SIZE];
} log_entry;

extern struct desk {
    void (*poll)(void *user); /* set under `dev` */
    void *user;
    bool building, reload_asked, changed;
    buffer build_error;

    bool awaiting;
    changes awaited_code, awaited_data;
    pp_error awaited_problem;

    char carried_id[PLUGIN_ID_SIZE]; /* whose unsaved tweaks last through a restart */
    tweak_table carried;

    pp_error toast;
    uint64_t toast_until; /* or 0 */
    bool has_reloaded;
    pp_error complaint; /* the first error that the game has logged, such as a damaged image */
    uint64_t complaint_until; /* or 0 */
    log_entry log[LOG_LINES];
    int logged, log_scroll;

    bool shows_panel, shows_help, panel_has_keys;
    pp_vec pointer; /* in screen pixels */
} desk;

/* workbench.c: shows a few words for a moment. */
void desk_say(const char *format, ...) PP_PRINTF(1, 2);

/* A hash of a game's state and context. */
uint64_t bench_hash_state(session *s);

/* ---- transport.c ---- */

bool transport_stands_still(const bench *b);
void transport_pause(bench *b, bool paused);
void transport_rewind(bench *b, bool rewinding);
void transport_step(bench *b, int direction);
void transport_go_to(bench *b, uint32_t tick);
void transport_change_speed(bench *b);

/* Renders and keeps the picture; or if the session has crashed, stops and says so. */
void transport_show(bench *b);

/* The user's input counts from here on, and no more of --replay. */
void transport_end_script(bench *b);

/* ---- reload.c ---- */

/* Starts a successor, in place of any. It takes over `state`, a tape to replay or NULL. */
void reload_begin(bench *b, unsigned reasons, replay *state);
void reload_poll(bench *b, uint64_t *wake);
void reload_cancel(bench *b);

/* ---- tuning.c ---- */

void tuning_begin(bench *b);
void tuning_end(const bench *b);

/* The tweaks as the user wants them: the game's, but for those that were set by hand. */
tweak_table tuning_table(const bench *b);

/* A NULL value is the one in the code. */
void tuning_set(bench *b, const char *name, const int32_t *value);
void tuning_reset(bench *b);

/* Before a tick: makes what was set by hand part of its input, and of no later tick's. */
void tuning_put_on_tape(bench *b);

/* Sends, unrecorded, what makes the session's tweaks these. */
void tuning_try(session *s, const tweak_table *table);

/* Learn from a session that has been glanced at, and from one that is new. */
void tuning_take_offers(bench *b);
void tuning_take_new_files(bench *b);

bool tuning_is_unsaved(const bench *b);
const char *tuning_why_not_save(const bench *b); /* or NULL */
void tuning_save(bench *b);

/* ---- saving.c ---- */

void saving_save_state(bench *b);
void saving_load_state(bench *b);
void saving_forget_state(bench *b);
void saving_write_crash(bench *b);

/* ---- capture.c ---- */

void capture_screenshot(const bench *b);

/* The last ten seconds, played again in a spare session; or NULL. */
film *capture_past(const bench *b);

/* The GIF is encoded a little in each poll, while the game goes on. */
void capture_start_gif(bench *b);
void capture_poll(bench *b, uint64_t *wake);
void capture_finish_gif(bench *b);

/* ---- panel.c, charts.c, view.c and cards.c. Boxes are in units of view_scale() pixels. ---- */

/* Takes an event whose pointer is in screen pixels. Returns whether the panel has used it up. */
bool panel_take(const pp_event *raw);
void panel_toggle(const bench *b);
void panel_tick(bench *b);
void panel_draw(const bench *b, pp_canvas *layer);
pp_rect panel_room(pp_vec size);

/* The bar that shows the past and where the game is in it. */
void charts_draw_timeline(const bench *b, pp_canvas *layer, pp_rect box);
uint32_t charts_tick_at(const bench *b, pp_rect box, int x);
void charts_draw_times(const bench *b, pp_canvas *graph);
void charts_draw_log(pp_canvas *layer, pp_rect box);

int view_scale(void);
pp_vec view_size(void);
void view_free(void);

/* `p` is NULL while a plugin is awaited. */
bool cards_are_needed(const play *p);
void cards_draw(const play *p, pp_canvas *layer, pp_rect room);

#endif
