#include "draw_stage.h"

static stage on;

/* Plain text on a canvas of its own, which lasts until the next call. */
static const pp_canvas *plain_picture(const char *text)
{
    static uint32_t pixels[1024 * PP_LINE_HEIGHT];
    static pp_canvas canvas;
    canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, pp_max(pp_measure_text(text, NULL).x, 1),
                            PP_LINE_HEIGHT);
    assert_true(canvas.width <= 1024);
    pp_clear(&canvas, 0);
    pp_draw_text(&canvas, text, 0, 0, PP_WHITE);
    return &canvas;
}

static const char *spelt(uint32_t character)
{
    char bytes[5] = "";
    pp_utf8_put(bytes, character);
    return pp_format("%s", bytes);
}

static uint64_t fingerprint(const pp_canvas *canvas)
{
    uint64_t hash = (uint64_t)canvas->width;
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            hash = hash * 1099511628211u + pp_get_pixel(canvas, x, y);
    return hash;
}

TEST(letters_have_known_pixels)
{
    check_picture(plain_picture("Tig"), "............ ............ #####.#..... ..#......... "
                                        "..#...#..### ..#...#.#..# ..#...#.#..# ..#...#.#..# "
                                        "..#...#..### ...........# .........##.");
    check_picture(plain_picture("Éï"), "...#..... ..#...... ......#.# #####.... #......#. "
                                       "####...#. #......#. #......#. #####..#. ......... "
                                       ".........");
}

TEST(each_character_of_latin_1_has_a_glyph_of_its_own)
{
    uint64_t seen[256] = {fingerprint(plain_picture("\xe4\xb8\x80"))};
    int count = 1;
    for (uint32_t character = ' '; character <= 0xff; character += character == '~' ? 0x23 : 1) {
        if (character == 0xad) /* the soft hyphen is invisible */
            continue;
        seen[count] = fingerprint(plain_picture(spelt(character)));
        for (int i = 0; i < count; i++)
            if (seen[i] == seen[count])
                fail_msg("U+%04X looks like another character", (unsigned)character);
        count++;
    }
    assert_int_equal(count, 1 + 95 + 94);
    assert_int_equal(fingerprint(plain_picture("a\xc2\xa0.")), fingerprint(plain_picture("a .")));
}

TEST(anything_else_is_a_box)
{
    static const char *const others[] = {"\x01", "\x7f", "\xc2\x80", "\u2016",
                                         "一",   "😀",    "\xff",     "\xc3"};
    for (int i = 0; i < PP_COUNT(others); i++)
        check_picture(plain_picture(others[i]),
                      "..... ..... ##### #...# #...# #...# #...# #...# ##### ..... .....");
}

static void check_size(const char *text, pp_text_style style, int width, int lines)
{
    const pp_vec size = pp_measure_text(text, &style);
    assert_int_equal(size.x, width);
    assert_int_equal(size.y, lines * PP_LINE_HEIGHT * pp_clamp(style.scale, 1, 64));
}

TEST(text_is_measured_without_the_gap_after_it)
{
    for (uint32_t digit = '0'; digit <= '9'; digit++)
        check_size(spelt(digit), (pp_text_style){0}, 5, 1);
    check_size("123", (pp_text_style){0}, 17, 1);
    check_size("123", (pp_text_style){.bold = true, .scale = 3}, 60, 1);
    check_size("1", (pp_text_style){.scale = INT_MAX}, 320, 1);
    check_size("1\r\n12\r\n", (pp_text_style){0}, 11, 3);
    check_size("", (pp_text_style){0}, 0, 1);
    check_size(NULL, (pp_text_style){0}, 0, 1);
}

static void check_layout(const char *text, pp_text_style style, const char *lines)
{
    uint16_t pixels[2][80 * 60] = {{0}};
    pp_canvas wrapped = pp_canvas_over(pixels[0], PP_RGB565, 80, 60);
    pp_canvas broken = pp_canvas_over(pixels[1], PP_RGB565, 80, 60);
    const pp_text_style plain = {.scale = style.scale};
    assert_int_equal(pp_draw_text_with(&wrapped, text, 0, 0, &style),
                     pp_draw_text_with(&broken, lines, 0, 0, style.scale ? &plain : NULL));
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
    assert_int_equal(pp_measure_text(text, &style).x, pp_measure_text(lines, &plain).x);
}

/* A digit takes 6 pixels with its gap, a space 3 and a full stop 2. */
TEST(lines_break_at_spaces_or_failing_that_anywhere)
{
    check_layout("12 34 56", (pp_text_style){.wrap_width = 26}, "12 34\n56");
    check_layout("12 34 56", (pp_text_style){.wrap_width = 25}, "12\n34\n56");
    check_layout("12 34 56", (pp_text_style){.wrap_width = 52, .scale = 2}, "12 34\n56");
    check_layout("12    34", (pp_text_style){.wrap_width = 15}, "12\n34");
    check_layout("12  \n34", (pp_text_style){.wrap_width = 11}, "12\n34");
    check_layout("1234567", (pp_text_style){.wrap_width = 17}, "123\n456\n7");
    check_layout("é1é", (pp_text_style){.wrap_width = 1}, "é\n1\né");
}

TEST(text_beyond_the_last_line_becomes_dots)
{
    check_layout("1\n2\n3", (pp_text_style){.max_lines = 2}, "1\n2...");
    check_layout("1\n2\n", (pp_text_style){.max_lines = 2}, "1\n2");
    check_layout("12345678", (pp_text_style){.wrap_width = 29, .max_lines = 1}, "1234...");
    check_layout("12345", (pp_text_style){.wrap_width = 29, .max_lines = 1}, "12345");
    check_layout("12 345678", (pp_text_style){.wrap_width = 29, .max_lines = 1}, "12...");
}

enum { MARGIN = 3, MAX_WIDTH = 1024, MAX_CHARACTERS = 70 };

/* A line's strokes in font pixels, put together from its characters drawn one by one. */
static bool strokes[PP_LINE_HEIGHT + 2 * MARGIN][MAX_WIDTH];

static int make_line(char *text, bool bold)
{
    memset(strokes, 0, sizeof strokes);
    int pen = 0;
    for (int count = between(1, one_in(3) ? MAX_CHARACTERS : 6); count > 0; count--) {
        uint32_t character = (uint32_t)between(' ', one_in(4) ? 0x110 : '~');
        character += character == 0xad; /* the soft hyphen has no glyph */
        text += pp_utf8_put(text, character);
        const pp_canvas *glyph = plain_picture(spelt(character));
        for (int y = 0; y < PP_LINE_HEIGHT; y++)
            for (int x = 0; x < glyph->width; x++)
                for (int i = 0; i <= bold && pp_get_pixel(glyph, x, y); i++)
                    strokes[MARGIN + y][MARGIN + pen + x + i] = true;
        pen += glyph->width + bold + 1;
    }
    *text = '\0';
    return pen - 1;
}

static bool near_a_stroke(int x, int y, int reach)
{
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++)
            if (strokes[MARGIN + y + down][MARGIN + x + across])
                return true;
    return false;
}

static pp_color color_at(int x, int y, const pp_text_style *style)
{
    const int reach = style->outline != 0;
    if (near_a_stroke(x, y, 0))
        return style->color;
    if (near_a_stroke(x, y, reach))
        return style->outline;
    return near_a_stroke(x, y - 1, reach) ? style->shadow : 0;
}

TEST(styled_text_equals_its_glyphs_under_any_clip_and_camera)
{
    for (int round = 0; round < 2000; round++) {
        set_stage(&on, between(1, one_in(3) ? 400 : 40), between(1, 30));
        const pp_text_style style = {.color = any_color() | 1,
                                     .outline = one_in(2) ? any_color() | 0x01000000 : 0,
                                     .shadow = one_in(2) ? any_color() : 0,
                                     .align = (pp_align)between(0, 2),
                                     .scale = one_in(2) ? 1 : between(2, 5),
                                     .bold = one_in(2)};
        char text[MAX_CHARACTERS * 2 + 1];
        const int width = make_line(text, style.bold), scale = style.scale;
        const pp_vec at = one_in(10) ? (pp_vec){extreme(), extreme()}
                                     : seen_at(&on, between(-30, 60), between(-13 * scale, 25));
        assert_int_equal(pp_draw_text_with(&on.canvas, text, at.x, at.y, &style),
                         PP_LINE_HEIGHT * scale);
        const int64_t left =
            (int64_t)at.x - on.canvas.camera.x - width * scale * (int)style.align / 2;
        const int64_t top = (int64_t)at.y - on.canvas.camera.y;
        for (int y = -1; y < PP_LINE_HEIGHT + 2; y++)
            for (int x = -1; x <= width; x++)
                for (int i = 0; i < scale * scale && color_at(x, y, &style); i++)
                    expect_pixel(&on, left + x * scale + i % scale, top + y * scale + i / scale,
                                 premultiplied(color_at(x, y, &style)), OVER);
        check_stage(&on, round);
    }
}

TEST(any_bytes_in_any_style_stay_inside_the_clip)
{
    for (int round = 0; round < 3000; round++) {
        set_stage(&on, between(1, 40), between(1, 30));
        char text[60] = "";
        for (int i = between(0, 58); i >= 0; i--)
            text[i] = (char)(one_in(4) ? " \n\r\t"[between(0, 3)] : between(1, 255));
        const pp_text_style style = {any_color(), any_color(), any_color(), (pp_align)between(0, 2),
                                     extreme(),   one_in(2),   extreme(),   extreme(),
                                     NULL};
        const pp_vec at = seen_at(&on, between(-200, 40), between(-200, 40));
        assert_int_equal(pp_draw_text_with(&on.canvas, text, at.x, at.y, &style),
                         pp_measure_text(text, &style).y);
        allow_the_clip(&on);
        check_stage(&on, round);
    }
}

TEST(invisible_characters_anywhere_change_no_pixel_and_no_size)
{
    static const char *const invisible[] = {"\r",     "\ufeff", "\u200b", "\u200d",
                                            "\u00ad", "\ufe0f", "\u2060", "\u200e"};
    static const char *const visible[] = {"W", "i", "é", "→", " ", " ", "\n"};
    for (int round = 0; round < 4000; round++) {
        const char *texts[2] = {"", ""};
        for (int length = between(0, 20); length > 0; length--) {
            const bool is_visible = !one_in(3);
            const char *next = is_visible ? visible[between(0, PP_COUNT(visible) - 1)]
                                          : invisible[between(0, PP_COUNT(invisible) - 1)];
            texts[0] = pp_format("%s%s", texts[0], is_visible ? next : "");
            texts[1] = pp_format("%s%s", texts[1], next);
        }
        pp_text_style style = {.align = PP_ALIGN_CENTER, .bold = one_in(2)};
        style.wrap_width = between(0, 30);
        style.max_lines = between(0, 4);
        uint16_t pixels[2][80 * 60] = {{0}};
        pp_vec sizes[2];
        for (int i = 0; i < 2; i++) {
            pp_canvas canvas = pp_canvas_over(pixels[i], PP_RGB565, 80, 60);
            pp_draw_text_with(&canvas, texts[i], 40, 0, &style);
            sizes[i] = pp_measure_text(texts[i], &style);
        }
        assert_memory_equal(&sizes[0], &sizes[1], sizeof sizes[0]);
        assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
    }
}

TEST(each_alphabet_is_whole_and_no_two_of_its_letters_look_alike)
{
    static const uint32_t alphabets[][2] = {{0x100, 0x17f}, {0x386, 0x3ce}, {0x400, 0x45f}};
    const uint64_t box = fingerprint(plain_picture("一"));
    for (int i = 0; i < PP_COUNT(alphabets); i++) {
        uint64_t seen[128 + 1] = {box};
        int count = 1;
        for (uint32_t character = alphabets[i][0]; character <= alphabets[i][1]; character++) {
            if (character == 0x38b || character == 0x38d || character == 0x3a2) /* unassigned */
                continue;
            seen[count] = fingerprint(plain_picture(spelt(character)));
            for (int j = 0; j < count; j++)
                if (seen[j] == seen[count])
                    fail_msg("U+%04X looks like another character", (unsigned)character);
            count++;
        }
    }
    for (const char *others = "‘’‚“”„‹›–—…•†‡‰′″€№™−ȘșȚțҐґẞ\u202f"; *others;)
        assert_int_not_equal(fingerprint(plain_picture(spelt(pp_utf8_next(&others)))), box);
}

TEST(a_brace_has_a_point_that_a_bracket_lacks)
{
    check_picture(plain_picture("{("), "........ ........ ...##..# ..#...#. ..#...#. ##....#. "
                                       "..#...#. ..#...#. ..#...#. ...##..# ........");
}
