#include "../core/formatting.h"
#include "current.h"

#include <protoplay/random.h>
#include <protoplay/run.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_LOG_LINE = 1024 };

int32_t pp_ticks(void) { return (int32_t)ppi_host->context->tick; }

int32_t pp_random(int32_t low, int32_t high)
{
    pp_rng rng;
    memcpy(rng.words, ppi_host->context->random, sizeof rng.words);
    const int32_t value = pp_rng_range(&rng, low, high);
    memcpy(ppi_host->context->random, rng.words, sizeof rng.words);
    return value;
}

bool pp_chance(int percent) { return pp_random(0, 99) < percent; }

pp_vec pp_screen_size(void)
{
    return (pp_vec){ppi_host->context->width, ppi_host->context->height};
}

int pp_ui_scale(void) { return ppi_host->context->ui_scale; }

int pp_argument_count(void) { return ppi_host->argument_count; }

const char *pp_argument(int index)
{
    return index >= 0 && index < ppi_host->argument_count ? ppi_host->arguments[index] : NULL;
}

void pp_watch(const char *name, int32_t value) { ppi_host->watch(ppi_host, name, value); }

static void log_line(pp_log_level level, const char *format, va_list arguments)
{
    char line[USUAL_LOG_LINE];
    char *longer = ppi_format_whole(line, sizeof line, format, arguments);
    ppi_host->log(ppi_host, level, longer ? longer : line);
    free(longer);
}

void pp_log(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(PP_LOG_INFO, format, arguments);
    va_end(arguments);
}

void pp_log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(PP_LOG_WARNING, format, arguments);
    va_end(arguments);
}

void pp_log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_line(PP_LOG_ERROR, format, arguments);
    va_end(arguments);
}

bool pp_progress(const char *label, uint32_t done, uint32_t total)
{
    return ppi_host->progress(ppi_host, label, done, total);
}

bool pp_set_clipboard(const char *text)
{
    const pp_clipboard_table *table = ppi_host->extension(ppi_host, PP_CLIPBOARD_EXTENSION);
    if (table)
        table->set(ppi_host, text);
    return table != NULL;
}

bool pp_can_launch(void) { return ppi_host->extension(ppi_host, PP_LAUNCH_EXTENSION) != NULL; }

void pp_launch(const char *id, const char *const *arguments)
{
    const pp_launch_table *table = ppi_host->extension(ppi_host, PP_LAUNCH_EXTENSION);
    if (table)
        table->launch(ppi_host, id, arguments);
}

void pp_quit(int status) { ppi_host->quit(ppi_host, status); }

void pp_refuse_close(void) { ppi_host->refuse_close(ppi_host); }
