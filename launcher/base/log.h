/* Messages on standard error. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include <protoplay/abi.h>

#define LOG_OWN_NAME "protoplay"

void log_error(const char *format, ...) PP_PRINTF(1, 2);
void log_warning(const char *format, ...) PP_PRINTF(1, 2);
void log_info(const char *format, ...) PP_PRINTF(1, 2);

/* A line from `source`, which is a plugin's id or LOG_OWN_NAME. */
void log_line(const char *source, pp_log_level level, const char *text);

/* Draws a bar on the terminal, if there is one, until the next line. A NULL label wipes it. */
void log_progress(const char *label, int percent);

/* Has each line passed to `listener` too. */
typedef void log_listener(const char *source, pp_log_level level, const char *text);
void log_listen(log_listener *listener);

/* Fits pp_reader.warn. */
void log_reader_warning(void *user, const char *text);

#endif
