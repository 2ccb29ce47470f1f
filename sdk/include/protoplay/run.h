/* The run that a plugin is part of: its clock, random numbers, arguments, log and end. */
#ifndef PROTOPLAY_RUN_H
#define PROTOPLAY_RUN_H

#include "geometry.h"

PPI_BEGIN_C

/* How many ticks have ended: 0 in init and in the first tick. */
int32_t pp_ticks(void);

/* From the run's seeded generator: a number from `low` to `high`, both included, and true
 * `percent` times in a hundred. Draw one in an expression, and none in render. */
int32_t pp_random(int32_t low, int32_t high);
bool pp_chance(int percent);

/* The canvas's size in pixels. A tool's follows the window. */
pp_vec pp_screen_size(void);

/* By how much a tool should magnify its controls to suit the screen; 1 for a game. */
int pp_ui_scale(void);

/* How many arguments followed the plugin's id on the command line, and each of them, from 0; NULL
 * past the last. */
int pp_argument_count(void);
const char *pp_argument(int index);

/* Shows a value in the launcher's panel, to `--report` and to tests. It stays until it is set
 * again. There is room for 64 names of up to 31 bytes. */
void pp_watch(const char *name, int32_t value);

/* A line on standard error, after the plugin's id. */
void pp_log(const char *format, ...) PP_PRINTF(1, 2);
void pp_log_warning(const char *format, ...) PP_PRINTF(1, 2);
void pp_log_error(const char *format, ...) PP_PRINTF(1, 2);

/* Call during long work, at least once a second: it draws a progress bar, in the window or on the
 * terminal, and keeps the plugin from being taken for hung. Returns false once the user has asked
 * to stop; work that goes on for 2 seconds after a second request has hung. */
bool pp_progress(const char *label, uint32_t done, uint32_t total);

/* Puts text on the clipboard, or returns false where there is none. Pasting is input: it arrives
 * as a PP_EVENT_TEXT. */
bool pp_set_clipboard(const char *text);

/* For a tool: once this tick has ended, runs another plugin, and comes back here when the user
 * leaves it. `arguments` ends with NULL. It does nothing where pp_can_launch is false: in a game, a
 * headless run or a preview, and in a tool that was started this way. */
bool pp_can_launch(void);
void pp_launch(const char *id, const char *const *arguments);

enum { PP_EXIT_DONE, PP_EXIT_FAILED, PP_EXIT_USAGE };

/* Ends the run once this callback returns. The status is the program's when the plugin was started
 * from the command line: 0 done, 2 wrong usage, and 1 failed, as is any other. */
void pp_quit(int status);

/* For a tool, during PP_EVENT_CLOSE: stay open, to ask about unsaved work. Then pp_quit goes where
 * the user was going; if the user chooses to stay instead, call this again. */
void pp_refuse_close(void);

PPI_END_C

#endif
