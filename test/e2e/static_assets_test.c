/* The converter that prepares assets for the GP2X's static program. */
#include "gp2x-fixtures/building.h"
#include "platform.h"
#include "platform/static/raw_image.h"
#include "sound/mixer.h"

#include <unistd.h>

#include <protoplay/draw.h>

#include <stdlib.h>

static const char *const converter = TEST_OUT "build/convert-assets";

static outcome convert_probe(void)
{
    return RUN(converter, "test/gp2x-fixtures/probe/data", scratch("out"));
}

SCRATCH_TEST(an_image_with_a_palette_keeps_it)
{
    static const struct {
        const char *name;
        uint32_t format;
        int32_t height, pitch;
    } images[] = {{"out/four-bit.png", PP_INDEX4, 7, 5},
                  {"out/eight-bit.png", PP_INDEX8, 40, 9},
                  {"out/soft.png", RAW_IMAGE_PACKED_ARGB, 7, 9},
                  {"out/plain.BMP", RAW_IMAGE_PACKED_ARGB, 7, 9}};
    assert_status(convert_probe(), 0);
    for (int i = 0; i < PP_COUNT(images); i++) {
        size_t length;
        raw_image head;
        const char *bytes = read_file(scratch(images[i].name), &length);
        assert_true(length > sizeof head);
        memcpy(&head, bytes, sizeof head);
        assert_int_equal(head.format, images[i].format);
        assert_int_equal(head.width, 9);
        assert_int_equal(head.height, images[i].height);
        assert_int_equal(head.pitch, images[i].pitch);
    }
}

SCRATCH_TEST(full_colour_is_packed_up_to_256_colours_and_no_further)
{
    for (int colors = 256; colors <= 257; colors++) {
        pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, colors, 1);
        for (int x = 0; x < colors; x++)
            pp_draw_pixel(&canvas, x, 0, PP_RGB(x / 256, 0, x % 256));
        write_text(scratch("in/it.png"), "");
        assert_true(platform_write_png(scratch("in/it.png"), &canvas, NULL));
        pp_canvas_free(&canvas);
        assert_status(RUN(converter, scratch("in"), scratch("out")), 0);
        size_t length;
        const char *bytes = read_file(scratch("out/it.png"), &length);
        assert_int_equal(length - sizeof(raw_image), colors == 256 ? 256 * 4 + 256 : 257 * 4);
        assert_memory_equal(bytes + sizeof(raw_image) + 255 * 4, &(pp_color){PP_RGB(0, 0, 255)}, 4);
    }
}

/* It is what the GP2X's check of memory adds up. A cell takes 2 bytes in its layer and 1 more. */
SCRATCH_TEST(a_loaded_map_is_weighed_with_its_cells)
{
    write_text(scratch("in/a.tilemap"), "size 1000 1000\nlayer a numbers\n0*1000000\nend\n");
    const outcome run = RUN(converter, scratch("in"), scratch("out"));
    assert_status(run, 0);
    if (!TEST_SANITIZED) /* whose allocator keeps no count that the converter could ask for */
        assert_between(strtol(strchr(run.out, '\t'), NULL, 10), 3000000, 3100000);
}

/* tone.ogg is a second of 440 Hz at half of full scale, in stereo at 44,100 Hz. */
SCRATCH_TEST(a_recording_takes_four_bits_a_sample_and_keeps_its_pitch)
{
    enum { RATE = 22050, THRESHOLD = 2000 };
    assert_status(convert_probe(), 0);
    size_t length;
    const char *bytes = read_file(scratch("out/tone.ogg"), &length);
    assert_between(length, RATE / 2 - 100, RATE / 2 + 100);

    static int16_t stereo[RATE][2];
    clip *tone = clip_from_packed(bytes, length, NULL);
    assert_non_null(tone);
    mixer *mix = mixer_create(RATE);
    mixer_play(mix, 0, tone, (mixer_levels){100, 100, 0}, false);
    mixer_mix(mix, (int16_t *)stereo, RATE);
    mixer_free(mix);
    clip_free(tone);
    int cycles = 0;
    bool high = false;
    for (int i = 0; i < RATE; i++) {
        cycles += !high && stereo[i][0] > THRESHOLD;
        high = stereo[i][0] > (high ? -THRESHOLD : THRESHOLD);
    }
    assert_between(cycles, 437, 441);
}

SCRATCH_TEST(other_files_are_copied_but_for_hidden_ones_and_backups)
{
    write_text(scratch("in/levels/1.cfg"), "rows 3\n");
    write_text(scratch("in/empty.txt"), "");
    write_text(scratch("in/.hidden.png"), "no image");
    write_text(scratch("in/notes.txt~"), "old");
    assert_status(RUN(converter, scratch("in"), scratch("out")), 0);
    assert_string_equal(read_file(scratch("out/levels/1.cfg"), NULL), "rows 3\n");
    assert_string_equal(RUN("ls", "-A", scratch("out")).out, "empty.txt\nlevels\n");
}

SCRATCH_TEST(a_damaged_image_or_recording_is_named)
{
    static const char *const files[][2] = {{"in/hero.png", "\x89PNG\r\n"},
                                           {"in/hero.bmp", ""},
                                           {"in/jump.wav", "RIFF and no more"},
                                           {"in/tune.ogg", "ID3"}};
    for (int i = 0; i < PP_COUNT(files); i++) {
        write_text(scratch(files[i][0]), files[i][1]);
        const outcome result = RUN(converter, scratch("in"), scratch("out"));
        assert_status(result, 1);
        assert_contains(result.err, pp_format("/%s: ", files[i][0]));
        unlink(scratch(files[i][0]));
    }
}
