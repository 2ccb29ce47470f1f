#include "overhearing.h"

#include "check.h"

#include <stdio.h>
#include <unistd.h>

static FILE *log_file;
static int real_stderr;

void begin_listening(void)
{
    log_file = tmpfile();
    assert_non_null(log_file);
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(log_file), STDERR_FILENO);
}

const char *end_listening(void)
{
    static char text[1024];
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    rewind(log_file);
    text[fread(text, 1, sizeof text - 1, log_file)] = '\0';
    fclose(log_file);
    return text;
}
