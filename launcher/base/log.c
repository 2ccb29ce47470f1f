#include "log.h"

#include "../../sdk/src/core/formatting.h"
#include "platform.h"

#include <protoplay/format.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static log_listener *tell;
static unsigned line_count;

unsigned log_line_count(void) { return line_count; }

void log_listen(log_listener *listener) { tell = listener; }

void log_line(const char *source, pp_log_level level, const char *text)
{
    line_count++;
    if (tell)
        tell(source, level, text);
    platform_show_progress(NULL);
    fprintf(stderr, "%s: %s%s\n", source, level == PP_LOG_WARNING ? "warning: " : "", text);
}

void log_print(pp_log_level level, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    char *longer = ppi_format_whole(text, sizeof text, format, arguments);
    va_end(arguments);
    log_line(LOG_OWN_NAME, level, longer ? longer : text);
    free(longer);
}

void log_progress(const char *label, int percent)
{
    enum { LENGTH = 24 };
    char bar[LENGTH + 1] = {0};
    for (int i = 0; i < LENGTH; i++)
        bar[i] = i < percent * LENGTH / 100 ? '#' : '-';
    platform_show_progress(label ? pp_format("[%s] %3d%% %.44s", bar, percent, label) : NULL);
}

void log_reader_warning(void *user, const char *text)
{
    (void)user;
    log_warning("%s", text);
}
