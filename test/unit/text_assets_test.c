/* What pp_get_text makes of files as people save them. */
#include "tilemap_stage.h"

#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static void check(const char *saved, size_t saved_length, const char *given, size_t given_length)
{
    static int count;
    const char *name = pp_format("%d.txt", ++count);
    write_file(scratch(name), saved, saved_length);
    size_t length;
    const char *text = pp_get_text(name, &length);
    assert_int_equal(length, given_length);
    assert_memory_equal(text, given, given_length + 1);
}

STAGE_TEST(text_is_the_same_however_it_was_saved)
{
    check(BYTES("7\té\n→\n"), BYTES("7\té\n→\n"));
    check(BYTES("\ufeff7\té\r\n→\r\n"), BYTES("7\té\n→\n"));
    check(BYTES("7\r\r→\r\n\n"), BYTES("7\n\n→\n\n"));
    check(BYTES("\xff\xfe\x37\0\xe9\0\r\0\n\0\x92\x21\x3d\xd8\0\xde"), BYTES("7é\n→😀"));
    check(BYTES("\xfe\xff\x21\x92\x21\x92\x21\x92"), BYTES("→→→"));
    check(BYTES("\ufeff"), BYTES(""));
    check(BYTES(""), BYTES(""));
}

STAGE_TEST(what_is_not_text_throughout_is_left_as_it_is)
{
#define CHECK_KEPT(literal) check(BYTES(literal), BYTES(literal))
    CHECK_KEPT("\ufeffxy\r\n\0");
    CHECK_KEPT("\r\n\x1a\r\n");
    CHECK_KEPT("\r\n\x89");
    CHECK_KEPT("@\0P\0`\0");
    CHECK_KEPT("\xff\xfe\x01\0");
    CHECK_KEPT("\xff\xfe@\0@");
}
