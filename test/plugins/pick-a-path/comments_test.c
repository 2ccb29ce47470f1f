/* A map's # comments stay with the things that they stood by. */
#include "editor_user.h"
#include "plugins/pick-a-path/export.h"
#include "plugins/pick-a-path/load.h"

#define BODY                                                                                       \
    "grid 16 snap # coarse\n\n"                                                                    \
    "# the west wing\n\n# the gate\nnode 1 0 0 \"#1\" # caf\xc3\xa9 100%\n"                        \
    "node 2 128 0 # two\nnode 3 128 128 # three\n\n"                                               \
    "edge 1 2 # north\n# east\nedge 2 3\n\n"                                                       \
    "# rounds\nroute r loop\nstop 1\nstop 3 # far\nstop 1 # home again\n\n"                        \
    "character hero 1 player # you\ncharacter cat 3 wander # tom\n\n# the end\n"

static const char commented[] = "# My map\n\nversion 1\nsize 3 2 # counts\n" BODY;

static const char *converted(const char *from, const char *to)
{
    size_t length;
    pp_paths *map = NULL;
    comments notes = {0};
    pp_error error;
    const char *bytes = read_file(scratch(from), &length);
    assert_int_not_equal(load_map(&map, &notes, scratch(from), bytes, length, &error),
                         PP_LOAD_FAILED);
    assert_true(export_map(map, &notes, scratch(to), &error));
    pp_paths_free(map);
    comments_free(&notes);
    return read_file(scratch(to), NULL);
}

USER_TEST(a_file_comes_back_as_it_was_however_it_was_encoded)
{
    user_start(commented);
    assert_string_equal(converted("test.paths", "b.paths"), commented);
    write_text(scratch("dos.paths"), "\xef\xbb\xbf# a\r\n\tNODE 1 0 0\t# b\xe9\r\ncolour red\r\n");
    assert_contains(converted("dos.paths", "b.paths"), "# a\nnode 1 0 0 # b\xe9\n\n# colour red\n");
    static const char wide[] = "\xff\xfen\0o\0d\0e\0 \0"
                               "1\0 \0"
                               "0\0 \0"
                               "0\0 \0#\0\xe9\0";
    assert_true(pp_write_file(scratch("wide.paths"), wide, sizeof wide - 1, NULL));
    assert_contains(converted("wide.paths", "b.paths"), "node 1 0 0 #\xc3\xa9\n");
}

USER_TEST(a_long_comment_in_utf16_is_kept_and_so_are_those_after_it)
{
    user_start(commented);
    const char *kept = pp_format("node 1 0 0 # %0*d\n# later\nnode 2 9 0 # last\n", PP_MAX_LINE, 7);
    pp_writer wide = {0};
    pp_write_text(&wide, "\xff\xfe");
    for (const char *c = kept; *c; c++)
        pp_write_bytes(&wide, (char[]){*c, 0}, 2);
    assert_true(pp_write_file(scratch("wide.paths"), wide.bytes, wide.length, NULL));
    pp_free(wide.bytes);
    assert_contains(converted("wide.paths", "b.paths"),
                    pp_format("# %0*d\n# later\nnode 2 9 0 # last\n", PP_MAX_LINE, 7));
}

USER_TEST(a_line_that_the_map_cannot_hold_is_kept_as_a_comment)
{
    user_start("node 1 0 0\nnode 2 9 0\nedge 1 2 # a\n\nedge 2 1 curve 0 5 0 5 # b\nedge 1 1\n");
    assert_contains(converted("test.paths", "b.paths"),
                    "edge 1 2 # a\n\n# edge 2 1 curve 0 5 0 5 # b\n# edge 1 1\n");
}

USER_TEST(the_three_files_keep_them_and_do_not_pile_up_their_headings)
{
    user_start(commented);
    assert_contains(converted("test.paths", "a.edat"), "1 2 # north\n# east\n2 3\n");
    const char *nodes = converted("a.ndat", "b.ndat");
    assert_string_equal(converted("b.cdat", "c.ndat"), nodes);
    const char *whole = converted("c.ndat", "d.paths");
    assert_contains(whole, "# My map\n");
    assert_contains(whole, "# counts\n" BODY);
}

USER_TEST(deleting_moves_none_to_another_thing_and_undo_brings_them_back)
{
    user_start(commented);
    user_key(PP_KEY_N, 0);
    user_click(on(2));
    const char *text = user_saves();
    assert_contains(text, "node 3 128 128 # three\n");
    assert_contains(text, "# Was by node 2:\n# two\n");
    assert_contains(text, "# Was by edge 2 3:\n# east\n");
    user_key(PP_KEY_Z, PP_CTRL);
    assert_string_equal(user_saves(), commented);
}

USER_TEST(they_follow_a_divided_edge_a_moved_player_and_a_renamed_route)
{
    user_start(commented);
    user_key(PP_KEY_N, 0);
    user_click(at(64, 0));
    user_key(PP_KEY_R, 0);
    user_click_beside("Name");
    user_key(PP_KEY_A, PP_CTRL);
    user_type("beat");
    user_key(PP_KEY_ENTER, 0);
    const char *text = user_saves();
    assert_contains(text, "edge 1 4 # north\n");
    assert_contains(text, "# rounds\nroute beat loop\nstop 1\nstop 3 # far\nstop 1 # home again\n");

    write_text(scratch("b.paths"),
               "node 1 0 0\nnode 2 64 0\nedge 1 2\ncharacter player 1 player # you\n");
    user_drop(scratch("b.paths"));
    user_press(PP_MOUSE2, on(2));
    assert_contains(user_saves(), "character player 2 player speed 1.25 # you\n");
}

USER_TEST(a_snapshot_holds_them_and_a_damaged_one_changes_nothing)
{
    user_start(commented);
    pp_writer snapshot = {0}, text = {0};
    pp_paths *map = NULL;
    comments notes = {0};
    comments_snapshot(&now()->comments, now()->map, &snapshot);
    assert_true(comments_restore(&notes, &map, snapshot.bytes, snapshot.length, NULL));
    for (size_t cut = 1; cut < 40; cut++)
        assert_false(
            comments_restore(&notes, &map, snapshot.bytes + cut, snapshot.length - cut, NULL));
    comments_write_map(&notes, map, &text);
    assert_string_equal(text.bytes, commented);
    pp_free(snapshot.bytes);
    pp_free(text.bytes);
    pp_paths_free(map);
    comments_free(&notes);
}
