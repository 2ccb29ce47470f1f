/* Writes the file that its argument names. It is a tool, as a headless game keeps no files. */
#include <protoplay.h>

static void init(int *saved)
{
    pp_error error;
    *saved = pp_write_file(pp_format("%s/%s", pp_own_folder(), pp_argument(0)), "saved", 5, &error);
    if (!*saved)
        pp_log_error("%s", error.message);
    pp_quit(!*saved);
}

PP_PLUGIN(int, .id = "saver", .kind = PP_TOOL, .init = init);
