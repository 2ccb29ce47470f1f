/* Atlases, GIFs, and the still images that ImageMagick writes. */
#include "import/codecs/codecs.h"
#include "imported_sprites.h"

/* 4 x 2 pixels, with the blues 1 to 8. */
static void write_sheet(const char *name)
{
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 4, 2);
    for (int i = 0; i < 8; i++)
        pp_draw_pixel(&canvas, i % 4, i / 4, PP_RGB(0, 0, i + 1));
    write_text(scratch(name), "");
    assert_true(platform_write_png(scratch(name), &canvas, NULL));
    pp_canvas_free(&canvas);
}

/* With ' for each ". */
static const char *write_json(const char *name, const char *text)
{
    char *json = strdup(text);
    for (char *c = json; (c = strchr(c, '\''));)
        *c = '"';
    write_text(scratch(name), json);
    free(json);
    return scratch(name);
}

static void check_blues(int frame, const char *expected)
{
    char seen[64] = "";
    pp_canvas canvas = picture_of(frame);
    for (int i = 0; i < canvas.width * canvas.height; i++)
        seen[i] = (char)('0' + (((const pp_color *)canvas.pixels)[i] & 255));
    pp_canvas_free(&canvas);
    assert_string_equal(seen, expected);
}

#define DOT(x) "{'frame':{'x':" #x ",'y':0,'w':1,'h':1}}"

SCRATCH_TEST(frames_keep_the_files_order_and_are_found_by_name)
{
    write_sheet("a.png");
    load_sprite(
        write_json("a.json", "\xef\xbb\xbf{'frames':{'run_10.png':" DOT(0) ",'run_2.png':" DOT(
                                 1) ",'run_2':" DOT(2) ",'é.png':" DOT(3) "}}"));
    check_blues(0, "1");
    assert_int_equal(pp_find_frame(sprite, "run_10"), 0);
    assert_int_equal(pp_find_frame(sprite, "run_2.png"), 1);
    assert_int_equal(pp_find_frame(sprite, "run_2"), 2);
    assert_int_equal(pp_find_frame(sprite, "é"), 3);
    assert_int_equal(pp_find_frame(sprite, "run"), -1);
    check_frames("run", 6, "1201");
}

SCRATCH_TEST(a_frame_may_be_trimmed_turned_and_of_its_own_size)
{
    write_sheet("sheet.png");
    load_sprite(write_json(
        "a.json",
        "{'frames':[{'filename':'a','frame':{'x':1,'y':0,'w':2,'h':3},'rotated':true,"
        "'spriteSourceSize':{'x':1,'y':0},'sourceSize':{'w':3,'h':4},"
        "'pivot':{'x':0.5,'y':1}}," DOT(0) "],'meta':{'image':'C:\\\\art\\\\sheet.png'}}"));
    check_blues(0, "048037026000");
    assert_int_equal(sprite->pieces[0].origin.x, PP_FIX(1.5));
    assert_int_equal(sprite->pieces[0].origin.y, PP_FIX(4));
    assert_int_equal(pp_frame_size(sprite, 1).y, 1);
    assert_int_equal(pp_sprite_size(sprite).y, 4);
}

SCRATCH_TEST(an_animation_may_reach_into_a_related_atlas)
{
    write_sheet("a.png");
    write_sheet("b.png");
    write_json("b.json", "{'frames':{'y':" DOT(2) "}}");
    load_sprite(write_json("a.json",
                           "{'frames':{'x':" DOT(0) "},'animations':{'go':['y','x']},"
                                                    "'meta':{'related_multi_packs':['b.json']}}"));
    check_frames("go", 6, "101");
    check_blues(1, "3");
    load_sprite(write_json("c.json", "{'textures':[{'image':'a.png','frames':[" DOT(
                                         1) "]},{'image':'b.png','frames':[" DOT(3) "]}]}"));
    check_blues(1, "4");
}

SCRATCH_TEST(aseprites_tags_and_slices_come_through_its_json)
{
    write_sheet("a.png");
    load_sprite(write_json(
        "a.aseprite.json",
        "{'frames':[{'frame':{'x':0,'y':0,'w':4,'h':2},'duration':50}," DOT(
            1) "],'meta':{"
               "'frameTags':[{'name':'t','from':0,'to':1,'direction':'pingpong_reverse','repeat':'"
               "2'}],"
               "'slices':[{'name':'s','keys':[{'frame':0,'bounds':{'x':1,'y':0,'w':2,'h':2},"
               "'pivot':{'x':1,'y':2}}]}]}}"));
    check_frames("t", 3, "1101111");
    assert_rect(pp_frame_box(sprite, 0, "s", 0, 0, NULL), -1, -2, 2, 2);
}

SCRATCH_TEST(a_bad_atlas_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"{'frames':[\n" DOT(0), "a.json:2: the JSON is damaged"},
        {"{'frames':[" DOT(-1) "]}", "a.json: frame 0, \"\", has no place on the image"},
        {"{'frames':[" DOT(1e99) "]}", "has no place on the image"},
        {"{'frames':[" DOT(4) "]}", "a.png: it is 4 x 2, and frame 0 lies outside"},
        {"{'frames':[" DOT(0) "],'animations':{'a':['b']}}", "lists \"b\", which is not among"},
    };
    write_sheet("a.png");
    for (int i = 0; i < PP_COUNT(cases); i++) {
        assert_false(try_sprite(write_json("a.json", cases[i][0])));
        assert_contains(error.message, cases[i][1]);
    }
    assert_false(try_sprite(write_json("b.json", "{'frames':[" DOT(0) "]}")));
    assert_string_equal(error.message, "b.json: the atlas's image is missing; put b.png beside it");
}

static void assert_same_sprites(const char *one, const char *other, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        load_sprite(in_corpus(one));
        const pp_canvas first = picture_of(frame);
        load_sprite(in_corpus(other));
        assert_same_pictures(picture_of(frame), first, one);
    }
}

SCRATCH_TEST(real_atlases_equal_the_files_that_they_were_exported_from)
{
    assert_same_sprites("atlas/flixel-demos/player.ase", "atlas/flixel-demos/player.json", 24);
    assert_same_sprites("atlas/ggez-aseprite/boonga.ase", "atlas/ggez-aseprite/boonga.json", 2);
    assert_same_sprites("atlas/goaseprite/16x16Deliveryman.aseprite",
                        "atlas/goaseprite/16x16Deliveryman.json", 6);
    assert_same_sprites("atlas/kayahr-aseprite/kayahr.aseprite",
                        "atlas/kayahr-aseprite/kayahr.aseprite.json", 1);
    assert_same_sprites("atlas/flixel-demos/test-trim.json",
                        "atlas/flixel-demos/test-trim-rotation.json", 1);
    load_sprite(in_corpus("atlas/pixijs/building1.json"));
    check_frames("star", 6, "12341");
}

/* ---- As ImageMagick sees them ---- */

static void assert_frames_as_coalesced(const char *gif, int frames)
{
    load_sprite(gif);
    assert_int_equal(pp_sprite_frame_count(sprite), frames);
    assert_status(RUN("convert", gif, "-coalesce", pp_format("PNG32:%s", scratch("%d.png"))), 0);
    for (int frame = 0; frame < frames; frame++)
        assert_frame_is_picture(frame, scratch(pp_format("%d.png", frame)));
}

SCRATCH_TEST(a_gifs_patches_are_laid_and_taken_back_as_it_says)
{
    assert_status(RUN("convert", "-delay", "5", "-dispose", "none", "-page", "20x20+0+0", "-size",
                      "20x20", "gradient:red-blue", "-dispose", "previous", "-page", "+5+5",
                      "-size", "9x9", "xc:lime", "-delay", "0", "-dispose", "background", "-page",
                      "+3+9", "xc:yellow", "-page", "+15+15", "xc:white", "-interlace", "GIF",
                      scratch("a.gif")),
                  0);
    assert_frames_as_coalesced(scratch("a.gif"), 4);
    check_frames(NULL, 3, "0122330");
}

SCRATCH_TEST(a_real_gif_is_matched)
{
    assert_frames_as_coalesced(strdupa(in_corpus("images/pixijs/example.gif")), 17);
}

static void assert_decoded_as_by_imagemagick(const char *path)
{
    assert_status(RUN("convert", path, "-auto-orient", pp_format("PNG32:%s", scratch("b.png"))), 0);
    const pp_pixels ours = pixels_in(path);
    pp_color got[32][32], row[32];
    for (int y = 0; y < ours.height; y++)
        codecs_read_row(&ours, y, got[y]);
    const pp_pixels theirs = pixels_in(scratch("b.png"));
    assert_int_equal(ours.width, theirs.width);
    for (int y = 0; y < theirs.height; y++) {
        codecs_read_row(&theirs, y, row);
        for (int x = 0; x < theirs.width; x++)
            if (got[y][x] != row[x] && (got[y][x] | row[x]) >> 24)
                fail_msg("%s has %08x for %08x at %d, %d", path, got[y][x], row[x], x, y);
    }
}

static void assert_refused_when_cut(const char *path)
{
    size_t length;
    const char *bytes = read_file(path, &length);
    pp_pixels pixels;
    buffer storage = {0};
    assert_false(import_decode_image("a", &(pp_bytes){bytes, (uint32_t)length * 3 / 4}, &pixels,
                                     &storage, &error));
    assert_contains(error.message, " is damaged");
    buffer_free(&storage);
}

SCRATCH_TEST(each_kind_of_still_is_read_whole_or_not_at_all)
{
    static const char *const kinds[][3] = {
        {"a.jpg", "-interlace", "none"},  {"a.jpg", "-interlace", "plane"},
        {"a.jpg", "-colorspace", "gray"}, {"a.webp", "-define", "webp:lossless=true"},
        {"a.webp", "-quality", "80"},     {"a.webp", "-alpha", "off"},
        {"a.tga", "-compress", "none"},   {"a.tga", "-compress", "rle"},
        {"a.tga", "-alpha", "off"},       {"a.gif", "-colors", "200"}};
    for (int i = 0; i < PP_COUNT(kinds); i++) {
        const char *path = scratch(kinds[i][0]);
        assert_status(RUN("convert", "-seed", "1", "-size", "31x20", "plasma:", "-alpha", "set",
                          "-channel", "A", "-fx", "i/w", "+channel", "-depth", "8", "-orient",
                          "top-left", kinds[i][1], kinds[i][2], path),
                      0);
        assert_decoded_as_by_imagemagick(path);
        assert_refused_when_cut(path);
    }
}

SCRATCH_TEST(a_photograph_is_set_upright)
{
    assert_status(RUN("convert", "-seed", "1", "-size", "24x16", "plasma:", scratch("a.jpg")), 0);
    size_t length;
    const char *plain = read_file(scratch("a.jpg"), &length);
    for (char orientation = 1; orientation <= 8; orientation++) {
        char exif[] =
            "\xff\xd8\xff\xe1\0\42Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0?\0\0\0\0\0";
        *(char *)memchr(exif, '?', sizeof exif) = orientation;
        buffer photo = {0};
        buffer_add(&photo, exif, sizeof exif);
        buffer_add(&photo, plain + 2, length - 2);
        write_file(scratch("b.jpg"), photo.bytes, photo.length);
        buffer_free(&photo);
        assert_decoded_as_by_imagemagick(scratch("b.jpg"));
    }
}

/* A colour with its alpha, and then a run of two more of it. */
SCRATCH_TEST(a_qoi_image_is_read)
{
    static const char qoi[] = "qoif\0\0\0\3\0\0\0\1\4\0\xff\x10\x20\x30\x80\xc1\0\0\0\0\0\0\0\1";
    write_file(scratch("a.png"), qoi, sizeof qoi - 1);
    assert_memory_equal(pixels_in(scratch("a.png")).data,
                        ((pp_color[]){0x80102030, 0x80102030, 0x80102030}), 12);
    assert_refused_when_cut(scratch("a.png"));
}
