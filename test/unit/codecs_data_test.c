#include "base/buffer.h"
#include "codecs_table.h"

#include <zlib.h>

static buffer seen;
static pp_error error;

static int32_t note(void *user, const pp_xml_element *element, pp_error *why)
{
    (void)user;
    if (strcmp(element->name, "bad") == 0 && element->closing)
        return pp_fail(why, "100%% bad");
    buffer_print(&seen, "%s%s@%d.%d", element->closing ? "/" : "", element->name, element->line,
                 element->depth);
    for (const char *const *pair = element->attributes; *pair; pair += 2)
        buffer_print(&seen, ",%s=%s", pair[0], pair[1]);
    buffer_print(&seen, "[%s] ", element->text);
    return true;
}

static bool parse(const char *text)
{
    buffer_set_length(&seen, 0);
    return codecs()->parse_xml("a%s.xml", &(pp_bytes){text, (uint32_t)strlen(text)}, note, NULL,
                               &error);
}

TEST(xml_elements_come_with_their_lines_attributes_and_whole_text)
{
    assert_true(parse("<!DOCTYPE a SYSTEM 'absent.dtd'>\r\n<a x='1' y='&lt;'>\r\n"
                      "<b>one &amp;<!-- -->\n<![CDATA[<two>]]></b><c/></a>"));
    assert_string_equal(seen.bytes, "a@2.0,x=1,y=<[] b@3.1[] /b@3.1[one &\n<two>] c@4.1[] "
                                    "/c@4.1[] /a@2.0[] ");
}

TEST(xml_mistakes_and_a_visitors_refusal_name_file_and_line)
{
    assert_false(parse("<a>\n<b>\n</a>"));
    assert_string_equal(error.message, "a%s.xml:3: the XML is damaged: mismatched tag");
    assert_false(parse("<a>\n<bad>\n</bad><later/></a>"));
    assert_string_equal(error.message, "a%s.xml:2: 100% bad");
    assert_lacks(seen.bytes, "later");
    assert_false(parse(""));
    assert_contains(error.message, "a%s.xml:1: ");
}

TEST(xml_that_declares_entities_is_refused_before_any_is_used)
{
    assert_false(parse("\n<!DOCTYPE a [<!ENTITY x 'ha'><!ENTITY y '&x;&x;&x;'>]><a>&y;</a>"));
    assert_contains(error.message, "a%s.xml:2: a DOCTYPE may not declare entities");
    assert_int_equal(seen.length, 0);
}

TEST(xml_nests_256_deep_and_no_deeper)
{
    for (int depth = 256; depth <= 257; depth++) {
        buffer text = {0};
        for (int i = 0; i < depth * 2; i++)
            buffer_print(&text, i < depth ? "<a>" : "</a>");
        assert_int_equal(parse(text.bytes), depth == 256);
        buffer_free(&text);
    }
    assert_contains(error.message, "more than 256 deep");
}

enum { PLAIN_LENGTH = 200000 };

static void expect_inflated_only_within_the_limit(pp_bytes packed, const char *plain)
{
    pp_bytes made;
    assert_true(codecs()->inflate(&packed, PLAIN_LENGTH, allocate, &made, NULL));
    assert_int_equal(made.length, PLAIN_LENGTH);
    assert_string_equal(made.data, plain);
    free((void *)made.data);
    assert_false(codecs()->inflate(&packed, PLAIN_LENGTH - 1, allocate, &made, &error));
    assert_contains(error.message, "limit of 199999 bytes");
    packed.length--;
    assert_false(codecs()->inflate(&packed, PLAIN_LENGTH, allocate, &made, &error));
    assert_contains(error.message, "end too soon");
}

SCRATCH_TEST(gzip_and_zlib_inflate_up_to_the_limit_unless_damaged)
{
    static char plain[PLAIN_LENGTH + 1];
    for (int i = 0; i < PLAIN_LENGTH; i++)
        plain[i] = (char)('a' + i % 23);
    write_text(scratch("plain"), plain);
    assert_status(RUN("gzip", scratch("plain")), 0);
    expect_inflated_only_within_the_limit(bytes_of_file(scratch("plain.gz")), plain);

    Bytef packed[4096];
    uLongf length = sizeof packed;
    assert_int_equal(compress(packed, &length, (const Bytef *)plain, PLAIN_LENGTH), Z_OK);
    const pp_bytes zlib = {packed, (uint32_t)length};
    expect_inflated_only_within_the_limit(zlib, plain);
    packed[length - 1] ^= 1;
    assert_false(codecs()->inflate(&zlib, PLAIN_LENGTH, allocate, &(pp_bytes){0}, &error));
    assert_contains(error.message, "damaged");
}

static const void *no_extension(const pp_host *host, const char *name)
{
    (void)host, (void)name;
    return NULL;
}

TEST(without_the_extension_every_function_says_that_it_needs_a_desktop)
{
    static void *cache;
    static const pp_host host = {.size = sizeof host, .cache = &cache, .extension = no_extension};
    ppi_plugin_enter(&host);
    pp_error errors[6];
    pp_pixels pixels;
    assert_false(pp_has_codecs(&errors[0]));
    assert_false(pp_decode_image("", 0, &pixels, &errors[1]));
    assert_null(pp_encode_image(&pixels, PP_PNG, NULL, &errors[2]));
    assert_null(pp_gif_start(1, 1, 1, 0, &errors[3]));
    assert_null(pp_inflate("", 0, 1, NULL, &errors[4]));
    assert_false(pp_parse_xml("a.pex", "", 0, note, NULL, &errors[5]));
    for (int i = 0; i < PP_COUNT(errors); i++)
        assert_contains(errors[i].message, "on a desktop");
    assert_contains(errors[5].message, "a.pex: ");
}
