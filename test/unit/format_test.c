#include "support/check.h"

#include <protoplay.h>

TEST(pooled_strings_last_for_fifteen_more_calls)
{
    const char *first = pp_format("%s %d", "score", 42);
    for (int i = 1; i < PP_FORMAT_SLOTS; i++)
        pp_format("%d", i);
    assert_string_equal(first, "score 42");
}

TEST(a_formatted_text_of_any_length_is_whole_and_lasts_as_long)
{
    static const int lengths[] = {PP_FORMAT_SIZE - 1, PP_FORMAT_SIZE, PP_FORMAT_SIZE + 1, 100000};
    for (int i = 0; i < PP_COUNT(lengths); i++) {
        const char *text = pp_format("%*s", lengths[i], "end");
        for (int call = 1; call < PP_FORMAT_SLOTS; call++)
            assert_int_equal(strlen(pp_format("%s!", text)), lengths[i] + 1);
        assert_int_equal(strspn(text, " "), lengths[i] - 3);
        assert_string_equal(text + lengths[i] - 3, "end");
    }
}

TEST(a_copy_is_cut_between_characters_and_says_so)
{
    char text[4];
    assert_false(pp_copy_text(text, 3, "a\xc3\xa9"));
    assert_string_equal(text, "a");
    assert_true(pp_copy_text(text, 4, "a\xc3\xa9"));
}

TEST(an_error_that_is_too_long_keeps_its_file_and_its_cause)
{
    char path[901] = "";
    for (size_t i = 0; i + 3 < sizeof path; i += 3)
        memcpy(path + i, "\xe2\x82\xac", 4);
    pp_error error;
    pp_fail(&error, "data/%s/map.tmx: no such file", path);
    assert_memory_equal(error.message, "data/\xe2\x82\xac", 8);
    assert_contains(error.message, "\xe2\x82\xac...\xe2\x82\xac");
    assert_string_equal(strrchr(error.message, '/'), "/map.tmx: no such file");
}

TEST(an_error_can_wrap_its_own_message)
{
    pp_error error;
    assert_false(pp_fail(&error, "no such file"));
    pp_fail(&error, "%s: %s", "a.png", error.message);
    assert_string_equal(error.message, "a.png: no such file");
}

TEST(the_hash_is_the_published_fnv_1a)
{
    assert_int_equal(pp_hash_text(""), 0x811c9dc5);
    assert_int_equal(pp_hash_text("foobar"), 0xbf9cf968);
}

TEST(utf8_agrees_with_the_compiler_and_rejects_bad_forms)
{
    static const uint32_t characters[] = U"a\u00e9\u20ac\U0001F414";
    const char *text = u8"a\u00e9\u20ac\U0001F414";
    for (int i = 0; characters[i]; i++) {
        char bytes[4];
        const int length = pp_utf8_put(bytes, characters[i]);
        assert_memory_equal(bytes, text, (size_t)length);
        assert_int_equal(pp_utf8_next(&text), characters[i]);
    }
    assert_int_equal(pp_utf8_next(&text), 0);

    static const char *const bad[] = {"\x80", "\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xff"};
    for (int i = 0; i < PP_COUNT(bad); i++) {
        text = bad[i];
        assert_int_equal(pp_utf8_next(&text), 0xfffd);
        assert_ptr_equal(text, bad[i] + 1);
    }
}
