/* `protoplay run --headless`, but its replay stands for a person at the keys: what that input saves
 * is really saved. For tests of an editor's files. */
#include "base/log.h"
#include "base/program.h"
#include "platform/os.h"
#include "run/run.h"

static int perform(int argc, char **argv)
{
    options o;
    plugin_source source;
    pp_error error;
    run r;
    if (!options_parse(&o, argc, argv, &error) ||
        !platform_find_plugin(o.target, &source, &error)) {
        log_error("%s", error.message);
        return EXIT_USAGE;
    }
    if (run_load(&r, &source, &o) && run_start(&r, (platform_screen){0})) {
        session_take_over(r.session);
        while (!run_is_over(&r) && !platform_interrupted() && run_tick(&r)) {
        }
    }
    const int status = run_finish(&r);
    buffer_free(&o.arguments);
    return status;
}

int main(int argc, char **argv) { return os_main(argc, argv, perform); }
