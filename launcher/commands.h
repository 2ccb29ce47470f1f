/* The developer's commands: new, build, dev and so on. The link chooses the table: the one in
 * project/, or the empty one in bare/. */
#ifndef LAUNCHER_COMMANDS_H
#define LAUNCHER_COMMANDS_H

typedef struct developer_command {
    const char *name;
    const char *arguments, *summary; /* its line in `protoplay --help` */
    const char *help;                /* the rest of `protoplay NAME --help` */
    /* `words` follow the name and end with NULL. Returns the exit status. */
    int (*obey)(char **words);
} developer_command;

/* Ends with NULL. */
extern const developer_command *const developer_commands[];

#endif
