/* The tweaks that the user sets by hand. Like the code, they are not rewound: they hold from
 * wherever the game next goes on. */
#ifndef WORKBENCH_TUNING_H
#define WORKBENCH_TUNING_H

#include "screens/play.h"

struct tuning {
    tweak_offers offers;
    tweak_table on_file;
    tweak_table touched, wanted; /* the names that the user has set, and any values they have */
};

/* Unsaved tweaks last through a restart. These are those of the plugin's last run, or NULL. */
const tweak_table *tuning_carried(const char *id);

void tuning_begin(bench *b);
void tuning_end(const bench *b);

/* The tweaks as the user wants them: the game's, but for those that were set by hand. */
tweak_table tuning_table(const bench *b);

/* A NULL value is the one in the code. */
void tuning_set(bench *b, const char *name, const int32_t *value);
void tuning_reset(bench *b);

/* Before a tick: makes what was set by hand part of its input, and of no later tick's. */
void tuning_make_input(bench *b);

/* Sends, unrecorded, what makes the session's tweaks these. */
void tuning_try(session *s, const tweak_table *table);

/* Learn from a session that has been glanced at, and from one that is new. */
void tuning_take_offers(bench *b);
void tuning_take_new_files(bench *b);

bool tuning_is_unsaved(const bench *b);
const char *tuning_why_not_save(const bench *b); /* or NULL */
void tuning_save(bench *b);

#endif
