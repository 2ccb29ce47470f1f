/* make-site FOLDER [ID LIBRARY PREVIEW]...: writes FOLDER/index.html, the menu with those of the
 * checkout's plugins that are games. PREVIEW is "" for one that has its own or none. */
#include "base/files.h"
#include "base/log.h"
#include "base/program.h"
#include "dev/pack/linker.h"
#include "dev/pack/web_page.h"
#include "platform/linux/installation.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>

enum { MAX_GAMES = 100 };

static bool choose_games(char **words, const char *root, linked_game *games, int *count,
                         pp_error *error)
{
    static char folders[MAX_GAMES][2][PATH_SIZE];
    for (; *words; words += 3) {
        const pp_plugin *plugin = platform_load_plugin(words[1], error);
        if (!plugin)
            return pp_fail(error, "%s: %s", words[1], error->message);
        if (plugin->kind != PP_GAME)
            continue;
        if (*count == MAX_GAMES)
            return pp_fail(error, "a page holds at most %d games", MAX_GAMES);
        char *sources = folders[*count][0], *data = folders[*count][1];
        path_join(sources, root, pp_format("plugins/%s", words[0]));
        path_join(data, root, pp_format("data/%s", words[0]));
        games[(*count)++] = (linked_game){words[0], sources, data, words[2][0] ? words[2] : NULL};
    }
    return true;
}

int main(int argc, char **argv)
{
    char root[PATH_SIZE], folder[PATH_SIZE], work[PATH_SIZE], wasm[PATH_SIZE], page[PATH_SIZE];
    if (argc % 3 != 2 || !realpath(argv[1], folder)) {
        fputs("usage: make-site FOLDER [ID LIBRARY PREVIEW]...\n", stderr);
        return EXIT_USAGE;
    }
    path_join(work, folder, ".parts");
    path_join(page, folder, "index.html");
    linked_game games[MAX_GAMES];
    int count = 0;
    pp_error error;
    if (installation_find(INSTALLED_SOURCES, root, &error) &&
        choose_games(argv + 2, root, games, &count, &error) &&
        linker_make(&target_web, root, work, games, count, wasm, &error) &&
        web_page_write(page, root, "Protoplay", wasm, &error))
        return EXIT_DONE;
    log_error("%s", error.message);
    return EXIT_FAILED;
}
