/* Hands a game over to a new session: for new code or data, for a replay, and after a crash. */
#ifndef WORKBENCH_RELOAD_H
#define WORKBENCH_RELOAD_H

#include "dev/changes.h"
#include "screens/play.h"

typedef enum successor_stage { NO_SUCCESSOR, LOADING, STARTING, REPLAYING } successor_stage;

/* Why there is a successor. Each is a bit, as reasons add up while one is on its way. */
enum { NEW_CODE = 1, NEW_DATA = 2, REPLAY_ASKED = 4, STATE_ASKED = 8, REVIVAL = 16 };

/* A new session from the plugin's file. The run keeps its own until this one is ready. */
typedef struct successor {
    successor_stage stage;
    unsigned reasons;
    session *session;
    uint64_t layout, start_hash;
    timeline past;   /* for a replay; a state that is being loaded has its input here all along */
    uint32_t target; /* the tick to replay to */
    const char *why; /* it is replaying, for the user */
} successor;

struct reload {
    changes code, data;
    uint64_t layout;     /* of the running code's state */
    uint64_t start_hash; /* of the state that its init makes */
    successor next;
    pp_error refusal;    /* why the last file was not taken, or "" */
    uint64_t refusal_at; /* when to say so, or 0 once it has been said */
    bool is_spliced; /* the state was carried over to other code, so the input may not lead to it */
};

/* A hash of a game's state and context. */
uint64_t reload_hash_state(session *s);

/* Starts a successor, in place of any. It takes over `state`, a replay to load or NULL. */
void reload_begin(bench *b, unsigned reasons, replay *state);
void reload_poll(bench *b, changes_pace pace, uint64_t *wake);
void reload_cancel(bench *b);

/* placed_objects.c: for each turn of the loop. */
void placed_objects_poll(session *s);

#endif
