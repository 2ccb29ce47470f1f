/* Messages on standard error. */
#ifndef LAUNCHER_LOG_H
#define LAUNCHER_LOG_H

#include <protoplay/abi.h>

void log_error(const char *format, ...) PP_PRINTF(1, 2);
void log_warning(const char *format, ...) PP_PRINTF(1, 2);
void log_info(const char *format, ...) PP_PRINTF(1, 2);

/* A line from `source`, which is a plugin's id or the program's name. */
void log_line(const char *source, pp_log_level level, const char *text);

/* Has each line passed to `listener` too. */
void log_listen(void (*listener)(pp_log_level level, const char *text));

/* Fits pp_reader.warn. */
void log_reader_warning(void *user, const char *text);

#endif
