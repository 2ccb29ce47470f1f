/* TTF and OTF, and what text does in a game's own font. support/font_maker.h shows the letters. */
#include "font_stage.h"

#include <ft2build.h>
#include FT_FREETYPE_H

static void use_made(bool has_curves, made_kerning kerning)
{
    buffer file = make_truetype(has_curves, kerning);
    if (!import_font("a.ttf", file.bytes, file.length))
        fail_msg("%s", font_error.message);
    buffer_free(&file);
}

#define ABOVE "........ ........ ........ ........ "
#define BELOW " ........ ........"

TEST(a_pixel_font_is_crisp_from_its_own_size_up_and_smoothed_below_it)
{
    use_made(false, KERNING_NONE);
    check_picture(picture_of("AL", in_size(8)), ABOVE "###.#... #.#.#... ###.###." BELOW);
    check_picture(picture_of("😀。", in_size(0)), ABOVE "###.#... #.#.#... ###.###." BELOW);
    for (int size = 8; size < 40; size++)
        assert_int_equal(soft_pixels_in(picture_of("AL.", in_size(size))), 0);
    assert_true(soft_pixels_in(picture_of("AL.", in_size(6))) > 0);
}

TEST(sizes_are_pixels_to_the_em)
{
    use_made(true, KERNING_NONE);
    for (int size = 8; size <= PP_MAX_FONT_SIZE; size *= 2) {
        const pp_text_style style = in_size(size);
        assert_int_equal(pp_measure_text("O A\nL", &style).x, size * 13 / 8);
        assert_int_equal(pp_measure_text("O A\nL", &style).y, 2 * size * 9 / 8);
    }
    assert_ptr_equal(in_size(INT_MAX).font, in_size(PP_MAX_FONT_SIZE).font);
    assert_ptr_equal(in_size(-1).font, in_size(16).font);
}

TEST(pairs_are_kerned_by_gpos_or_else_by_the_old_table)
{
    static const struct {
        const char *text;
        int widths[3];
    } cases[] = {{"LA", {8, 7, 7}}, {"AL", {8, 8, 10}},  {"A.", {6, 6, 5}},      {"AA", {8, 8, 8}},
                 {"L.", {6, 6, 6}}, {"。猫", {8, 7, 7}}, {"L\u200bA", {8, 7, 7}}};
    for (made_kerning kind = KERNING_NONE; kind <= KERNING_GPOS; kind++) {
        use_made(false, kind);
        for (int i = 0; i < PP_COUNT(cases); i++)
            assert_int_equal(width_of(cases[i].text, in_size(80)), 10 * cases[i].widths[kind]);
    }
    check_picture(picture_of("LA", in_size(8)),
                  "....... ....... ....... ....... #..###. #..#.#. ######. ....... .......");
}

/* FreeType cuts curves coarsely, so it draws this much larger and its pixels are averaged. */
enum { FINER = 4 };

static int their_coverage(const FT_GlyphSlotRec *slot, int x, int y)
{
    int sum = 0;
    for (int i = 0; i < FINER * FINER; i++) {
        const unsigned column = (unsigned)(x * FINER + i % FINER - slot->bitmap_left);
        const unsigned row = (unsigned)(y * FINER + i / FINER + slot->bitmap_top);
        if (column < slot->bitmap.width && row < slot->bitmap.rows)
            sum += slot->bitmap.buffer[row * slot->bitmap.pitch + column];
    }
    return sum / (FINER * FINER);
}

/* The greatest difference in any pixel, of 255. */
static int difference_from_freetype(FT_Face theirs, uint32_t character, int size)
{
    FT_Set_Pixel_Sizes(theirs, 0, (FT_UInt)size * FINER);
    assert_int_equal(FT_Load_Char(theirs, character, FT_LOAD_NO_HINTING | FT_LOAD_RENDER), 0);
    const pp_text_style style = in_size(size);
    const pp_canvas *ours = picture_of(pp_format(" %c ", (char)character), style);
    const pp_vec pen = {width_of(" ", style), style.font->ascent};
    int worst = 0;
    for (int y = 0; y < ours->height; y++)
        for (int x = 0; x < ours->width; x++)
            worst = pp_max(worst, pp_abs(alpha_at(ours, x, y) -
                                         their_coverage(theirs->glyph, x - pen.x, y - pen.y)));
    return worst;
}

TEST(curves_are_covered_as_freetype_covers_them)
{
    buffer file = make_truetype(true, KERNING_NONE);
    FT_Library library;
    FT_Face theirs;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(FT_New_Memory_Face(library, (FT_Byte *)file.bytes, file.length, 0, &theirs),
                     0);
    use_made(true, KERNING_NONE);
    for (int size = 37; size < 200; size += 29)
        for (const char *letter = "OAL"; *letter; letter++)
            assert_between(difference_from_freetype(theirs, (uint32_t)*letter, size), 0, 12);
    FT_Done_FreeType(library);
    buffer_free(&file);
}

/* Some of its corners are a few units off the grid, where FreeType leaves a faint edge. */
TEST(silkscreen_has_freetypes_pixels_and_is_crisp_as_ttf_and_as_otf)
{
    static const char *const names[] = {"silkscreen/fonts/ttf/Silkscreen-Regular.ttf",
                                        "silkscreen/fonts/otf/Silkscreen-Regular.otf"};
    for (int i = 0; i < PP_COUNT(names); i++) {
        const char *path = import_from_corpus(names[i]);
        FT_Library library;
        FT_Face theirs;
        assert_int_equal(FT_Init_FreeType(&library), 0);
        assert_int_equal(FT_New_Face(library, path, 0, &theirs), 0);
        assert_ptr_equal(in_size(0).font, in_size(8).font);
        for (int size = 8; size <= 24; size += 8)
            for (uint32_t character = '0'; character <= 'Z'; character++) {
                assert_between(difference_from_freetype(theirs, character, size), 0, 64);
                assert_int_equal(
                    soft_pixels_in(picture_of(pp_format("%c", (char)character), in_size(size))), 0);
            }
        FT_Done_FreeType(library);
    }
}

TEST(what_a_font_lacks_is_the_built_in_fonts_on_the_same_baseline)
{
    use_made(false, KERNING_NONE);
    check_picture(picture_of("Aг", in_size(8)), "......... ......... ....####. ....#.... ###.#.... "
                                                "#.#.#.... ###.#.... ......... .........");
    assert_int_equal(width_of("г", in_size(32)), 3 * 5);
    ppi_boxes.count = 0;
    picture_of("Aг猫犬犬", in_size(8));
    assert_int_equal(ppi_boxes.count, 1);
    assert_int_equal(ppi_boxes.characters[0], 0x72ac);
}

static void check_wrap(const char *text, int width, int max_lines, const char *lines)
{
    uint16_t pixels[2][60 * 50] = {{0}};
    pp_canvas wrapped = pp_canvas_over(pixels[0], PP_RGB565, 60, 50);
    pp_canvas broken = pp_canvas_over(pixels[1], PP_RGB565, 60, 50);
    pp_text_style style = in_size(8);
    style.align = PP_ALIGN_RIGHT;
    pp_draw_text_with(&broken, lines, 50, 0, &style);
    style.wrap_width = width;
    style.max_lines = max_lines;
    pp_draw_text_with(&wrapped, text, 50, 0, &style);
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
}

TEST(lines_wrap_by_their_kerned_width_and_between_ideographs)
{
    use_made(false, KERNING_OLD_TABLE);
    check_wrap("LA LA LA", 16, 0, "LA LA\nLA");
    check_wrap("LA LA LA", 15, 0, "LA\nLA\nLA");
    check_wrap("LALA", 11, 0, "LAL\nA");
    check_wrap("AA AA AA", 14, 2, "AA\nAA...");
    check_wrap("L 猫猫猫猫", 14, 0, "L 猫猫\n猫猫");
    check_wrap("猫猫猫。猫", 12, 0, "猫猫\n猫。猫");
    check_wrap("猫猫AAA", 16, 0, "猫猫\nAAA");
}

enum { MARGIN = 3, SIDE = 300 };
static bool strokes[SIDE][SIDE];

static bool near_a_stroke(int x, int y, int reach)
{
    bool is_near = false;
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++)
            is_near |= strokes[MARGIN + y + down][MARGIN + x + across];
    return is_near;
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

TEST(styled_text_equals_its_strokes_under_any_clip_and_camera)
{
    static stage on;
    use_made(false, KERNING_NONE);
    for (int round = 0; round < 1000; round++) {
        const char *text = &"AL A.Lг A"[between(0, 5)];
        pp_text_style style = in_size(between(8, 20));
        style.bold = one_in(2);
        const pp_canvas *plain = picture_of(text, style);
        memset(strokes, 0, sizeof strokes);
        for (int y = 0; y < plain->height; y++)
            for (int x = 0; x < plain->width; x++)
                strokes[MARGIN + y][MARGIN + x] = alpha_at(plain, x, y);
        style.color = any_color() | 1;
        style.outline = one_in(2) ? any_color() | 0x01000000 : 0;
        style.shadow = one_in(2) ? any_color() : 0;
        style.align = (pp_align)between(0, 2);
        const int scale = style.scale = one_in(2) ? 1 : between(2, 6);
        set_stage(&on, between(1, one_in(3) ? 400 : 40), between(1, 30));
        const pp_vec at = one_in(10) ? (pp_vec){extreme(), extreme()}
                                     : seen_at(&on, between(-30, 60), between(-16 * scale, 20));
        pp_draw_text_with(&on.canvas, text, at.x, at.y, &style);
        const int64_t left =
            (int64_t)at.x - on.canvas.camera.x - plain->width * scale * (int)style.align / 2;
        const int64_t top = (int64_t)at.y - on.canvas.camera.y;
        for (int y = -1; y < plain->height + 2; y++)
            for (int x = -1; x <= plain->width; x++)
                for (int i = 0; i < scale * scale && color_at(x, y, &style); i++)
                    expect_pixel(&on, left + x * scale + i % scale, top + y * scale + i / scale,
                                 premultiplied(color_at(x, y, &style)), OVER);
        check_stage(&on, round);
    }
}

TEST(text_follows_the_canvass_blend)
{
    uint32_t pixels[4 * 9];
    pp_canvas canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, 4, 9);
    use_made(false, KERNING_NONE);
    pp_text_style style = in_size(8);
    style.color = PP_RGB(10, 20, 30);
    pp_clear(&canvas, PP_RGB(1, 2, 3));
    pp_set_blend(&canvas, PP_BLEND_ADD);
    pp_draw_text_with(&canvas, "L", 0, 0, &style);
    assert_int_equal(pp_get_pixel(&canvas, 0, 4), PP_RGB(11, 22, 33));
    assert_int_equal(pp_get_pixel(&canvas, 1, 4), PP_RGB(1, 2, 3));
}

TEST(bold_strokes_and_advances_are_a_pixel_wider)
{
    use_made(false, KERNING_NONE);
    pp_text_style style = in_size(8);
    style.bold = true;
    check_picture(picture_of("L.", style), ABOVE "##...... ##...... ####.##." BELOW);
}

TEST(glyphs_are_the_same_after_hundreds_of_other_sizes_have_pushed_them_out)
{
    static uint32_t first[35 * 45];
    use_made(true, KERNING_NONE);
    memcpy(first, picture_of("O", in_size(40))->pixels, sizeof first);
    for (int size = 1; size < 400; size += 2)
        picture_of("O", in_size(size));
    assert_memory_equal(picture_of("O", in_size(40))->pixels, first, sizeof first);
}

TEST(a_font_that_is_cut_short_anywhere_is_refused_by_name_or_still_draws)
{
    buffer file = make_truetype(true, KERNING_GPOS);
    for (size_t length = 0; length < file.length; length++) {
        if (import_font("a.ttf", file.bytes, length))
            picture_of("AOL", in_size(20));
        else
            assert_contains(font_error.message, "a.ttf: the font is damaged or cut short");
    }
    assert_false(import_font("a.ttf", file.bytes, file.length / 2));
    assert_true(import_font("a.png", file.bytes, file.length));
    buffer_free(&file);
}

typedef void card_drawing(pp_canvas *canvas, const pp_font *font);

static void title_card(pp_canvas *canvas, const pp_font *font)
{
    pp_draw_title_card(canvas, &(pp_title_card){.title = "O", .prompt = "A", .font = font}, 0);
}
static void end_card(pp_canvas *canvas, const pp_font *font)
{
    pp_draw_end_card(canvas, &(pp_end_card){.title = "O", .font = font}, 30);
}
static void banner(pp_canvas *canvas, const pp_font *font)
{
    pp_draw_banner(canvas, &(pp_banner){.title = "O", .font = font}, 30);
}
static void score_line(pp_canvas *canvas, const pp_font *font)
{
    pp_draw_score_line(canvas, &(pp_score_line){.max_gauge = 1, .gauge_label = "O", .font = font});
}

/* Only the font's ring has soft edges, which give dozens of colours. */
static int colors_in(card_drawing *draw, const pp_font *font)
{
    static uint16_t pixels[320 * 240];
    bool is_seen[1 << 16] = {0};
    pp_canvas canvas = pp_canvas_over(pixels, PP_RGB565, 320, 240);
    pp_clear(&canvas, PP_BLACK);
    draw(&canvas, font);
    int count = 0;
    for (int i = 0; i < PP_COUNT(pixels); is_seen[pixels[i++]] = true)
        count += !is_seen[pixels[i]];
    return count;
}

TEST(each_card_is_lettered_in_its_font)
{
    static card_drawing *const cards[] = {title_card, end_card, banner, score_line};
    use_made(true, KERNING_NONE);
    for (int i = 0; i < PP_COUNT(cards); i++)
        assert_true(colors_in(cards[i], in_size(13).font) > colors_in(cards[i], NULL) + 5);
}
