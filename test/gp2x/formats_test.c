/* printf and scanf on the GP2X, beside the desktop's. */
#include "games/printer/formats.h"
#include "handheld.h"

static card *sd;

static int run_the_printer(void **unused)
{
    (void)unused;
    sd = card_new();
    switch_on((model_setup){TEST_GAMES, ARGUMENTS("run", "printer", "--headless", "--ticks", "1"),
                            .card = sd, .takes_card = true});
    return 0;
}

static const char *first_line(const char *text)
{
    return pp_format("%.*s", (int)strcspn(text, "\n"), text);
}

TEST(every_format_gives_what_it_does_on_the_desktop)
{
    pp_writer expected = {0};
    write_formats(&expected);
    const char *got = strstr(model_output(handheld), " bytes\n");
    assert_non_null(got);
    for (const char *line = expected.bytes; *line; line = strchr(line, '\n') + 1) {
        got = strchr(got, '\n');
        assert_non_null(got);
        assert_string_equal(first_line(++got), first_line(line));
    }
    assert_contains(model_output(handheld), pp_format("%zu bytes\n", expected.length));
    pp_free(expected.bytes);
}

TEST(the_log_and_files_have_the_same_formats)
{
    assert_contains(model_output(handheld), "printer: 4 of 7, seven\n");
    assert_string_equal(text_on_card(sd, "numbers.txt"), "4 0x1.8p-1 97");
    assert_contains(model_output(handheld), "printer: file: 3 4 0.75 97 -1\n");
}

TEST(a_long_line_is_logged_whole)
{
    assert_contains(model_output(handheld), pp_format("printer: %3000s\n", "of a long line"));
}

AROUND_ALL_TESTS(run_the_printer, NULL)
