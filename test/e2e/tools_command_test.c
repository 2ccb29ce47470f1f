/* What the three editors' command lines have in common. */
#include "support/check.h"
#include "support/process.h"

#include <protoplay/format.h>

static const char *const tools[][2] = {{"cutey-cute", "sparks"},
                                       {"pick-a-path", "data/pick-a-path/example.paths"},
                                       {"lsys-viz", "koch-snowflake"}};

static void assert_wrong_usage(outcome result, const char *tool, const char *message)
{
    assert_status(result, 2);
    assert_contains(result.err, message);
    assert_contains(result.err, pp_format("See: protoplay %s --help", tool));
    assert_string_equal(result.out, "");
}

SCRATCH_TEST(each_names_the_same_mistake_in_the_same_words)
{
    static const char *const cases[][3] = {
        {"--ouy", "x", "unknown option --ouy; did you mean --out?"},
        {"--out=absent/a.png", "--out", "--out is given twice"},
        {"other", "--out=absent/a.png", "expected one file, not both"},
        {"--out", NULL, "--out needs a value"}};
    for (int t = 0; t < PP_COUNT(tools); t++)
        for (int i = 0; i < PP_COUNT(cases); i++)
            assert_wrong_usage(RUN(PROGRAM, tools[t][0], tools[t][1], cases[i][0], cases[i][1]),
                               tools[t][0], cases[i][2]);
}

SCRATCH_TEST(both_picture_makers_take_the_same_values)
{
    static const char *const mistakes[][2] = {
        {"--frames=3 4", "--frames: expected a whole number from 1 to"},
        {"--frames=3#", "not \"3#\""},
        {"--fps=", "not \"\""},
        {"--size=8x", "--size: expected a size such as"},
        {"--background=12345", "RRGGBB, black, white or none"},
        {"--stats=1", "--stats takes no value"}};
    for (int t = 0; t < PP_COUNT(tools); t += 2) {
        const char *tool = tools[t][0], *name = tools[t][1];
        assert_contains(RUN(PROGRAM, tool, "--list").out, pp_format("\n%s\n", name));
        assert_status(RUN(PROGRAM, tool, "--size", "40X30", "--frames=1", name, "--background",
                          "#FF8000", "--out", scratch("a.PNG")),
                      0);
        assert_string_equal(RUN("identify", "-format", "%wx%h %[hex:p{0,0}]", scratch("a.PNG")).out,
                            "40x30 FF8000FF");
        assert_contains(read_file(scratch("a.cfg"), NULL), "image a.PNG\nframe 40 30\n");
        for (int i = 0; i < PP_COUNT(mistakes); i++)
            assert_wrong_usage(RUN(PROGRAM, tool, name, mistakes[i][0]), tool, mistakes[i][1]);
    }
}
