/* Messages on standard error. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include <protoplay/abi.h>

#define LOG_OWN_NAME "protoplay"

void log_print(pp_log_level level, const char *format, ...) PP_PRINTF(2, 3);
#define log_error(...) log_print(PP_LOG_ERROR, __VA_ARGS__)
#define log_warning(...) log_print(PP_LOG_WARNING, __VA_ARGS__)
#define log_info(...) log_print(PP_LOG_INFO, __VA_ARGS__)

/* A line from `source`, which is a plugin's id or LOG_OWN_NAME. */
void log_line(const char *source, pp_log_level level, const char *text);

/* Draws a bar on the terminal, if there is one, until the next line. A NULL label wipes it. */
void log_progress(const char *label, int percent);

/* Has each line passed to `listener` too. */
typedef void log_listener(const char *source, pp_log_level level, const char *text);
void log_listen(log_listener *listener);

/* Fits pp_reader.warn. */
void log_reader_warning(void *user, const char *text);

/* How many lines this process has logged. */
unsigned log_line_count(void);

#endif
