/* The program's life. A browser owns the loop, so the page calls web_step for each frame. */
#include "platform/web/page.h"
#include "programs/launcher.h"

#include "base/log.h"
#include "base/program.h"
#include "platform/static/linked.h"
#include "screens/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 64 };

static app *running;

void web_open(void)
{
    static const options none;
    plugin_source source;
    pp_error error;
    const char *only = linked_only_plugin();
    if (only && !platform_find_plugin(only, &source, &error))
        log_error("%s", error.message);
    else
        running = app_open(only ? &source : NULL, &none);
}

int web_step(void)
{
    uint64_t wake;
    if (!running)
        return EXIT_FAILED;
    if (app_step(running, &wake))
        return -1;
    const int status = app_close(running);
    running = NULL;
    return status;
}

int web_game(void)
{
    const char *id = running ? app_plugin_id(running) : NULL;
    for (int i = 0; id && linked_plugins[i].entry; i++)
        if (strcmp(linked_plugins[i].entry()->id, id) == 0)
            return i;
    return -1;
}

const char *web_controls(int game)
{
    const char *controls = linked_plugins[game].entry()->controls;
    return controls ? controls : "";
}

bool web_shows_dialog(void) { return running && app_shows_dialog(running); }

int web_command(void)
{
    char(*words)[PATH_SIZE] = must_alloc(MAX_WORDS * sizeof *words);
    char *argv[MAX_WORDS + 1] = {0};
    int argc = 0;
    for (; argc < MAX_WORDS && page_argument(argc, words[argc], PATH_SIZE); argc++)
        argv[argc] = words[argc];
    const int status = linked_main(argc, argv);
    fflush(stdout);
    free(words);
    return status;
}
