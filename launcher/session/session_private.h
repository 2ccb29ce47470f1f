/* What the session's files share. */
#ifndef SESSION_SESSION_PRIVATE_H
#define SESSION_SESSION_PRIVATE_H

#include "session.h"

enum { SECOND = 1000000 /* microseconds */ };

static inline bool session_has_ended(const session *s) { return s->status >= SESSION_REFUSED; }

/* session.c. The first problem is the one that is kept. `how` follows "it": "called exit(1)". */
void session_end(session *s, session_status status, const char *problem);
void session_crash(session *s, const char *how);

/* Does nothing if the hook was called a moment ago. */
void session_call_waiting_hook(session *s);

/* session_replies.c: the channel's listener. `user` is the session. */
void session_hear(void *user, const message *m);

/* session_writes.c. The first takes a REPLY_INPUT as it comes; the others are for a tick's end. */
void session_hear_input(session *s, const message *m);

/* session_objects.c */
void session_hear_objects(session *s, const message *m);
void session_inherit_objects(session *s, const session *old);
void session_note_seen(session *s, const message *m);
void session_store(session *s, const message *m);
void session_write(session *s, const message *m);
void session_save_if_due(session *s);

static inline bool session_is_quiet(const session *s)
{
    return s->mode == SESSION_QUIET || s->mode == SESSION_SCAN;
}

/* session_rows.c */
void session_hear_rows(session *s, const message *m);

#endif
