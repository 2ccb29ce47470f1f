/* Assets as a build imports them. */
#include "base/files.h"
#include "base/raw_image.h"
#include "import/import.h"
#include "sound/mixer.h"
#include "support/check.h"
#include "support/process.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>

#include <string.h>

#define PROBE "test/gp2x-fixtures/probe/data"

static import_job job;
static buffer others;
static pp_error error;

static bool import_for(import_machine machine, const char *folder, const char *name)
{
    static char path[PATH_SIZE];
    path_join(path, folder, name);
    import_free(&job);
    buffer_free(&others);
    job = (import_job){
        .folder = folder, .name = name, .path = path, .machine = machine, .others = &others};
    return import_run(&job, &error);
}

static raw_image head_of_image(void)
{
    raw_image head;
    assert_true(job.bytes.length > sizeof head);
    memcpy(&head, job.bytes.bytes, sizeof head);
    return head;
}

TEST(an_image_with_a_palette_keeps_it)
{
    static const struct {
        const char *name;
        uint32_t format;
        int32_t height, pitch;
    } images[] = {{"four-bit.png", PP_INDEX4, 7, 5},
                  {"eight-bit.png", PP_INDEX8, 40, 9},
                  {"soft.png", RAW_IMAGE_PACKED_ARGB, 7, 9},
                  {"plain.BMP", RAW_IMAGE_PACKED_ARGB, 7, 9}};
    for (int i = 0; i < PP_COUNT(images); i++) {
        assert_true(import_for(IMPORT_FOR_GP2X, PROBE, images[i].name));
        const raw_image head = head_of_image();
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
        assert_true(import_for(IMPORT_FOR_GP2X, scratch("in"), "it.png"));
        const char *bytes = job.bytes.bytes;
        const size_t length = job.bytes.length;
        assert_int_equal(length - sizeof(raw_image), colors == 256 ? 256 * 4 + 256 : 257 * 4);
        assert_memory_equal(bytes + sizeof(raw_image) + 255 * 4, &(pp_color){PP_RGB(0, 0, 255)}, 4);
    }
}

/* It is what the GP2X's check of memory adds up. A cell takes 2 bytes in its layer and 1 more. */
SCRATCH_TEST(a_loaded_map_is_weighed_with_its_cells)
{
    write_text(scratch("in/a.tilemap"), "size 1000 1000\nlayer a numbers\n0*1000000\nend\n");
    assert_true(import_for(IMPORT_FOR_GP2X, scratch("in"), "a.tilemap"));
    if (!TEST_SANITIZED) /* whose allocator keeps no count that a build could ask for */
        assert_between(job.heap, 3000000, 3100000);
}

/* tone.ogg is a second of 440 Hz at half of full scale, in stereo at 44,100 Hz. */
SCRATCH_TEST(a_recording_takes_four_bits_a_sample_and_keeps_its_pitch)
{
    enum { RATE = 22050, THRESHOLD = 2000 };
    assert_true(import_for(IMPORT_FOR_GP2X, PROBE, "tone.ogg"));
    const char *bytes = job.bytes.bytes;
    const size_t length = job.bytes.length;
    assert_between(length, RATE / 2, RATE / 2 + 500);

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

SCRATCH_TEST(a_file_is_left_as_it_is_where_the_machine_reads_it)
{
    assert_true(import_for(IMPORT_FOR_DESKTOP, PROBE, "soft.png") && job.is_unchanged);
    assert_true(import_for(IMPORT_FOR_WEB, PROBE, "soft.png") && !job.is_unchanged);
    write_text(scratch("in/1.cfg"), "speed 3\n");
    assert_true(import_for(IMPORT_FOR_GP2X, scratch("in"), "1.cfg") && job.is_unchanged);
}

static void copy_soft_png(const char *name)
{
    buffer png = {0};
    assert_int_equal(platform_read_file(PROBE "/soft.png", &png, NULL), FILE_READ);
    assert_true(file_write_with_folders(scratch(name), png.bytes, png.length, NULL));
    buffer_free(&png);
}

SCRATCH_TEST(a_file_is_known_by_its_contents)
{
    copy_soft_png("in/soft.wav");
    assert_true(import_for(IMPORT_FOR_GP2X, scratch("in"), "soft.wav"));
    assert_int_equal(head_of_image().width, 9);
}

SCRATCH_TEST(a_file_of_the_games_own_stays_as_it_is_and_has_its_form_as_a_part)
{
    copy_soft_png("in/soft.dat");
    assert_true(import_for(IMPORT_FOR_GP2X, scratch("in"), "soft.dat") && job.is_unchanged);
    assert_string_equal(job.parts->name, "");
    assert_int_equal(((const raw_image *)(void *)job.parts->bytes.bytes)->width, 9);
}

TEST(a_kind_that_is_not_taken_is_named_with_what_to_do)
{
    assert_false(importer_check_use("a.png", &(pp_bytes){"8BPS\0\1", 6}, FORM_IMAGE, &error));
    assert_string_equal(error.message,
                        "a.png: it is a Photoshop file, which a game cannot use; export it as PNG");
    assert_false(importer_check_use("a.ogg", &(pp_bytes){"MThd\0", 5}, FORM_RECORDING, &error));
    assert_contains(error.message, "a.ogg: it is a MIDI file");
    assert_false(importer_check_use("a.wav", &(pp_bytes){"\x89PNG", 4}, FORM_RECORDING, &error));
    assert_string_equal(error.message, "a.wav: it is a PNG image, not a sound");
}

TEST(a_preview_gets_the_size_at_which_each_menu_shows_it)
{
    pp_canvas canvas = pp_canvas_create(PP_RGB565, 640, 480);
    write_text(scratch("in/preview.png"), "");
    assert_true(platform_write_png(scratch("in/preview.png"), &canvas, NULL));
    pp_canvas_free(&canvas);
    assert_true(import_for(IMPORT_FOR_GP2X, scratch("in"), "preview.png"));
    assert_int_equal(head_of_image().width, 160);
    assert_true(import_for(IMPORT_FOR_WEB, scratch("in"), "preview.png"));
    assert_int_equal(head_of_image().width, 320);
}

TEST(an_importer_names_the_files_that_it_looked_for)
{
    write_text(scratch("in/maps/a.tmx"),
               "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
               "<tileset firstgid='1' source='../.sets/a.tsx'/></map>");
    assert_false(import_for(IMPORT_FOR_DESKTOP, scratch("in"), "maps/a.tmx"));
    assert_true(buffer_has_string(&others, scratch("in/.sets/a.tsx")));
}

TEST(a_damaged_image_or_recording_is_named)
{
    static const char *const files[][2] = {{"in/hero.png", "\x89PNG\r\n"},
                                           {"in/hero.bmp", ""},
                                           {"in/jump.wav", "RIFF and no more"},
                                           {"in/tune.ogg", "ID3"}};
    for (int i = 0; i < PP_COUNT(files); i++) {
        write_text(scratch(files[i][0]), files[i][1]);
        assert_false(import_for(IMPORT_FOR_GP2X, scratch(""), files[i][0]));
        assert_contains(error.message, pp_format("/%s: ", files[i][0]));
    }
}
