#include "notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void notes_add(notes *list, const char *format, ...)
{
    char line[sizeof(pp_error) + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (!list || strstr(list->text, line))
        return;
    size_t length = strlen(list->text);
    if (length + 1 + strlen(line) >= sizeof list->text)
        return;
    if (length)
        list->text[length++] = '\n';
    pp_copy_text(list->text + length, sizeof list->text - length, line);
}

void notes_log(const notes *list)
{
    for (const char *line = list->text; *line; line += *line == '\n') {
        const int length = (int)strcspn(line, "\n");
        pp_log_warning("%.*s", length, line);
        line += length;
    }
}
