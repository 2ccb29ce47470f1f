#include "packing.h"

#include "base/buffer.h"
#include "browser.h"
#include "check.h"
#include "platform.h"

#include <protoplay/format.h>

#include <stdlib.h>

const char *copy_game(const char *folder)
{
    assert_status(RUN("cp", "-RT", folder, scratch(PACKED_GAME)), 0);
    return scratch(PACKED_GAME);
}

const char *pack_game(const char *target)
{
    only_under_test_all();
    const char *zip = scratch(pp_format("zips/%s.zip", target));
    setenv("XDG_CACHE_HOME", pp_format("%s/build/cache", platform_working_folder()), 1);
    assert_status(
        RUN(PROGRAM, "pack", scratch(PACKED_GAME), pp_format("--%s", target), "--out", zip), 0);
    assert_status(RUN("unzip", "-q", zip, "-d", scratch(target)), 0);
    return scratch(target);
}

const char *report_in_browser(const char *id, const char *replay)
{
    buffer call = {0};
    buffer_print(&call, "protoplay([%s'--headless', '--report', '--replay', 'it'], {it: `",
                 id ? pp_format("'run', '%s', ", id) : "");
    for (const char *c = read_file(replay, NULL); *c; c++)
        buffer_print(&call, "%s%c", strchr("`\\$", *c) ? "\\" : "", *c);
    buffer_print(&call, "`}).then(result => result.status ? result.err : result.out)");
    const char *report = browser_evaluate(call.bytes);
    buffer_free(&call);
    return report;
}
