#include "compiling.h"

#include "check.h"

#include <stdio.h>
#include <stdlib.h>

int compiling_setup(void **unused)
{
    unsetenv("CFLAGS");
    if (TEST_SANITIZED)
        setenv("LDFLAGS", "-fsanitize=address,undefined", 1);
    return scratch_setup(unused);
}

const char *trial_source(const char *code)
{
    static char text[8192];
    snprintf(text, sizeof text,
             "#include <protoplay.h>\n%s\nPP_PLUGIN(State, .id = \"trial\", .tick = tick);\n",
             code);
    return text;
}

void write_trial(const char *code) { write_text(scratch(TRIAL "/game.c"), trial_source(code)); }

const char *build_trial(void)
{
    assert_status(RUN(PROGRAM, "build", scratch(TRIAL)), 0);
    return scratch(TRIAL "/trial.so");
}
