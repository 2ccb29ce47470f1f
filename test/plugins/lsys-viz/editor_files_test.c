/* Files in the editor: its own, Fractint's, the gallery's, and exports. */
#include "editor_user.h"
#include "support/picture.h"

#include <unistd.h>

enum { UNTIL_NOTICED = 60 };

static const char doubling[] = "axiom F\nrule F -> F+F\ngenerations 3\n";
static const char tripling[] = "axiom F\nrule F -> F+F-F\ngenerations 3\n";

static const char fractint[] = "Broken {\r\n axiom f\r\n}\r\n"
                               "Square { ; four sides\r\n angle 4\r\n axiom f+f+f+f\r\n}\r\n"
                               "Bad {\r\n angle 4\r\n}\r\n"
                               "Hook/2 { ; mine\r\n angle 4\r\n axiom f+f\r\n}\r\n\x1a";

USER_TEST(a_change_made_elsewhere_is_picked_up_and_can_be_undone)
{
    user_start(doubling);
    write_text(scratch("test.lsys"), tripling);
    harness_tick(UNTIL_NOTICED);
    assert_int_equal(user_counts(), 27);
    assert_false(pp_document_is_unsaved(&now()->doc));
    user_key(PP_KEY_Z, PP_CTRL);
    harness_tick(UNTIL_NOTICED);
    assert_int_equal(user_counts(), 8);
    assert_string_equal(user_saves(), doubling);
    harness_tick(UNTIL_NOTICED);
    assert_false(user_sees("Reloaded"));
}

USER_TEST(a_change_made_elsewhere_asks_before_it_replaces_unsaved_work)
{
    user_start(doubling);
    user_key(PP_KEY_PAGE_UP, 0);
    write_text(scratch("test.lsys"), tripling);
    harness_tick(UNTIL_NOTICED);
    user_click_text("Keep mine");
    harness_tick(UNTIL_NOTICED);
    assert_false(user_sees("Keep mine"));
    assert_int_equal(user_counts(), 16);
    user_click_text("Re-bake");
    assert_int_equal(user_counts(), 27);
    user_key(PP_KEY_Z, PP_CTRL);
    assert_int_equal(user_counts(), 16);
}

USER_TEST(rebaking_a_file_that_is_gone_loses_nothing)
{
    user_start(doubling);
    assert_int_equal(unlink(scratch("test.lsys")), 0);
    harness_tick(UNTIL_NOTICED);
    user_click_text("Re-bake");
    assert_true(user_sees("Cannot reload"));
    user_click_text("OK");
    assert_string_equal(user_saves(), doubling);
}

USER_TEST(a_file_with_a_mistake_opens_to_be_mended_but_another_kind_does_not)
{
    static const char *const others[] = {"version 2\naxiom F\n", "Dear Sir,\nthank you.\n"};
    user_start("axiom F\n\nstep 1/0\n");
    assert_true(user_sees("Line 3: division by zero"));
    for (int i = 0; i < PP_COUNT(others); i++) {
        write_text(scratch("other.lsys"), others[i]);
        user_drop(scratch("other.lsys"));
        assert_true(user_sees("other.lsys:1"));
        user_click_text("OK");
        assert_string_equal(now()->doc.path, scratch("test.lsys"));
    }
}

USER_TEST(a_file_from_notepad_keeps_its_comments)
{
    static const char plain[] = "# n\xe9\r\naxiom FF\r\n";
    char wide[2 * sizeof plain] = "\xff\xfe";
    for (size_t i = 0; plain[i]; i++)
        wide[2 + 2 * i] = plain[i];
    user_start(NULL);
    write_file(scratch("wide.lsys"), wide, sizeof wide);
    user_drop(scratch("wide.lsys"));
    assert_int_equal(user_counts(), 2);
    assert_string_equal(user_saves(), "# né\naxiom FF\n");
}

USER_TEST(rules_too_long_for_their_field_are_kept_whole)
{
    pp_writer text = source_copy("axiom F\ngenerations 1\nrule F -> F\n");
    for (int i = 0; i < 500; i++)
        pp_write_text(&text, "more FFFFFFFFFF\n");
    user_start(text.bytes);
    user_types_rules("F -> G");
    user_set("Angle", "30");
    assert_int_equal(user_counts(), 5001);
    pp_write_text(&text, "angle 30\n");
    assert_string_equal(user_saves(), text.bytes);
    pp_free(text.bytes);
}

USER_TEST(a_fractint_file_lists_its_entries_and_one_is_saved_under_its_own_name)
{
    user_start(NULL);
    write_text(scratch("old.L"), fractint);
    user_drop(scratch("old.L"));
    assert_int_equal(user_counts(), 4);
    user_click_text("Bad (broken)");
    assert_true(user_sees("axiom") || user_sees("Axiom"));
    assert_int_equal(user_counts(), 4);
    user_key(PP_KEY_DOWN, 0);
    assert_int_equal(user_counts(), 2);
    assert_false(pp_document_is_unsaved(&now()->doc));
    user_key(PP_KEY_F5, 0);
    assert_int_equal(user_counts(), 2);
    user_key(PP_KEY_S, PP_CTRL);
    user_key(PP_KEY_ENTER, 0);
    assert_contains(read_file(scratch("Hook-2.lsys"), NULL), "mine");
    assert_string_equal(read_file(scratch("old.L"), NULL), fractint);
    user_key(PP_KEY_F5, 0);
    assert_int_equal(user_counts(), 2);
    assert_false(user_sees("Entries"));
}

static void check_gallery_file(void *count, const char *name)
{
    const char *text = read_file(pp_format("data/lsys-viz/%s", name), NULL);
    pp_lsystem_report report;
    pp_lsystem_extent extent;
    pp_lsystem *system = pp_lsystem_parse(text, strlen(text), &report);
    assert_string_equal(report.mistake.message, "");
    assert_string_equal(report.warning_count ? report.warnings[0].message : "", "");
    pp_lsystem_settings on_handheld = pp_lsystem_describe(system)->settings;
    on_handheld.max_symbols = HANDHELD_SYMBOLS;
    if (!pp_lsystem_bounds(system, &on_handheld, &extent, &report.mistake))
        fail_msg("%s: %s", name, report.mistake.message);
    assert_between(extent.segments + extent.polygons, 100, 30000);
    assert_true(source_title(text)[0]);
    pp_lsystem_free(system);
    ++*(int *)count;
}

USER_TEST(every_file_of_the_gallery_draws_without_a_warning_and_its_dialog_opens_one)
{
    int count = 0;
    user_start(NULL);
    pp_list_assets(GALLERY_FOLDER, check_gallery_file, &count);
    assert_true(count >= 20);
    user_click_text("Gallery");
    harness_tick(120);
    assert_int_equal(harness_watched("thumbnails"), count);
    user_click_text("Hilbert");
    assert_int_equal(user_counts(), 32 * 32 - 1);
    assert_true(user_sees("hilbert.lsys"));
}

static void export_as(const char *shown, const char *format, const char *name)
{
    user_click_text(shown);
    user_click_text(format);
    user_click_text("Export...");
    user_choose(scratch(name));
    assert_true(user_sees(pp_format("Wrote %s", name)));
}

USER_TEST(the_export_page_writes_each_format)
{
    user_start("axiom F+F+F+F\ngenerations 0\n");
    user_key(PP_KEY_E, PP_CTRL);
    user_set("Size", "64");
    export_as("SVG", "PNG", "a.png");
    assert_int_equal(read_picture(scratch("a.png")).height, 64);
    export_as("PNG", "SVG", "a.svg");
    assert_contains(read_file(scratch("a.svg"), NULL), "<title>test</title>");
    user_click_text("SVG");
    user_click_text("GIF");
    user_set("Size", "32");
    user_set("Frames", "4");
    export_as("GIF", "Sprite sheet", "b.png");
    assert_int_equal(read_picture(scratch("b.png")).width, 2 * 32);
    export_as("Sprite sheet", "GIF", "b.gif");
    assert_true(read_picture(scratch("b.gif")).frames >= 4);
}
