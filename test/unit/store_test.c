#include "support/check.h"
#include "support/process.h"

#include "formats/store_changes.h"

#include <protoplay.h>

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static store table, loaded;

SCRATCH_TEST(random_writes_agree_with_an_array_and_survive_the_file)
{
    enum { KEYS = 12, LENGTH = 40 };
    char model[KEYS][LENGTH] = {{0}};
    bool present[KEYS] = {false};
    pp_rng rng = pp_rng_seeded(3);
    table.length = 0;
    for (int round = 1; round <= 3000; round++) {
        const int key = pp_rng_range(&rng, 0, KEYS - 1), length = pp_rng_range(&rng, 0, LENGTH - 1);
        for (int i = 0; i < length; i++)
            model[key][i] = (char)(round % 2 ? pp_rng_range(&rng, 1, 255)
                                             : "%0A\" #\\"[pp_rng_range(&rng, 0, 6)]);
        model[key][length] = '\0';
        present[key] = pp_rng_chance(&rng, 80);
        assert_true(
            store_set(&table, pp_format("k%d", key), present[key] ? model[key] : NULL, NULL));
        if (round % 100)
            continue;
        assert_true(store_save(&table, "game", NULL));
        assert_true(store_load(&loaded, "game"));
        for (int i = 0; i < KEYS; i++) {
            const char *value = store_get(&loaded, pp_format("k%d", i));
            assert_int_equal(value != NULL, present[i]);
            if (value)
                assert_string_equal(value, model[i]);
        }
    }
}

SCRATCH_TEST(the_longest_value_survives_and_a_write_past_a_limit_changes_nothing)
{
    char value[STORE_MAX_VALUE + 2] = {0};
    pp_error error;
    table.length = 0;
    memset(value, '\n', STORE_MAX_VALUE);
    int count = 0;
    while (store_set(&table, pp_format("k%d", count), value, &error))
        count++;
    assert_int_equal(count, 31);
    assert_contains(error.message, "32 KB");
    assert_false(store_set(&table, "no spaces", "x", NULL));
    value[STORE_MAX_VALUE] = 'x';
    assert_false(store_set(&table, "k0", value, NULL));
    assert_true(store_save(&table, "game", NULL));
    store_load(&loaded, "game");
    assert_int_equal(strlen(store_get(&loaded, "k0")), STORE_MAX_VALUE);
    assert_int_equal(loaded.length, table.length);
}

SCRATCH_TEST(a_write_that_fails_half_way_leaves_the_old_file_and_no_other)
{
    static const char large[8192];
    const char *path = scratch("work/save");
    write_text(path, "old");
    struct rlimit usual;
    pp_error error;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof large / 2, usual.rlim_max});
    const bool written = platform_write_file(path, large, sizeof large, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(error.message, "save: cannot write it");
    assert_string_equal(read_file(path, NULL), "old");
    assert_string_equal(RUN("ls", "-A", scratch("work")).out, "save\n");
}

SCRATCH_TEST(a_write_keeps_a_link_and_the_permissions)
{
    write_text(scratch("real"), "old");
    assert_int_equal(chmod(scratch("real"), 0600), 0);
    assert_int_equal(symlink(scratch("real"), scratch("link")), 0);
    assert_true(platform_write_file(scratch("link"), "new", 3, NULL));
    assert_string_equal(read_file(scratch("real"), NULL), "new");
    struct stat status;
    assert_int_equal(stat(scratch("real"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

SCRATCH_TEST(a_change_is_behind_unless_it_starts_from_the_disks_value_or_passes_it)
{
    static const struct {
        store_change change;
        const char *on_disk;
        bool is_behind;
    } cases[] = {
        {{"k", "5", "2"}, "5", false},       {{"k", "1", "2"}, "5", true},
        {{"k", "1", "7"}, "5", false},       {{"k", "7", "8"}, "5", false},
        {{"k", "30", "28"}, "25", true},     {{"k", "30", "20"}, "25", false},
        {{"k", "30", "20"}, "40", true},     {{"k", NULL, "30"}, "25", true},
        {{"k", "a", "b"}, "c", true},        {{"k", "a", NULL}, "c", true},
        {{"k", "c", NULL}, "c", false},      {{"k", "a", "b"}, NULL, false},
        {{"best", NULL, "5"}, "500", true},  {{"best", NULL, "501"}, "500", false},
        {{"best", "500", "5"}, "500", true}, {{"best", "500", "0"}, "500", false},
        {{"best", "5", "0"}, "500", true},
    };
    for (int i = 0; i < PP_COUNT(cases); i++)
        if (store_change_is_behind(&cases[i].change, cases[i].on_disk) != cases[i].is_behind)
            fail_msg("case %d", i);
}
