/* Walking a folder, and noticing that something in it has changed. */
#include "base/files.h"
#include "dev/changes.h"
#include "support/check.h"
#include "support/process.h"

#include <unistd.h>

/* The names, with a space after each. */
static void assert_walk(const char *const *skipped, walk_result result, const char *expected)
{
    buffer names = {0}, line = {0};
    assert_int_equal(folder_walk(scratch("game"), skipped, &names, NULL), result);
    for (const char *name = NULL; (name = buffer_next_string(&names, name));)
        buffer_print(&line, "%s ", name);
    assert_string_equal(line.length > 0 ? line.bytes : "", expected);
    buffer_free(&names);
    buffer_free(&line);
}

SCRATCH_TEST(a_walk_is_in_order_follows_links_and_skips_only_at_the_top)
{
    assert_walk(NULL, WALK_WHOLE, "");
    write_text(scratch("game/z.c"), "");
    write_text(scratch("game/z.c~"), "");
    write_text(scratch("game/build/a.c"), "");
    write_text(scratch("game/lib/build/b.c"), "");
    assert_int_equal(symlink("lib/build", scratch("game/link")), 0);
    assert_walk((const char *const[]){"build", NULL}, WALK_WHOLE, "lib/build/b.c link/b.c z.c ");
}

SCRATCH_TEST(a_walk_goes_sixteen_folders_deep_and_on_past_a_seventeenth)
{
    write_text(scratch("game/1/2/3/4/5/6/7/8/9/a/b/c/d/e/f/g/x"), "");
    assert_walk(NULL, WALK_WHOLE, "1/2/3/4/5/6/7/8/9/a/b/c/d/e/f/g/x ");
    write_text(scratch("game/1/2/3/4/5/6/7/8/9/a/b/c/d/e/f/g/h/y"), "");
    assert_walk(NULL, WALK_PAST_LIMIT, "1/2/3/4/5/6/7/8/9/a/b/c/d/e/f/g/x ");
}

SCRATCH_TEST(a_save_beside_a_link_that_loops_is_noticed_once_and_litter_never)
{
    write_text(scratch("game/hero.png"), "old");
    assert_int_equal(symlink(".", scratch("game/again")), 0);
    changes c = {0};
    uint64_t wake = UINT64_MAX;
    changes_begin(&c, scratch("game"));
    write_text(scratch("game/hero.png.bak"), "old");
    assert_false(changes_poll(&c, CHANGES_AT_ONCE, &wake));
    write_text(scratch("game/hero.png"), "newer");
    assert_true(changes_poll(&c, CHANGES_AT_ONCE, &wake));
    assert_false(changes_poll(&c, CHANGES_AT_ONCE, &wake));
}
