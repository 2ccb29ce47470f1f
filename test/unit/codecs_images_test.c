#include "codecs_table.h"
#include "support/picture.h"

static pp_color samples[] = {0x80ffffff, 0xffff0000, 0x0a1464c8,
                             0xff0000ff, 0x00000000, 0xc0336699};

static const char *encode(const char *name, pp_pixels pixels, pp_image_format format)
{
    pp_bytes file;
    assert_true(codecs()->encode_image(&pixels, format, allocate, &file, NULL));
    return save(name, file);
}

static void expect_decoded(const char *path, const pp_color *expected, int tolerance)
{
    const pp_bytes file = bytes_of_file(path);
    pp_pixels pixels = {.size = sizeof pixels};
    pp_error error;
    if (!codecs()->decode_image(&file, allocate, &pixels, &error))
        fail_msg("%s: %s", path, error.message);
    assert_true(pixels.format == PP_ARGB && pixels.width == 3 && pixels.height == 2);
    for (int i = 0; i < 6 * 4; i++)
        assert_between(((uint8_t *)pixels.data)[i] - ((const uint8_t *)expected)[i], -tolerance,
                       tolerance);
    free(pixels.data);
}

static const char *refusal(pp_bytes file)
{
    static pp_error error;
    assert_false(codecs()->decode_image(&file, allocate, &(pp_pixels){0}, &error));
    return error.message;
}

SCRATCH_TEST(imagemagick_reads_png_and_tiff_with_straight_alpha)
{
    for (pp_image_format format = PP_PNG; format <= PP_TIFF; format++) {
        const picture p = read_picture(encode("image", argb(samples, 3, 2), format));
        assert_true(p.width == 3 && p.height == 2);
        for (int i = 0; i < 6; i++)
            assert_int_equal(picture_pixel(&p, 0, i % 3, i / 3), samples[i]);
    }
    const outcome info = RUN("tiffinfo", "-D", scratch("image"));
    assert_status(info, 0);
    assert_contains(info.out, "1<unassoc-alpha>");
    assert_string_equal(info.err, "");
}

SCRATCH_TEST(every_pixel_format_is_written_as_its_colours)
{
    const struct {
        pp_pixel_format format;
        uint32_t data;
        pp_color expected;
    } cases[] = {{PP_PREMULTIPLIED, 0x80808080, 0x80ffffff},
                 {PP_RGB565, 0xf81f, 0xffff00ff},
                 {PP_INDEX8, 2, 0x0a1464c8},
                 {PP_INDEX8, 6, 0xff000000},
                 {PP_INDEX4, 0x51, 0xc0336699}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        uint32_t data = cases[i].data;
        const pp_pixels one = {sizeof one, cases[i].format, 1, 1, 4, 6, &data, samples};
        const picture p = read_picture(encode("one", one, PP_PNG));
        assert_int_equal(picture_pixel(&p, 0, 0, 0), cases[i].expected);
    }
}

SCRATCH_TEST(images_from_imagemagick_keep_their_straight_alpha_whatever_their_name)
{
    const char *source = encode("source.png", argb(samples, 3, 2), PP_PNG);
    const char *const kinds[][2] = {{"png32", "tiff:endian=msb"},
                                    {"bmp", "tiff:endian=msb"},
                                    {"tiff", "tiff:endian=msb"},
                                    {"tiff", "tiff:endian=lsb"},
                                    {"tiff", "tiff:tile-geometry=16x16"}};
    for (int i = 0; i < PP_COUNT(kinds); i++) {
        assert_status(RUN("convert", source, "-define", kinds[i][1],
                          pp_format("%s:%s", kinds[i][0], scratch("image.jpg"))),
                      0);
        expect_decoded(scratch("image.jpg"), samples, 0);
    }
}

SCRATCH_TEST(a_premultiplied_tiff_is_made_straight)
{
    pp_color stored[6] = {0x80808080, 0xffff0000, 0x80400020};
    const char *path = encode("image.tiff", argb(stored, 3, 2), PP_TIFF);
    assert_status(RUN("tiffset", "-s", "ExtraSamples", "1", "1", path), 0);
    expect_decoded(path, (const pp_color[6]){0x80ffffff, 0xffff0000, 0x80800040}, 1);
}

SCRATCH_TEST(huge_cut_and_foreign_images_are_refused)
{
    assert_contains(refusal((pp_bytes){"GIF89a", 6}), "the GIF is damaged");
    assert_contains(refusal((pp_bytes){"", 0}), "it is not an image");
    for (pp_image_format format = PP_PNG; format <= PP_TIFF; format++) {
        const pp_bytes file = bytes_of_file(encode("image", argb(samples, 3, 2), format));
        assert_contains(refusal((pp_bytes){file.data, file.length / 2}), "damaged");
    }
    assert_status(RUN("tiffset", "-s", "ImageWidth", "2000000000", scratch("image")), 0);
    assert_contains(refusal(bytes_of_file(scratch("image"))), "2000000000 x 2");
}

SCRATCH_TEST(the_size_that_is_checked_is_the_one_that_would_be_decoded)
{
    /* Its header has 268 bytes. In the old one of 12, these sides would be 1 x 1. */
    static const char bmp[54] = "BM\0\0\0\0\0\0\0\0\0\0\0\0\x0c\1\0\0\1\0\1\0\0\0\1\0\1\0\x18";
    assert_contains(refusal((pp_bytes){bmp, sizeof bmp}), "65537 x 65536");
    static const char png[54] = "\x89PNG\r\n\x1a\n\0\0\0\10noTe\0\0\0\1\0\0\0\1";
    assert_contains(refusal((pp_bytes){png, sizeof png}), "does not start with its size");
}

/* ---- GIF ---- */

static pp_gif *start_gif(int width, int height, int rate, uint32_t flags)
{
    pp_gif *gif = codecs()->gif_start(width, height, rate, flags, NULL);
    assert_non_null(gif);
    return gif;
}

static void add(pp_gif *gif, pp_pixels frame) { assert_true(codecs()->gif_add(gif, &frame, NULL)); }

static picture finish_gif(pp_gif *gif)
{
    pp_bytes file;
    assert_true(codecs()->gif_finish(gif, allocate, &file, NULL));
    codecs()->gif_free(gif);
    return read_picture(save("out.gif", file));
}

SCRATCH_TEST(a_gif_keeps_255_colours_a_frame_exactly_and_keeps_time)
{
    pp_color frames[3][255];
    pp_gif *gif = start_gif(17, 15, 30, 0);
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 255; i++)
            frames[frame][i] = i < 100 ? PP_RGB(i, i, i) : PP_RGB(i, frame * 9, 7);
        add(gif, argb(frames[frame], 17, 15));
    }
    const picture p = finish_gif(gif);
    assert_int_equal(p.frames, 3);
    for (int frame = 0; frame < 3; frame++)
        for (int i = 0; i < 255; i++)
            assert_int_equal(picture_pixel(&p, frame, i % 17, i / 17), frames[frame][i]);
    assert_string_equal(RUN("identify", "-format", "%T ", scratch("out.gif")).out, "3 4 3 ");
}

SCRATCH_TEST(a_transparent_gif_leaves_no_trail_and_thins_out_partial_alpha)
{
    pp_gif *gif = start_gif(8, 4, 50, PP_GIF_TRANSPARENT);
    const pp_color inks[] = {0xff000000, 0x4000ff00, 0};
    for (int frame = 0; frame < 3; frame++) {
        pp_color colors[32];
        for (int i = 0; i < 32; i++)
            colors[i] = i % 8 / 4 == frame ? inks[frame] : 0;
        add(gif, argb(colors, 8, 4));
    }
    const picture p = finish_gif(gif);
    for (int frame = 0; frame < 3; frame++) {
        int shown = 0;
        for (int i = 0; i < 32; i++) {
            const pp_color color = picture_pixel(&p, frame, i % 8, i / 8);
            shown += color >> 24 != 0;
            assert_true(color >> 24 == 0 || color == (inks[frame] | 0xff000000));
        }
        assert_int_equal(shown, ((const int[]){16, 4, 0})[frame]);
    }
}

/* 255 even cells over a square of 256 x 256 colours are 16 wide: an error of 16 * 16 / 12 each way.
 */
SCRATCH_TEST(a_rich_frame_comes_close_to_the_best_possible_palette)
{
    static pp_color colors[65536];
    for (int i = 0; i < 65536; i++)
        colors[i] = PP_RGB(i % 256, 40, i / 256);
    pp_gif *gif = start_gif(256, 256, 10, 0);
    add(gif, argb(colors, 256, 256));
    const picture p = finish_gif(gif);
    int64_t error = 0;
    for (int i = 0; i < 65536; i++) {
        const int red = p.rgba[i * 4] - i % 256, blue = p.rgba[i * 4 + 2] - i / 256;
        error += red * red + blue * blue;
        assert_int_equal(p.rgba[i * 4 + 1], 40);
    }
    assert_between(error / 65536, 38, 46);
}

SCRATCH_TEST(a_plain_background_stays_exact_among_many_colours)
{
    static pp_color colors[65536];
    for (int i = 0; i < 65536; i++)
        colors[i] = i % 64 == 0 ? PP_RGB(0, 0, 0) : PP_RGB(i % 256, 0, i / 256);
    pp_gif *gif = start_gif(256, 256, 10, 0);
    add(gif, argb(colors, 256, 256));
    const picture p = finish_gif(gif);
    assert_int_equal(picture_pixel(&p, 0, 64, 200), PP_RGB(0, 0, 0));
}

SCRATCH_TEST(a_gif_refuses_what_it_cannot_hold)
{
    pp_error error;
    assert_null(codecs()->gif_start(8, 8, 60, 0, &error));
    assert_contains(error.message, "1 to 50 frames a second");
    assert_null(codecs()->gif_start(70000, 8, 10, 0, &error));
    assert_contains(error.message, "70000 x 8");
    pp_gif *gif = start_gif(8, 8, 10, 0);
    const pp_pixels small = argb(samples, 3, 2);
    assert_false(codecs()->gif_add(gif, &small, &error));
    assert_contains(error.message, "3 x 2");
    assert_false(codecs()->gif_finish(gif, allocate, &(pp_bytes){0}, &error));
    assert_contains(error.message, "at least one frame");
    codecs()->gif_free(gif);
}
