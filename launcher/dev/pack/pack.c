/* protoplay pack DIR --linux|--web|--gp2x --out FILE.zip */
#include "base/files.h"
#include "base/log.h"
#include "base/outputs.h"
#include "base/program.h"
#include "contents.h"
#include "dev/build/project.h"
#include "dev/build/tree.h"
#include "linker.h"
#include "package.h"
#include "platform/linux/linux.h"
#include "run/options.h"
#include "session/session.h"
#include "web_storage.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const target *target;
    const char *named_folder, *out;
    char folder[PATH_SIZE], data[PATH_SIZE], root[PATH_SIZE], work[PATH_SIZE], program[PATH_SIZE];
    plugin_info info;
    pp_error error;
} pack;

static bool parse(pack *p, char **words)
{
    enum { OUT, FIRST_TARGET };
    static const char *const names[] = {"--out", "--linux", "--web", "--gp2x", NULL};
    static const target *const targets[] = {NULL, &target_linux, &target_web, &target_gp2x};
    pp_command line = {.words = words};
    for (int found; (found = ppi_next_word(&line, names, FIRST_TARGET)) != PPI_NO_MORE_WORDS;) {
        if (found == PPI_UNKNOWN_OPTION)
            return pp_fail(&p->error, "pack has no option %s", line.word);
        if (found == PPI_PLAIN_WORD && p->named_folder)
            return pp_fail(&p->error, "pack takes one folder; put a name with spaces in quotes");
        if (found == PPI_PLAIN_WORD)
            p->named_folder = line.word;
        else if (found == OUT)
            p->out = ppi_option_value(&line);
        else if (!p->target || p->target == targets[found])
            p->target = targets[found];
        else
            return pp_fail(&p->error, "pack makes one zip at a time: choose --%s or %s",
                           p->target->name, line.word);
    }
    if (!p->named_folder || !p->named_folder[0])
        return pp_fail(&p->error, "pack needs a folder; \".\" is this one");
    if (!p->target)
        return pp_fail(&p->error, "pack needs one of --linux, --web and --gp2x");
    return (p->out && path_ends_with(p->out, ".zip")) ||
           pp_fail(&p->error, "pack needs --out and a name that ends in .zip");
}

static bool describe_game(pack *p, const char *library)
{
    plugin_source source;
    if (!platform_find_plugin(library, &source, &p->error))
        return false;
    session *s = session_open(&source, SESSION_QUIET);
    const bool loaded =
        session_wait(s) || pp_fail(&p->error, "%s: %s", library, s->problem.message);
    p->info = s->info;
    session_close(s, NULL);
    return loaded && (!p->info.is_tool ||
                      pp_fail(&p->error, "%s is a tool; only games can be packed", p->info.id));
}

/* A zip in data/ would replace an asset, or become one of the next pack. */
static bool check_places(pack *p)
{
    char out[PATH_SIZE], real_data[PATH_SIZE], real_out[PATH_SIZE];
    if (!realpath(p->named_folder, p->folder))
        return pp_fail(&p->error, "%s: it has gone", p->named_folder);
    if (!path_join(p->data, p->folder, "data") || !realpath(p->data, real_data) ||
        !path_join(out, p->out[0] == '/' ? "" : ".", p->out))
        return true;
    /* The zip, and some folders above it, may not be there yet. */
    while (!realpath(out, real_out)) {
        char *slash = strrchr(out, '/');
        if (!slash)
            return true;
        *slash = '\0';
    }
    if (strcmp(real_out, real_data) == 0 || path_is_inside(real_out, real_data))
        return pp_fail(&p->error, "%s would be among the game's assets; put it outside data/",
                       p->out);
    return true;
}

static bool may_replace_zip(pack *p)
{
    buffer assets = {0}, inputs = {0};
    tree_list(p->data, NULL, &assets, NULL);
    project_add_inputs(&inputs, p->data, &assets, ".zip");
    const bool may = output_may_replace(&inputs, p->out, OUTPUT_ZIP, &p->error);
    buffer_free(&assets);
    buffer_free(&inputs);
    return may;
}

static bool make_program(pack *p)
{
    linked_game game = {0};
    pp_copy_text(game.id, sizeof game.id, p->info.id);
    pp_copy_text(game.sources, sizeof game.sources, p->folder);
    pp_copy_text(game.data, sizeof game.data, p->data);
    path_join(p->work, p->folder, pp_format(".protoplay/%s", p->target->name));
    return installation_find(INSTALLED_SOURCES, p->root, &p->error) &&
           linker_make(p->target, p->root, p->work, &game, 1, p->program, &p->error);
}

/* The game's own words, then a text of ours for the target, then the licence that comes with it. */
static bool write_readme(pack *p, const char *text_name, char path[PATH_SIZE])
{
    buffer readme = {0};
    char controls[LABELLED_SIZE];
    labels_apply(NULL, p->info.controls, controls, sizeof controls);
    const char *const texts[] = {p->info.title, p->info.summary, controls};
    for (int i = 0; i < PP_COUNT(texts); i++)
        if (texts[i][0])
            buffer_print(&readme, "%s\n\n", texts[i]);
    path_join(path, p->work, "readme.txt");
    const bool well = tree_add_file(&readme, p->root, text_name, &p->error) &&
                      tree_add_file(&readme, p->root, "LICENSE", &p->error) &&
                      platform_write_file(path, readme.bytes, readme.length, &p->error);
    buffer_free(&readme);
    return well;
}

static bool zip_for_linux(pack *p)
{
    char readme[PATH_SIZE];
    const archive_entry entries[] = {{p->info.id, p->program, true}, {"readme.txt", readme, false}};
    return write_readme(p, "launcher/dev/pack/readme-linux.txt", readme) &&
           archive_write(p->out, p->work, entries, PP_COUNT(entries), &p->error);
}

static bool zip_for_web(pack *p)
{
    char page[PATH_SIZE], storage[WEB_STORAGE_SIZE];
    linked_game game = {0};
    pp_copy_text(game.sources, sizeof game.sources, p->folder);
    const web_page what = {p->info.title, p->info.id, storage, p->program, &game, 1};
    path_join(page, p->work, "index.html");
    return web_storage_name(p->folder, p->program, storage, &p->error) &&
           web_page_write(page, p->root, &what, &p->error) &&
           archive_write(p->out, p->work, &(archive_entry){"index.html", page, false}, 1,
                         &p->error);
}

static bool check_icon(pack *p, const char *path)
{
    buffer bytes = {0}, decoded = {0};
    pp_pixels pixels = {.size = sizeof pixels};
    pp_error why;
    const bool well = platform_read_file(path, &bytes, &p->error) == FILE_READ &&
                      (platform_decode_image(bytes.bytes, bytes.length, &pixels, &decoded, &why) ||
                       pp_fail(&p->error, "%s: %s", path, why.message));
    buffer_free(&bytes);
    buffer_free(&decoded);
    return well;
}

static bool zip_for_gp2x(pack *p)
{
    const char *id = p->info.id;
    char readme[PATH_SIZE], icon[PATH_SIZE], names[3][2 * PLUGIN_ID_SIZE + 16];
    path_join(icon, p->folder, "icon.png");
    if (!platform_file_exists(icon))
        path_join(icon, p->root, "data/launcher/icon.png");
    snprintf(names[0], sizeof names[0], "%s/%s.gpe", id, id);
    snprintf(names[1], sizeof names[1], "%s/%s.png", id, id);
    snprintf(names[2], sizeof names[2], "%s/readme.txt", id);
    const archive_entry entries[] = {
        {names[0], p->program, true}, {names[1], icon, false}, {names[2], readme, false}};
    return check_icon(p, icon) && write_readme(p, "launcher/dev/pack/readme-gp2x.txt", readme) &&
           archive_write(p->out, p->work, entries, PP_COUNT(entries), &p->error);
}

static bool make_zip(pack *p)
{
    if (p->target == &target_linux)
        return zip_for_linux(p);
    return p->target == &target_web ? zip_for_web(p) : zip_for_gp2x(p);
}

static int obey(char **words)
{
    pack p = {0};
    char library[PATH_SIZE];
    if (!parse(&p, words)) {
        options_refuse("pack", p.error.message);
        return EXIT_USAGE;
    }
    if (!project_build(p.named_folder, library))
        return EXIT_FAILED;
    if (!describe_game(&p, library) || !check_places(&p) || !may_replace_zip(&p) ||
        !contents_check(p.folder, &p.error) || !make_program(&p) || !make_zip(&p)) {
        log_error("%s", p.error.message);
        return EXIT_FAILED;
    }
    contents_list(p.folder);
    puts(p.out);
    return EXIT_DONE;
}

const developer_command command_pack = {
    .name = "pack",
    .arguments = "DIR --linux|--web|--gp2x --out FILE.zip",
    .summary = "make a zip of one game, to hand to someone",
    .help =
        "Builds the game in DIR into a program that starts straight in the game, with the pause\n"
        "menu and without the developer's keys. It tries the assets first, and lists them after.\n"
        "\n"
        "  --linux         one executable, which needs only the SDL2 libraries\n"
        "  --web           index.html, for a jam site or to open as a file\n"
        "  --gp2x          a folder for the handheld's SD card\n"
        "  --out FILE.zip  the zip to write, or to replace\n",
    .obey = obey,
};
