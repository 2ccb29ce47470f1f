/* What passes a limit of docs/limits.md is refused by the real program, with the file's name and
 * the cause, under a cap on memory and on processor time. */
#include "base/buffer.h"
#include "support/aseprite.h"
#include "support/check.h"
#include "support/checkout.h"
#include "support/compiling.h"
#include "support/font_maker.h"
#include "support/sound_files.h"

#include <protoplay.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define EMBED (TEST_OUT "build/embed")
#define LOOSE "checkout/data/"
#define TOO_LARGE "the image is 60000 x 60000; the limits are"

static const char opener[] = FIXTURE("opener"), hello[] = FIXTURE("hello");

enum { MB = 1 << 20, CAP_MB = 400 };

/* prlimit calls setrlimit, which holds for the workers too. The sanitizer reserves terabytes of
 * addresses, so there the cap is on the memory that was used, and it may hold back little that was
 * freed. */
#define CAPPED(...)                                                                                \
    within_cap(RUN("prlimit", TEST_SANITIZED ? "--cpu=30" : "--cpu=5", "--core=0",                 \
                   TEST_SANITIZED ? "--" : pp_format("--as=%d", CAP_MB *MB), "env",                \
                   pp_format("ASAN_OPTIONS=%s:quarantine_size_mb=16", getenv("ASAN_OPTIONS")),     \
                   __VA_ARGS__))

static outcome within_cap(outcome run)
{
    assert_between(run.peak_kilobytes, 1, CAP_MB * 1024);
    return run;
}

/* ---- Where a user meets a file ---- */

#define ONE_TICK "--headless", "--ticks=1", "--report"

typedef outcome opening(const char *path);

static outcome in_game(const char *path)
{
    return CAPPED(PROGRAM, "run", opener, ONE_TICK, "--", path);
}
static outcome as_replay(const char *path)
{
    return CAPPED(PROGRAM, "run", hello, ONE_TICK, "--replay", path);
}
static outcome in_cutey(const char *path)
{
    return CAPPED(PROGRAM, "cutey-cute", path, "--frames", "2", "--stats");
}
static outcome in_pick(const char *path)
{
    return CAPPED(PROGRAM, "pick-a-path", path, "--out", scratch("out.json"));
}
static outcome in_lsys(const char *path) { return CAPPED(PROGRAM, "lsys-viz", path, "--stats"); }
static outcome in_golli(const char *path)
{
    return CAPPED(PROGRAM, "run", "golli", ONE_TICK, "--", path);
}
static outcome in_maze(const char *path)
{
    return CAPPED(PROGRAM, "run", "maze-chase", ONE_TICK, "--", path);
}
static outcome in_zombie(const char *path)
{
    return CAPPED(PROGRAM, "run", "zombie-run", ONE_TICK, "--", path);
}

/* A headless run decodes no recording, but the builds for the GP2X and the web use the same code.
 */
static outcome in_build(const char *path)
{
    const char *folder = pp_format("%.*s", (int)(strrchr(path, '/') - path), path);
    return CAPPED(EMBED, folder, scratch(""), "assets", "--gp2x");
}

/* The path is that of a loose file, LOOSE "ID/...", of one of our games. */
static outcome as_loose_file(const char *path)
{
    const char *folder = strstr(path, LOOSE) + strlen(LOOSE);
    char id[32];
    pp_copy_text(id, strcspn(folder, "/") + 1, folder);
    return CAPPED(checkout_with("checkout", id), "run", id, ONE_TICK);
}

/* One line names both. A game may go on with a stand-in, but nothing may crash or hang. */
static void assert_refused(outcome run, const char *name, const char *cause)
{
    const char *slash = strrchr(name, '/'), *named = strstr(run.err, slash ? slash + 1 : name);
    if (run.status > 1 || !named || !strstr(named, cause) || strchr(run.err, '\n')[1])
        fail_msg("%s: expected one line with \"%s\"; the status is %d:\n%.900s", name, cause,
                 run.status, run.err);
}

/* ---- Text ---- */

/* The text is `head`, `body` so many times with its number for a %d, and `tail`. */
typedef struct {
    const char *name;
    opening *open;
    const char *cause, *head, *body;
    int count;
    const char *tail;
} sample;

static const char *write_sample(const sample *s, int count)
{
    buffer text = {0};
    buffer_print(&text, "%s", s->head);
    for (int i = 1; i <= count; i++)
        buffer_print(&text, s->body, i);
    buffer_print(&text, "%s\n", s->tail ? s->tail : "");
    write_text(scratch(s->name), text.bytes);
    buffer_free(&text);
    copy_file("test/gp2x/games/scroller/data/tiles.png", scratch("tiles.png"));
    return scratch(s->name);
}

static void check_samples(const sample *samples, int count)
{
    for (const sample *s = samples; s < samples + count; s++) {
        assert_refused(s->open(write_sample(s, s->count)), s->name, s->cause);
        unlink(scratch(s->name));
    }
}

#define BILLIONS "2000000000"
#define PEX "<particleEmitterConfig><maxParticles value='9'/><particleLifeSpan value='1'/>"
#define FONT "common lineHeight=9 base=9\npage id=0 file=tiles.png\n"
#define MAP "<map width='2' height='2' tilewidth='16' tileheight='16'>"

SCRATCH_TEST(a_count_of_two_billion_is_refused_before_anything_is_made)
{
    static const sample samples[] = {
        {"a.cfg", in_game, BILLIONS, .head = "image tiles.png\nanimation play frames 0-" BILLIONS},
        {"a.cfg", in_game, "1048576 frames in all", "", "animation a%d frames 0-65535\n",
         .count = 4096},
        {"a.particles", in_cutey, BILLIONS, .head = "emitter a\nburst 0 " BILLIONS},
        {"a.particles", in_game, BILLIONS, .head = "picture a " BILLIONS " 1"},
        {"a.pex", in_cutey, BILLIONS,
         .head =
             "<particleEmitterConfig><maxParticles value='" BILLIONS "'/></particleEmitterConfig>"},
        {"a.plist", in_cutey, BILLIONS,
         .head = "<plist><dict><key>maxParticles</key><real>" BILLIONS "</real></dict></plist>"},
        {"a.paths", in_game, "1100000", .head = "size " BILLIONS " 0"},
        {"a.paths", in_pick, "4400000", .head = "size 2 " BILLIONS},
        {"a.ndat", in_pick, "1100000", .head = "size " BILLIONS " 0"},
        {"a.map", in_pick, BILLIONS, .head = "type octile\nheight " BILLIONS},
        {"a.lsys", in_lsys, "the limit is 1,000", .head = "axiom F\ngenerations " BILLIONS},
        {"a.l", in_lsys, BILLIONS, .head = "A {\nangle " BILLIONS "\naxiom f\n}"},
        {"a.tilemap", in_game, BILLIONS, .head = "size " BILLIONS " 1"},
        {"a.tilemap", in_game, "more than 4 cells",
         .head = "size 2 2\ntileset tiles.png\nlayer a numbers\n1*" BILLIONS "\nend"},
        {"a.tmx", in_game, BILLIONS, .head = "<map width='" BILLIONS "'/>"},
        {"a.fnt", in_game, "4096 pixels", .head = FONT "char id=65 width=" BILLIONS},
        {"a.fnt", in_game, "at most 2048", .head = FONT "info size=" BILLIONS "\nchar id=65"},
        {"a.sound", in_game, BILLIONS, .head = "instrument a\nvoice a c4*" BILLIONS},
        {"a.replay", as_replay, BILLIONS, .head = "canvas " BILLIONS " 1"},
        {"scene.cfg", in_zombie, BILLIONS, .head = "decor.cfg\n" BILLIONS "\n0 0 9 9"},
        {LOOSE "chicken-crossing/traffic.cfg", as_loose_file, BILLIONS,
         .head = "vehicle car length " BILLIONS},
        {LOOSE "fuzzy-blocks/tower.cfg", as_loose_file, BILLIONS, .head = "zone " BILLIONS " Far"},
        {LOOSE "fire/levels/01.cfg", as_loose_file, BILLIONS, .head = "capacity " BILLIONS},
        {LOOSE "maze-chase/chase.cfg", as_loose_file, BILLIONS, .head = "level mouse " BILLIONS},
    };
    check_samples(samples, PP_COUNT(samples));
}

SCRATCH_TEST(what_nests_or_names_itself_without_end_is_refused)
{
    static const sample samples[] = {
        {"a.pex", in_cutey, "more than 256 deep", PEX, "<a>", .count = 100000},
        {"a.plist", in_cutey, "more than 256 deep", "<plist>", "<dict>", .count = 100000},
        {"a.tmx", in_game, "more than 256 deep", MAP, "<group>", .count = 100000},
        {"a.fnt", in_game, "more than 256 deep", "<font>", "<chars>", .count = 100000},
        {"a.fnt", in_game, "a BMFont, not an image",
         .head = FONT "page id=0 file=a.fnt\nchar id=65 width=1 height=1"},
        {"a.lsys", in_lsys, "nested too deeply", "axiom F", "(", .count = 4000},
        {"a.particles", in_cutey, "95", "emitter a\nformula size ", "(", .count = 4000},
        {"a.lsys", in_lsys, "300,000,000", .head = "axiom F\nrule F -> FF\ngenerations 1000"},
        {"a.lsys", in_game, "30,000,000", .head = "axiom F\nrule F -> FF\ngenerations 1000"},
        {"a.lsys", in_lsys, "\"a\"", .head = "define a a\naxiom F(a)"},
        {"a.sound", in_game, "\"p\"", .head = "instrument a\npattern p c4 p\nvoice a p"},
        {"a.cfg", in_game, "it is not an image",
         .head = "image a.cfg\n# which is long enough to be one"},
        {"a.tilemap", in_game, "it is not an image", .head = "tileset a.tilemap\nlayer a objects"},
        {"a.tmx", in_game, "expected a Tiled <tileset>, found <map>",
         .head = MAP "<tileset firstgid='1' source='a.tmx'/></map>"},
        {"a.tmx", in_game, "expected a Tiled <template>, found <map>",
         .head = MAP "<objectgroup><object template='a.tmx'/></objectgroup></map>"},
        {"level.cfg", in_zombie, "expected", .head = "name Again\nscene level.cfg"},
    };
    check_samples(samples, PP_COUNT(samples));

    const sample formula = {"a.particles", .head = "emitter a\nformula size ", .body = "("};
    assert_contains(in_game(write_sample(&formula, 90)).err,
                    "a.particles:2: formula size, column 65: the formula is nested too deeply");

    /* Only a map names a tileset, so this name is not followed. */
    write_text(scratch("a.tsx"), "<tileset source='a.tsx'/>");
    write_text(scratch("b.tmx"), MAP "<tileset firstgid='1' source='a.tsx'/></map>");
    assert_status(in_game(scratch("b.tmx")), 0);
}

SCRATCH_TEST(xml_entities_are_refused_unread)
{
    static const char *const names[] = {"a.pex", "a.plist", "a.tmx"};
    buffer bomb = {0};
    buffer_print(&bomb, "<!DOCTYPE a [<!ENTITY e0 'ha'>");
    for (int i = 0; i < 40; i++)
        buffer_print(&bomb, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    buffer_print(&bomb, "]><a>&e40;</a>");
    for (int i = 0; i < 2 * PP_COUNT(names); i++) {
        const char *path = scratch(names[i / 2]);
        write_text(path, i % 2 ? bomb.bytes
                               : pp_format("<!DOCTYPE a [<!ENTITY e SYSTEM '%s'>]><a>&e;</a>",
                                           names[i / 2]));
        assert_refused((i / 2 == 2 ? in_game : in_cutey)(path), path, "may not declare entities");
    }
    buffer_free(&bomb);
}

/* Unit tests do the same for .lsys, .sound, scenes, mazes, tweaks and stored data. */
SCRATCH_TEST(a_list_takes_its_limit_and_refuses_one_more)
{
    static const sample samples[] = {
        {"a.cfg", in_game, "4096", "image tiles.png\nanimation play frames 0\n",
         "animation a%d frames 0\n", .count = 4095},
        {"a.particles", in_game, "8 emitters", "", "emitter e%d\n", .count = 8},
        {"a.paths", in_pick, "10000 characters", "node 1 0 0\n", "character a 1\n", .count = 10000},
        {"a.paths", in_pick, "1000 routes", "", "route r%d\n", .count = 1000},
        {"a.txt", in_pick, "4096 rows", "", "#.#\n", .count = 4096},
        {"a.l", in_lsys, "10000 entries", "", "A%d {\nangle 4\naxiom f\n}\n", .count = 10000},
        {"a.tilemap", in_game, "64 layers", "size 1 1\n", "layer a%d objects\n", .count = 64},
        {"a.tilemap", in_game, "10000 objects", "size 1 1\nlayer a objects\n", "object a %d 0\n",
         .count = 10000},
        {"a.tmx", in_game, "64 layers", MAP, "<objectgroup/>", 64, "</map>"},
        {"a.fnt", in_game, "65535 characters", FONT, "char id=%d width=9 height=9\n",
         .count = 65535},
        {"a.fnt", in_game, "256 pages", FONT "char id=65\nchar id=79\n", "page id=%d\n",
         .count = 255},
        {"a.board", in_golli, "9 rows", "", "row oo.\n", .count = 9},
        {"a.replay", as_replay, "4096 bytes", "argument ", "a", .count = 4096 - 9},
    };
    for (const sample *s = samples; s < samples + PP_COUNT(samples); s++) {
        const outcome run = s->open(write_sample(s, s->count));
        assert_string_equal(run.err, "");
        assert_status(run, 0);
        assert_refused(s->open(write_sample(s, s->count + 1)), s->name, s->cause);
    }
}

SCRATCH_TEST(a_font_that_is_too_large_is_refused_and_one_of_the_largest_size_is_drawn)
{
    static const sample samples[] = {
        {"a.fnt", in_game, "16777216 pixels together", FONT, "char id=%d width=4096 height=4096\n",
         .count = 60000},
        {"a.fnt", in_game, "4194304 kerning pairs", FONT, "kerning\n", .count = 4194305},
    };
    check_samples(samples, PP_COUNT(samples));

    buffer font = make_truetype(true, KERNING_GPOS);
    const char *path = scratch("a.ttf");
    write_file(path, font.bytes, font.length);
    buffer_free(&font);
    assert_string_equal(in_game(path).err, "");
    assert_int_equal(truncate(path, 64 * MB + 1), 0);
    assert_refused(in_game(path), path, "at most 64 MB");
    assert_refused(in_game(write_sample(&(sample){"b.ttf", .head = "wOFF"}, 0)), "b.ttf",
                   "damaged");
}

SCRATCH_TEST(a_long_file_of_another_kind_does_not_fill_the_log)
{
    const sample diary = {"a.replay", .head = "", .body = "dear diary\n"};
    const outcome run = as_replay(write_sample(&diary, 100000));
    assert_contains(run.err, "a.replay:101: more than 100 keys are unknown");
    assert_lacks(run.err, "a.replay:102");
    assert_contains(run.err, "this is no replay");
}

/* ---- Files that are too large, or no files ---- */

static const char *write_sparse(const char *name, const char *start, off_t size)
{
    write_text(scratch(name), start);
    assert_int_equal(truncate(scratch(name), size), 0);
    return scratch(name);
}

SCRATCH_TEST(a_file_past_its_formats_size_is_refused)
{
    assert_refused(in_cutey(write_sparse("a.pex", PEX, 16 * MB + 1)), "a.pex", "16 MB");
    assert_refused(in_game(write_sparse("a.tmx", MAP, 32 * MB + 1)), "a.tmx", "32 MB");
    assert_refused(in_lsys(write_sparse("a.lsys", "axiom F", MB + 1)), "a.lsys", "1 MB");
    assert_refused(in_lsys(write_sparse("a.l", "A {", 64 * MB + 1)), "a.l", "64 MB");
    assert_refused(in_golli(write_sparse("a.board", "row", 65536 + 1)), "a.board", "64 KB");
    assert_refused(as_replay(write_sparse("a.replay", "0 end", 128 * MB + 1)), "a.replay",
                   "128 MB");
}

SCRATCH_TEST(what_is_no_file_to_read_is_refused_once_wherever_it_is_given)
{
    static const struct {
        const char *name;
        opening *open;
    } places[] = {{"a.png", in_game},   {"a.cfg", in_game},      {"a.tmx", in_game},
                  {"a.sound", in_game}, {"a.replay", as_replay}, {"a.particles", in_cutey},
                  {"a.paths", in_pick}, {"a.lsys", in_lsys},     {"a.board", in_golli},
                  {"a.paths", in_maze}, {"a.cfg", in_zombie}};
    for (int i = 0; i < PP_COUNT(places); i++) {
        const char *path = scratch(places[i].name);
        opening *open = places[i].open;
        assert_refused(open(path), path, "No such file");
        assert_refused(open(write_sparse(places[i].name, "", (off_t)4096 * MB)), path, "512 MB");
        assert_int_equal(remove(path) || symlink("/dev/zero", path), 0);
        assert_refused(open(path), path, "it is a device");
        assert_int_equal(remove(path) || symlink(path, path), 0);
        assert_refused(open(path), path, "symbolic links");
        assert_int_equal(remove(path) || mkdir(path, 0777), 0);
        assert_refused(open(path), path, "Is a directory");
        assert_int_equal(remove(path), 0);
    }
}

SCRATCH_TEST(a_pipe_is_read_only_if_something_writes_to_it)
{
    const char *path = scratch("pipe.replay");
    assert_int_equal(mkfifo(path, 0666), 0);
    assert_refused(as_replay(path), path, "nothing is written to it");
    assert_refused(in_pick(path), path, "nothing is written to it");

    static const char replay[] = "0 press right\n";
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], replay, strlen(replay)), strlen(replay));
    close(ends[1]);
    assert_int_equal(reported_number(as_replay(pp_format("/dev/fd/%d", ends[0])).out, "x"), 151);
    close(ends[0]);
}

COMPILING_TEST(links_that_loop_in_a_data_folder_are_named)
{
    static const char *const links[] = {"a", "b", "c", "d"};
    write_trial("typedef struct { int x; } State;\nstatic void tick(State *s) { s->x++; }\n");
    write_text(scratch(LOOSE "golli/.keep"), "");
    write_text(scratch(TRIAL "/data/.keep"), "");
    for (int i = 0; i < PP_COUNT(links); i++) {
        assert_int_equal(symlink(".", scratch(pp_format(LOOSE "golli/%s", links[i]))), 0);
        assert_int_equal(symlink(".", scratch(pp_format(TRIAL "/data/%s", links[i]))), 0);
    }
    const outcome played = as_loose_file(scratch(LOOSE "golli/"));
    assert_status(played, 0);
    assert_refused(played, "golli", "does a link loop?");
    assert_contains(RUN(PROGRAM, "build", scratch(TRIAL)).err, "does a link loop?");
    assert_refused(in_build(scratch(TRIAL "/data/")), "data", "does a link loop?");
}

/* ---- Images, packed data and recordings ---- */

static void add_chunk(buffer *png, const char *type, const void *bytes, size_t length)
{
    const size_t start = png->length + 4;
    buffer_add(png, &(uint32_t){htobe32((uint32_t)length)}, 4);
    buffer_add(png, type, 4);
    buffer_add(png, bytes, length);
    const uLong sum = crc32(0, (const Bytef *)png->bytes + start, (uInt)length + 4);
    buffer_add(png, &(uint32_t){htobe32((uint32_t)sum)}, 4);
}

/* So many megabytes of zeros as a zlib or a gzip stream, made of copies of the first one's block.
 */
static void add_packed_zeros(buffer *out, int megabytes, bool is_gzip)
{
    static Bytef zeros[MB], block[2048];
    z_stream z = {.next_in = zeros, .avail_in = MB, .next_out = block, .avail_out = sizeof block};
    assert_int_equal(deflateInit2(&z, 9, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&z, Z_FULL_FLUSH), Z_OK);
    buffer_add(out, is_gzip ? "\x1f\x8b\x08\0\0\0\0\0\0\3" : "\x78\xda", is_gzip ? 10 : 2);
    for (int i = 0; i < megabytes; i++)
        buffer_add(out, block, z.total_out);
    /* A last block, and zlib's sum. No reader is to get as far as gzip's. */
    buffer_add(out, "\3\0", 2);
    buffer_add(out, &(uint32_t){htobe32((uint32_t)((int64_t)megabytes * MB % 65521) << 16 | 1)}, 4);
    deflateEnd(&z);
}

/* It is black, at a bit a pixel, and has the bytes for a megabyte of that. */
static const char *write_png(const char *name, uint32_t width, uint32_t height, int huge_texts)
{
    const uint32_t header[] = {htobe32(width), htobe32(height), htobe32(1 << 24), 0};
    buffer png = {0}, text = {0}, rows = {0};
    buffer_add(&text, "Comment\0", 9);
    add_packed_zeros(&text, 7, false);
    add_packed_zeros(&rows, 1, false);
    buffer_add(&png, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&png, "IHDR", header, 13);
    for (int i = 0; i < huge_texts; i++)
        add_chunk(&png, "zTXt", text.bytes, text.length);
    add_chunk(&png, "IDAT", rows.bytes, rows.length);
    add_chunk(&png, "IEND", "", 0);
    write_file(scratch(name), png.bytes, png.length);
    buffer_free(&png);
    buffer_free(&text);
    buffer_free(&rows);
    return scratch(name);
}

static const char *write_around(const char *name, const char *head, const char *path,
                                const char *tail)
{
    return write_sample(
        &(sample){name, .head = head, .body = RUN("base64", path).out, .tail = tail}, 1);
}

#define EMBEDDED(path)                                                                             \
    write_around("a.pex", PEX "<texture data='", path, "'/></particleEmitterConfig>")

SCRATCH_TEST(a_huge_image_is_refused_by_its_header_wherever_it_is_named)
{
    static const sample samples[] = {
        {"a.cfg", in_game, TOO_LARGE, .head = "image art/huge.png"},
        {"a.particles", in_game, TOO_LARGE, .head = "emitter a\ntexture art/huge.png"},
        {"a.particles", in_cutey, TOO_LARGE, .head = "emitter a\ntexture art/huge.png"},
        {"a.tilemap", in_game, TOO_LARGE, .head = "tileset art/huge.png"},
        {"a.tmx", in_pick, TOO_LARGE,
         .head = MAP "<imagelayer><image source='art/huge.png'/></imagelayer></map>"},
    };
    const char *huge = write_png("art/huge.png", 60000, 60000, 0);
    for (const sample *s = samples; s < samples + PP_COUNT(samples); s++)
        assert_refused(s->open(write_sample(s, 0)), huge, s->cause);
    assert_refused(in_game(huge), huge, TOO_LARGE);
    assert_refused(in_build(huge), huge, TOO_LARGE);
    assert_refused(in_cutey(EMBEDDED(huge)), "a.pex", TOO_LARGE);

    write_file(scratch("a.bmp"),
               "BM\0\0\0\0\0\0\0\0\66\0\0\0\50\0\0\0\x60\xea\0\0\x60\xea\0\0\1\0\30", 30);
    assert_refused(in_game(scratch("a.bmp")), "a.bmp", TOO_LARGE);
    assert_string_equal(in_game(write_png("a.png", 16384, 1, 0)).err, "");
    assert_refused(in_game(write_png("a.png", 16385, 1, 0)), "a.png", "16384 a side");
    assert_refused(in_game(write_png("a.png", 8192, 8193, 0)), "a.png", "64 megapixels");
}

SCRATCH_TEST(each_kind_of_image_is_refused_by_its_header)
{
#define HEADER(text)                                                                               \
    {                                                                                              \
        text, sizeof(text) - 1                                                                     \
    }
    static const pp_bytes headers[] = {
        HEADER("\xff\xd8\xff\xc0\0\13\10\x3f\xff\x3f\xff\1\1\21\0\xff\xd9"),
        HEADER("RIFF\22\0\0\0WEBPVP8L\6\0\0\0\x2f\xfe\xbf\xff\x0f\0"),
        HEADER("qoif\0\0\x3f\xff\0\0\x3f\xff\4\0\0\0\0\0\0\0\0\1"),
        HEADER("\0\0\12\0\0\0\0\0\0\0\0\0\xff\x3f\xff\x3f\40\0\0"),
        HEADER("GIF89a\xff\x3f\xff\x3f\0\0\0;")};
    for (int i = 0; i < PP_COUNT(headers); i++) {
        write_file(scratch("a.png"), headers[i].data, headers[i].length);
        assert_refused(in_game(scratch("a.png")), "a.png", "is 16383 x 16383; the limits are");
    }
}

static void assert_aseprite_refused(aseprite file, const char *cause)
{
    write_file(scratch("a.ase"), file.bytes.bytes, file.bytes.length);
    buffer_free(&file.bytes);
    assert_refused(in_game(scratch("a.ase")), "a.ase", cause);
}

static aseprite with_layers(int side, int count, bool are_nested)
{
    aseprite file = aseprite_start(side, side, 32, 0);
    for (int i = 0; i < count; i++)
        aseprite_layer(&file,
                       (aseprite_layer_options){.is_group = are_nested, .level = are_nested * i});
    return file;
}

SCRATCH_TEST(an_aseprite_file_is_refused_past_each_limit)
{
    assert_aseprite_refused(with_layers(60000, 1, false), TOO_LARGE);
    assert_aseprite_refused(with_layers(8, 4097, false), "4096 layers");
    assert_aseprite_refused(with_layers(8, 34, true), "nest deeper than the limit of 32");

    aseprite file = with_layers(8, 1, false);
    aseprite_chunk(&file, 0x2005, "wwwbww-wwz", 0, 0, 0, 255, 2, 0, 5, 60000, 60000, "", 0);
    assert_aseprite_refused(file, "a cel passes the limit of 256 MB");

    file = with_layers(8, 1, false);
    aseprite_chunk(&file, 0x2023, "lllww-sZ", 0, 6, 100000000, 16, 16, 16, "", "", 0);
    assert_aseprite_refused(file, "tilesets pass the limit of 256 MB");

    file = with_layers(8, 1, false);
    for (int i = 0; i <= 4096; i++)
        aseprite_chunk(&file, 0x2018, "w-wwbw-s", 1, 8, 0, 0, 0, 0, 10, pp_format("%d", i));
    assert_aseprite_refused(file, "at most 4096 animations");

    file = with_layers(1024, 1, false);
    for (int i = 0; i < 512; i++)
        aseprite_frame(&file, 0);
    assert_aseprite_refused(file, "passes the limit of 512 megapixels");

    /* Two dots in opposite corners leave nothing to trim. */
    file = with_layers(2048, 2, false);
    for (int i = 0; i < 17; i++) {
        aseprite_cel(&file, 0, (pp_rect){0, 0, 1, 1}, 0, &(uint32_t){PP_RGB(i, 0, 0)});
        aseprite_cel(&file, 1, (pp_rect){2047, 2047, 1, 1}, 0, &(uint32_t){PP_RGB(0, 0, 0)});
        aseprite_frame(&file, 0);
    }
    assert_aseprite_refused(file, "pass the limit of 64 megapixels");
}

SCRATCH_TEST(a_small_gif_that_would_be_drawn_for_minutes_is_refused)
{
    static const char head[] = "GIF89a\0\10\0\10\x80\0\0\0\0\0\0\0\0";
    static const char clear_dot[] = "!\xf9\4\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1";
    buffer gif = {0};
    buffer_add(&gif, head, sizeof head - 1);
    for (int i = 0; i < 50000; i++)
        buffer_add(&gif, clear_dot, sizeof clear_dot);
    write_file(scratch("a.gif"), gif.bytes, gif.length);
    buffer_free(&gif);
    assert_refused(in_game(scratch("a.gif")), "a.gif", "passes the limit of 512 megapixels");
}

#define DOT "{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}"

SCRATCH_TEST(an_atlas_is_refused_past_each_limit)
{
    static const sample samples[] = {
        {"tiles.json", in_game, "65536 frames", "{\"frames\":[", DOT ",", 65536, DOT "]}"},
        {"tiles.json", in_game, "limit of 100", "{\"frames\":[" DOT ",", "[", .count = 100000},
        {"tiles.json", in_game, "1000000 objects", "{\"frames\":[" DOT, ",{}", .count = 1000000},
        {"tiles.json", in_game, "4000000 values", "{\"frames\":[" DOT, ",0,0,0,0",
         .count = 1000000},
        {"a.cfg", in_game, "64 megapixels", "image tiles.png\n", "piece %d 0 4096 4096\n",
         .count = 5}};
    check_samples(samples, PP_COUNT(samples));
    assert_refused(in_game(write_sparse("a.json", "{\"frames\":[" DOT, 32 * MB + 1)), "a.json",
                   "32 MB");
}

static const char *screen_after_dropping(const char *editor, const char *path)
{
    write_text(scratch("a.replay"), pp_format("1 drop \"%s\"\n3 end\n", path));
    const outcome run =
        CAPPED(PROGRAM, "run", editor, "--headless", "--report", "--replay", scratch("a.replay"));
    assert_status(run, 0);
    return reported(run.out, "frame");
}

/* An editor tells it on the screen, where only the refusal can show the size in the header. */
SCRATCH_TEST(a_huge_image_that_is_dropped_on_an_editor_is_refused_with_its_size)
{
    static const char *const editors[] = {"cutey-cute", "pick-a-path"};
    for (int i = 0; i < PP_COUNT(editors); i++) {
        const char *first = screen_after_dropping(editors[i], write_png("a.png", 60000, 60000, 0));
        assert_string_equal(screen_after_dropping(editors[i], scratch("a.png")), first);
        assert_string_not_equal(
            screen_after_dropping(editors[i], write_png("a.png", 50000, 50000, 0)), first);
    }
}

SCRATCH_TEST(packed_data_are_unpacked_no_further_than_is_needed)
{
    buffer bomb = {0};
    add_packed_zeros(&bomb, 1024, true);
    write_file(scratch("bomb"), bomb.bytes, bomb.length);
    buffer_free(&bomb);
    assert_refused(in_cutey(EMBEDDED(scratch("bomb"))), "a.pex", "unpacks to more than");
    assert_refused(
        in_game(write_around("a.tmx", MAP "<layer><data encoding='base64' compression='gzip'>",
                             scratch("bomb"), "</data></layer></map>")),
        "a.tmx", "unpacks to more than");
    assert_string_equal(in_game(write_png("a.png", 8, 8, 200)).err, "");
}

/* A row takes 31 ticks at 32 beats a minute, and there are 64 of them in each of 128 orders. */
SCRATCH_TEST(a_module_that_plays_for_hours_and_sounds_that_are_too_large_are_refused)
{
    buffer *song = module_file_bytes();
    memset(song->bytes + 952, 0, 128);
    song->bytes[950] = (char)128;
    memset(song->bytes + 1084, 0, 2048);
    memcpy(song->bytes + 1084, (uint8_t[]){0, 0, 0x0f, 32, 0, 0, 0x0f, 31}, 8);
    write_file(scratch("a/slow.mod"), song->bytes, song->length);
    assert_refused(in_build(scratch("a/slow.mod")), "slow.mod", "lasts 331 minutes; the limit is");
    write_sparse("b/big.xm", "Extended Module: ", 65 << 20);
    assert_refused(in_build(scratch("b/big.xm")), "big.xm", "the limit of 64 MB");
    write_sparse("c/big.sfxj", "{\"properties\": {\"baseFrequency\": 1", 65 << 10);
    assert_refused(in_build(scratch("c/big.sfxj")), "big.sfxj", "the limit of 64 KB");
}

SCRATCH_TEST(the_longest_recording_is_packed_within_the_caps)
{
    const buffer *file = tone_file_bytes((tone_file){SOUND_WAV, 1000, .parts = {{50, 1800}}});
    write_file(scratch("a/long.wav"), file->bytes, file->length);
    assert_status(in_build(scratch("a/long.wav")), 0);
}

SCRATCH_TEST(a_small_recording_that_would_play_for_hours_is_refused)
{
    static const char *const names[] = {"wav/slow.wav", "ogg/slow.ogg"};
    write_sparse("silence.u8", "", 7200);
    for (int i = 0; i < PP_COUNT(names); i++) {
        write_text(scratch(names[i]), "");
        assert_status(RUN("sox", "-r", "1", scratch("silence.u8"), scratch(names[i])), 0);
        assert_refused(in_build(scratch(names[i])), names[i], "lasts 120 minutes; the limit is 30");
    }
}
