/* BMFont in its three forms, and the kinds of page that programs write. */
#include "font_stage.h"

#define W 0xffffffff

/* A is a diagonal in the left half of a page of 4 x 2, and B a bar in the right. */
static const uint32_t white_page[] = {W, 0, W, W, 0, W, 0, 0};

#define INFO "info face=\"A Test\" size=-4 charset= padding=0,0,0,0\n"
#define COMMON "common lineHeight=4 base=3 pages=1\n"
#define PAGE "page id=0 file=\"page.png\"\n"
#define CHAR_A "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15\n"
#define CHAR_B "char id=937 x=2 y=0 width=2 height=1 xoffset=1 yoffset=0 xadvance=4 chnl=15\n"
#define KERNING "kerning first=65 second=937 amount=-1\n"
#define TEXT INFO COMMON PAGE "chars count=99\n" CHAR_A CHAR_B KERNING

static void use_page(const uint32_t *colors)
{
    buffer_free(&page_file);
    page_file = make_png(colors, 4, 2);
}

static void use(const char *text)
{
    if (!import_font("a.fnt", text, strlen(text)))
        fail_msg("%s", font_error.message);
}

static void check_usual_picture(void)
{
    check_picture(picture_of("AΩA", in_size(0)), "...##.... #.....#.. .#.....#. .........");
}

TEST(text_xml_and_binary_are_known_by_their_contents_and_draw_alike)
{
    static const char xml[] =
        "<?xml version='1.0'?>\n<font><info size='4'/><common lineHeight='4' base='3'/>"
        "<pages><page id='0' file='page.png'/></pages><chars>"
        "<char id='937' x='2' y='0' width='2' height='1' xoffset='1' yoffset='0' xadvance='4'/>"
        "<char id='65' x='0' y='0' width='2' height='2' xoffset='0' yoffset='1' xadvance='3'/>"
        "</chars><kernings><kerning first='65' second='937' amount='-1'/></kernings></font>";
    static const char binary[] = "BMF\3"
                                 "\1\17\0\0\0\4\0\0\0d\0\0\0\0\0\0\0\0\0\0"
                                 "\2\17\0\0\0\4\0\3\0\4\0\2\0\1\0\0\0\0\0\0"
                                 "\3\11\0\0\0page.png\0"
                                 "\4\50\0\0\0A\0\0\0\0\0\0\0\2\0\2\0\0\0\1\0\3\0\0\17"
                                 "\251\3\0\0\2\0\0\0\2\0\1\0\1\0\0\0\4\0\0\17"
                                 "\5\12\0\0\0A\0\0\0\251\3\0\0\377\377";
    const pp_bytes files[] = {
        {TEXT, sizeof TEXT - 1}, {xml, sizeof xml - 1}, {binary, sizeof binary - 1}};
    use_page(white_page);
    for (int i = 0; i < PP_COUNT(files); i++) {
        assert_true(import_font("no ending", files[i].data, files[i].length));
        check_usual_picture();
    }
}

TEST(a_description_as_programs_really_write_it_gives_the_same)
{
    static const char *const texts[] = {
        "\xef\xbb\xbf" TEXT,
        "info face=\"Caf\xe9\" size=4\r\ncommon lineHeight=4 base=3\r" PAGE CHAR_A CHAR_B KERNING,
        INFO COMMON "page id=0 file=\"C:\\My Fonts\\page.png\"\n" CHAR_A CHAR_B KERNING,
        INFO COMMON "page file=/home/a/page.png id=0\n" CHAR_A CHAR_B KERNING KERNING,
        INFO COMMON "page id=0 file=gone/page.png\n" CHAR_A CHAR_B KERNING "page id=1 file=no.png",
        INFO COMMON PAGE "char id=65 xadvance=9\nchar id=-1 width=9 height=9\n" CHAR_B KERNING
                         "char letter=\"\"\" id=65\twidth=2 height=2 yoffset=1.0 xadvance=2.5"};
    use_page(white_page);
    for (int i = 0; i < PP_COUNT(texts); i++) {
        use(texts[i]);
        check_usual_picture();
    }
    uint16_t wide[sizeof TEXT] = {0xfeff};
    for (size_t i = 0; i < sizeof TEXT - 1; i++)
        wide[i + 1] = (uint8_t)TEXT[i];
    assert_true(import_font("no ending", wide, sizeof wide));
    check_usual_picture();
}

static pp_color pixel_in(pp_color color, int x, int y)
{
    pp_text_style style = in_size(0);
    style.color = color;
    return pp_get_pixel(picture_of("A", style), x, y);
}

TEST(a_page_of_one_colour_or_without_alpha_takes_the_styles_colour)
{
    static const uint32_t pages[][8] = {{0xff000000, 0, 0, 0, 0, 0x80000000, 0, 0},
                                        {W, 0, 0, 0, 0, 0x80808080, 0, 0},
                                        {W, 0xff000000, W, W, 0xff000000, 0xff808080, W, W}};
    for (int i = 0; i < PP_COUNT(pages); i++) {
        use_page(pages[i]);
        use(TEXT);
        assert_int_equal(pixel_in(0xffff0000, 0, 1), 0xffff0000);
        assert_int_equal(pixel_in(0xffff0000, 1, 1), 0);
        assert_int_equal(pixel_in(0xffff0000, 1, 2), 0x80ff0000);
    }
}

TEST(a_page_of_several_colours_keeps_them_and_is_tinted)
{
    use_page((uint32_t[]){0xffff8000, 0, 0, 0, 0, 0xff0000ff, 0, 0});
    use(TEXT);
    assert_int_equal(pixel_in(W, 0, 1), 0xffff8000);
    assert_int_equal(pixel_in(W, 1, 2), 0xff0000ff);
    assert_int_equal(pixel_in(0xff00ffff, 0, 1), 0xff008000);
}

TEST(packed_glyphs_take_a_channel_each)
{
    use_page((uint32_t[]){0x00ff0000, 0x000000ff, 0, 0, 0xff000000, 0, 0, 0});
    use(INFO "common lineHeight=2 base=2 packed=1\n" PAGE
             "char id=82 width=2 height=2 xadvance=2 chnl=4\n"
             "char id=66 width=2 height=2 xadvance=2 chnl=1\n"
             "char id=65 width=2 height=2 xadvance=2 chnl=8\n");
    check_picture(picture_of("RBA", in_size(0)), "#..#.. ....#.");
}

TEST(a_multiple_of_its_size_is_crisp_and_half_of_it_is_the_mean)
{
    use_page(white_page);
    use(TEXT);
    check_picture(picture_of("A", in_size(8)),
                  "...... ...... ##.... ##.... ..##.. ..##.. ...... ......");
    assert_int_equal(soft_pixels_in(picture_of("AΩ", in_size(12))), 0);
    assert_int_equal(alpha_at(picture_of("A", in_size(2)), 0, 1), 128);
}

TEST(a_faulty_one_says_where_and_what_to_do)
{
    static const char *const cases[][2] = {
        {"", "a.fnt: it has no characters, so it is damaged or no BMFont"},
        {INFO PAGE CHAR_A, "it has no lineHeight"},
        {INFO COMMON "char id=65 x=one", "a.fnt:3: x is not a number"},
        {INFO COMMON CHAR_A, "it names no file for page 0"},
        {INFO COMMON "page id=0 file=gone.png\n" CHAR_A, "gone.png"},
        {INFO COMMON PAGE "char id=65 x=4 width=2 height=2",
         "65 lies outside page.png, which is 4 x 2"},
        {INFO COMMON "distanceField fieldType=msdf", "use the TTF"},
        {"<font>\n<char id='65'", "a.fnt:2: the XML is damaged"},
        {"BMF\2", "version 2"},
        {"BMF\3\4\50", "cut short"}};
    use_page(white_page);
    for (int i = 0; i < PP_COUNT(cases); i++) {
        assert_false(import_font("a.fnt", cases[i][0], strlen(cases[i][0])));
        assert_contains(font_error.message, cases[i][1]);
    }
}

/* The widths are sums of the files' own xadvance and amount. */
TEST(other_programs_fonts_load_and_measure_as_they_say)
{
    import_from_corpus("pixijs/font-text.fnt");
    assert_int_equal(width_of("A B", in_size(0)), 16 - 1 + 7 + 16);
    import_from_corpus("pixijs/font.fnt");
    assert_int_equal(width_of("A B", in_size(0)), 16 - 1 + 7 + 16);
    import_from_corpus("pixijs/split_font.fnt");
    assert_true(soft_pixels_in(picture_of("D", in_size(0))) > 20);
    import_from_corpus("bmfont_rs/examples/anton_latin.fnt");
    const pp_canvas *mark = picture_of("!", in_size(0));
    assert_int_equal(mark->width * 100 + mark->height, 865);
    assert_int_equal(alpha_at(mark, 3, 25), 255);
    assert_int_equal(alpha_at(mark, 3, 18), 0);
}
