/* A game's own rows in the pause menu. */
#include "session_private.h"

void session_hear_rows(session *s, const message *m)
{
    message_head(m, &s->rows, sizeof s->rows);
    s->rows.count = pp_clamp(s->rows.count, 0, MAX_PAUSE_ROWS);
    for (int i = 0; i < s->rows.count; i++) {
        pause_row *row = &s->rows.items[i];
        row->label[PAUSE_TEXT_SIZE - 1] = row->value[PAUSE_TEXT_SIZE - 1] = '\0';
    }
}

bool session_list_rows(session *s)
{
    s->rows.count = 0;
    session_request(s, (message){.type = REQUEST_ROWS});
    return session_wait(s);
}
