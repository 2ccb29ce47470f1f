/* test/check-layers, on a launcher of one file. */
#include "support/check.h"
#include "support/process.h"

#include <protoplay/format.h>

static outcome check_one(const char *name, const char *text)
{
    RUN("rm", "-rf", scratch("launcher"));
    write_text(scratch(pp_format("launcher/%s", name)), text);
    return RUN("test/check-layers", scratch("launcher"));
}

static void assert_refused(const char *name, const char *text, const char *reason)
{
    const outcome result = check_one(name, text);
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, reason);
}

SCRATCH_TEST(an_include_may_not_run_down_the_stack)
{
    assert_status(check_one("run/a.c", "#include \"host/host.h\"\n"), 0);
    assert_refused("host/a.c", "#include \"run/run.h\"\n", "host may not include run/run.h");
}

SCRATCH_TEST(sdl_and_linux_are_kept_apart)
{
    assert_status(check_one("platform/sdl/a.c", "#include <SDL.h>\n"), 0);
    assert_status(check_one("platform/linux/a.c", "#include <unistd.h>\n"), 0);
    assert_refused("platform/sdl/a.c", "#include <unistd.h>\n", "<unistd.h> is not on every");
    assert_refused("platform/linux/a.c", "#include <SDL.h>\n", "SDL is kept to");
    assert_refused("platform/worker/a.h", "#include \"platform/linux/linux.h\"\n",
                   "use platform/os.h");
}

SCRATCH_TEST(the_workbench_calls_nothing_of_posix_even_through_a_standard_header)
{
    assert_refused("dev/workbench/a.c",
                   "#include <stdlib.h>\nint a(void) { return unsetenv(\"A\"); }\n", "unsetenv");
}

SCRATCH_TEST(only_a_platform_knows_what_a_full_path_is)
{
    assert_status(check_one("platform/linux/a.c", "name[0] == '/'\n"), 0);
    assert_refused("import/a.c", "name[0] == '/'\n", "ask platform_is_full_path");
}
