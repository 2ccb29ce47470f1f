#include "log.h"

#include "platform.h"

#include <stdarg.h>
#include <stdio.h>

static void (*tell)(pp_log_level level, const char *text);

void log_listen(void (*listener)(pp_log_level level, const char *text)) { tell = listener; }

void log_line(const char *source, pp_log_level level, const char *text)
{
    if (tell)
        tell(level, text);
    platform_show_progress(NULL);
    fprintf(stderr, "%s: %s%s\n", source, level == PP_LOG_WARNING ? "warning: " : "", text);
}

static void log_formatted(pp_log_level level, const char *format, va_list arguments)
{
    char text[2048];
    vsnprintf(text, sizeof text, format, arguments);
    log_line("protoplay", level, text);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_formatted(PP_LOG_ERROR, format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_formatted(PP_LOG_WARNING, format, arguments);
    va_end(arguments);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_formatted(PP_LOG_INFO, format, arguments);
    va_end(arguments);
}

void log_reader_warning(void *user, const char *text)
{
    (void)user;
    log_warning("%s", text);
}
