#include "examination.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_LINES_BYTES = 2000 };

static const struct {
    const char *title, *all_is_well;
} kinds[FINDING_KINDS] = {
    [FOUND_CRASH] = {"Crashes and hangs", "none"},
    [FOUND_DIFFERENCE] = {"Two runs", "the same input gives the same game"},
    [FOUND_GLOBALS] = {"Rewind", "it misses nothing"},
    [FOUND_RENDER] = {"Render", "it changes nothing"},
    [FOUND_ASSETS] = {"Assets", "all that it asked for loaded"},
    [FOUND_BOXES] = {"Text", "no character was drawn as a box"},
    [FOUND_LEAK] = {"Leaks", "none"},
    [FOUND_SLOW] = {"Speed", "no slow frame"},
};

void findings_record(examination *e, finding_kind kind, bool is_fault, const char *format, ...)
{
    finding *f = &e->findings[kind];
    if (f->is_fault || (f->words.length > 0 && !is_fault))
        return;
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_free(&f->words);
    buffer_add(&f->words, text, strlen(text));
    f->is_fault = is_fault;
}

void findings_add(examination *e, finding_kind kind, const char *line)
{
    finding *f = &e->findings[kind];
    if (!f->is_fault)
        findings_fault(e, kind, "%s", line);
    else if (f->words.length < MAX_LINES_BYTES && !strstr(f->words.bytes, line))
        buffer_print(&f->words, "\n%s", line);
}

int findings_report(examination *e)
{
    int faults = 0;
    for (int kind = 0; kind < FINDING_KINDS; kind++) {
        finding *f = &e->findings[kind];
        const char *text = f->words.length ? f->words.bytes : kinds[kind].all_is_well;
        /* An examination that was cut short has not shown that anything is well. */
        if ((f->was_examined && !platform_interrupted()) || f->words.length) {
            const char *mark = f->words.length ? "note" : "ok";
            printf("%-6s %s: ", f->is_fault ? "FAULT" : mark, kinds[kind].title);
            for (; *text; text++)
                printf("%c%s", *text, *text == '\n' ? "       " : "");
            putchar('\n');
        }
        faults += f->is_fault;
        buffer_free(&f->words);
    }
    return faults;
}
