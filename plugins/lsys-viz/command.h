/* The command line. */
#ifndef LSYS_COMMAND_H
#define LSYS_COMMAND_H

#include "export.h"
#include "load.h"

extern const char command_usage[];

/* Its strings are the arguments themselves, and NULL where one was not given. */
typedef struct command {
    const char *file, *entry, *out;
    const char *axiom, *draw, *angle, *generations, *seed, *heading;
    pp_writer rules; /* one on each line */
    bool list, string, stats;
    bool has_picture_option;
    export_settings picture;
} command;

/* Free `rules` either way. */
bool command_read(command *c, pp_error *error);

/* Whether it asks for something other than the editor. */
bool command_is_job(const command *c);

/* Puts the axiom, rules and numbers that were given into a text. */
bool command_apply(const command *c, pp_writer *text);

/* job.c */
bool command_run(const command *c, pp_error *error);

#endif
