/* The command line. */
#ifndef LSYS_CLI_H
#define LSYS_CLI_H

#include "export.h"
#include "load.h"

extern const char cli_usage[];

/* Its strings are the arguments themselves, and NULL where one was not given. */
typedef struct command {
    const char *file, *entry, *out;
    const char *axiom, *draw, *angle, *generations, *seed, *heading;
    pp_writer rules; /* one on each line */
    bool list, string, stats;
    export_settings picture;
} command;

/* After a mistake it reports it, quits and returns false. Free `rules` either way. */
bool cli_read(command *c);

/* Whether it asks for something other than the editor. */
bool cli_is_job(const command *c);

/* Puts the axiom, rules and numbers that were given into a text. */
bool cli_apply(const command *c, pp_writer *text);

/* cli_job.c */
bool cli_run_job(const command *c, pp_error *error);

#endif
