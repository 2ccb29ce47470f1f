/* What importing costs a user: each kind of sprite, image, map and sound at its usual size and ten
 * times that, a saved Aseprite file until it shows, and starting a large project beside a small
 * one. */
#include "import/import.h"
#include "sound/clip.h"
#include "support/aseprite.h"
#include "support/check.h"
#include "support/compiling.h"
#include "support/display.h"
#include "support/sound_files.h"
#include "timing.h"

#include <protoplay/format.h>

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ROUNDS = 7, SAVES = 11, SAVE_BUDGET_MS = 150, PATIENCE_MS = 60000, PROBE = 30 };

static const char *data(const char *name) { return scratch(pp_format(TRIAL "/data/%s", name)); }

static void write_aseprite(const char *name, int side, int frames, pp_color corner)
{
    aseprite file = aseprite_sample(side, frames, corner);
    write_file(data(name), file.bytes.bytes, file.bytes.length);
    buffer_free(&file.bytes);
}

/* ---- Each importer ---- */

static double childrens_cpu_seconds(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

/* A game that loads the file by its path, so that nothing is kept from round to round. */
static double load_once(void *path)
{
    const double before = childrens_cpu_seconds();
    const outcome run = RUN(PROGRAM, "run", scratch(TRIAL "/trial.so"), "--headless", "--ticks=1",
                            "--in-process", "--", path);
    assert_string_equal(run.err, "");
    return childrens_cpu_seconds() - before;
}

static void compare_sizes(const char *what, const char *least, const char *usual, const char *large)
{
    const timing_side sides[] = {{"nothing", load_once, (void *)data(least)},
                                 {"usual", load_once, (void *)data(usual)},
                                 {"large", load_once, (void *)data(large)}};
    double medians[PP_COUNT(sides)];
    timing_interleave(sides, PP_COUNT(sides), ROUNDS, medians);
    const double small = medians[1] - medians[0], big = medians[2] - medians[0];
    printf("%-42s %6.1f ms, ten times that %6.1f ms (%.1fx)\n", what, small * 1000, big * 1000,
           big / small);
}

/* The simplest QOI, in which every pixel is written out. */
static void write_qoi(const char *name, const char *from, uint32_t side)
{
    assert_status(RUN("convert", data(from), "-depth", "8", pp_format("rgb:%s", scratch("rgb"))),
                  0);
    const char *rgb = read_file(scratch("rgb"), NULL);
    buffer qoi = {0};
    buffer_add(&qoi, "qoif", 4);
    buffer_add(&qoi, (uint32_t[]){htobe32(side), htobe32(side)}, 8);
    buffer_add(&qoi, "\3\0", 2);
    for (size_t i = 0; i < (size_t)side * side; i++)
        buffer_add(&qoi, (char[]){'\xfe', rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]}, 4);
    buffer_add(&qoi, "\0\0\0\0\0\0\0\1", 8);
    write_file(data(name), qoi.bytes, qoi.length);
    buffer_free(&qoi);
}

static void write_atlas(const char *name, int side)
{
    enum { FRAME = 32 };
    buffer json = {0};
    buffer_print(&json, "{\"frames\":{");
    for (int i = 0, columns = side / FRAME; i < columns * columns; i++)
        buffer_print(&json,
                     "%s\"walk_%d.png\":{\"frame\":{\"x\":%d,\"y\":%d,\"w\":30,\"h\":31},"
                     "\"rotated\":%s,\"sourceSize\":{\"w\":32,\"h\":32}}",
                     i ? "," : "", i, i % columns * FRAME, i / columns * FRAME,
                     i % 3 ? "false" : "true");
    buffer_print(&json, "}}");
    write_text(data(name), json.bytes);
    buffer_free(&json);
}

static void write_pictures(const char *stem, int side, int frames)
{
    static const char *const endings[] = {"png", "jpg", "webp", "tga"};
    write_aseprite(pp_format("%s.ase", stem), 256, frames, PP_RGB(255, 0, 0));
    const char *png = data(pp_format("%s.png", stem));
    assert_status(RUN("convert", "-seed", "1", "-size", "256x256", "plasma:", "-resize",
                      pp_format("%d", side), "-depth", "8", png),
                  0);
    for (int i = 1; i < PP_COUNT(endings); i++)
        assert_status(RUN("convert", png, data(pp_format("%s.%s", stem, endings[i]))), 0);
    assert_status(RUN("convert", png, "-resize", "256", "-colors", "64", "-duplicate",
                      pp_format("%d", frames - 1), "-virtual-pixel", "tile", "-interpolate",
                      "nearest", "-filter", "point", "-distort", "SRT",
                      "0,0 1 0 %[fx:t],%[fx:t/99]", data(pp_format("%s.gif", stem))),
                  0);
    char name[32];
    snprintf(name, sizeof name, "%s.qoi", stem);
    write_qoi(name, pp_format("%s.png", stem), (uint32_t)side);
    write_atlas(pp_format("%s.json", stem), side);
}

COMPILING_TEST(each_importer)
{
    static const char *const kinds[][2] = {{"Aseprite, 256 x 256, 50 frames, 3 layers", "ase"},
                                           {"GIF, 256 x 256, 50 frames", "gif"},
                                           {"atlas of 1,024 frames", "json"},
                                           {"PNG of a megapixel", "png"},
                                           {"JPEG of a megapixel", "jpg"},
                                           {"WebP of a megapixel", "webp"},
                                           {"TGA of a megapixel", "tga"},
                                           {"QOI of a megapixel", "qoi"}};
    write_trial("typedef int State;\n"
                "static void tick(State *s) { *s = !pp_get_sprite(pp_argument(0)); }\n");
    build_trial();
    write_aseprite("dot.ase", 8, 1, 0);
    write_pictures("usual", 1024, 50);
    write_pictures("large", 3238, 500);
    puts("CPU time from the file to a sprite that is ready to draw");
    for (int i = 0; i < PP_COUNT(kinds); i++)
        compare_sizes(kinds[i][0], "dot.ase", pp_format("usual.%s", kinds[i][1]),
                      pp_format("large.%s", kinds[i][1]));
}

static void write_maps(const char *stem, int side)
{
    buffer cells = {0}, tiles = {0}, file = {0};
    for (int i = 0; i < side * side; i++) {
        buffer_print(&cells, "%s%d", i ? "," : "", i * 7 % 13 % 5);
        buffer_print(&tiles, "%s{\"px\":[%d,%d],\"src\":[%d,0],\"f\":0,\"t\":1,\"d\":[3,%d]}",
                     i ? "," : "", i % side * 4 + i % 3, i / side * 4, i % 2 * 4, i);
    }
    buffer_print(
        &file,
        "<map width='%d' height='%d' tilewidth='4' tileheight='4'><tileset tilewidth='4' "
        "tileheight='4'>"
        "<image source='dot.ase'/></tileset><layer><data encoding='csv'>%s</data></layer></map>",
        side, side, cells.bytes);
    write_text(data(pp_format("%s.tmx", stem)), file.bytes);
    buffer_free(&file);
    buffer_print(&file,
                 "{\"width\":%d,\"height\":%d,\"tilewidth\":4,\"tileheight\":4,\"tilesets\":[{"
                 "\"tilewidth\":4,"
                 "\"tileheight\":4,\"image\":\"dot.ase\"}],\"layers\":[{\"type\":\"tilelayer\","
                 "\"data\":[%s]}]}",
                 side, side, cells.bytes);
    write_text(data(pp_format("%s.tmj", stem)), file.bytes);
    buffer_free(&file);
    buffer_print(
        &file,
        "{\"defs\":{\"tilesets\":[{\"uid\":1,\"relPath\":\"dot.ase\",\"tileGridSize\":4}]},"
        "\"levels\":[{"
        "\"identifier\":\"A\",\"pxWid\":%d,\"pxHei\":%d,\"layerInstances\":[{\"__gridSize\":4,"
        "\"__tilesetDefUid\":1,\"autoLayerTiles\":[%s]}]}]}",
        4 * side, 4 * side, tiles.bytes);
    write_text(data(pp_format("%s.ldtk", stem)), file.bytes);
    buffer_free(&file);
    buffer_free(&cells);
    buffer_free(&tiles);
}

COMPILING_TEST(each_kind_of_map)
{
    write_trial("typedef pp_tilemap State;\n"
                "static void tick(State *s) { *s = pp_get_tilemap(pp_argument(0)); }\n");
    build_trial();
    write_aseprite("dot.ase", 8, 1, 0);
    write_text(data("dot.tilemap"), "size 1 1\n");
    write_maps("usual", 150);
    write_maps("large", 474);
    compare_sizes("TMX of 150 x 150 cells", "dot.tilemap", "usual.tmx", "large.tmx");
    compare_sizes("Tiled's JSON of 150 x 150 cells", "dot.tilemap", "usual.tmj", "large.tmj");
    compare_sizes("LDtk, 22,500 tiles off the grid", "dot.tilemap", "usual.ldtk", "large.ldtk");
}

SCRATCH_TEST(each_kind_of_recording)
{
    static const struct {
        const char *name;
        int format;
    } kinds[] = {{"a.wav", SOUND_WAV},
                 {"a.flac", SOUND_FLAC},
                 {"a.ogg", SOUND_OGG},
                 {"a.opus", SOUND_OPUS},
                 {"a.mp3", SOUND_MP3}};
    puts("CPU time for stereo at 48 kHz, 30 seconds and then 300: until it plays, and to pack it "
         "for a page");
    for (int i = 0; i < 2 * PP_COUNT(kinds); i++) {
        const char *name = kinds[i / 2].name;
        const buffer *file = tone_file_bytes(
            (tone_file){kinds[i / 2].format, 48000, 2, .parts = {{440, i % 2 ? 300 : 30}}});
        pp_error error;
        buffer packed = {0};
        const double began = timing_cpu_seconds();
        clip *sound = clip_load(name, file->bytes, file->length, NULL, &error);
        const double loaded = timing_cpu_seconds();
        assert_true(sound && recording_pack(name, file, IMPORT_FOR_WEB, &packed, &error));
        printf("%-8s%6.1f ms, %6.0f ms%s", i % 2 ? ";" : name + 2, (loaded - began) * 1000,
               (timing_cpu_seconds() - loaded) * 1000, i % 2 ? "\n" : "");
        clip_free(sound);
        buffer_free(&packed);
    }
}

/* ---- From a save to the screen ---- */

static void await_corner(Display *display, pp_color corner)
{
    for (int waited = 0; waited < PATIENCE_MS; waited += 2) {
        XImage *image =
            XGetImage(display, DefaultRootWindow(display), PROBE, PROBE, 1, 1, AllPlanes, ZPixmap);
        const unsigned long color = XGetPixel(image, 0, 0) & 0xf0f0f0;
        XDestroyImage(image);
        if (color == (corner & 0xf0f0f0))
            return;
        usleep(2000);
    }
    fail_msg("the frame never changed");
}

/* The game draws 0.ase on top of so many others of that size, which do not change. */
static void time_saves(int others)
{
    static const pp_color corners[] = {0xffff0000, 0xff0000ff};
    aseprite versions[2];
    for (int i = 0; i < 2; i++)
        versions[i] = aseprite_sample(256, 50, corners[i]);
    for (int i = 0; i <= others; i++)
        write_file(data(pp_format("%d.ase", i)), versions[0].bytes.bytes, versions[0].bytes.length);
    write_text(
        scratch(TRIAL "/game.c"),
        pp_format("#include <protoplay.h>\ntypedef int State;\n"
                  "static void render(const State *s, pp_canvas *canvas) {\n"
                  "    for (int i = %d; s && i >= 0; i--)\n"
                  "        pp_draw_sprite(canvas, pp_get_sprite(pp_format(\"%%d.ase\", i)),\n"
                  "                       NULL, pp_ticks(), 0, 0, NULL);\n"
                  "}\nPP_PLUGIN(State, .id = \"trial\", .render = render);\n",
                  others));
    display_start();
    START(PROGRAM, "dev", scratch(TRIAL));
    display_adopt_window();
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    await_corner(display, corners[0]);
    double times[SAVES], load = 0;
    for (int i = 0; i < SAVES; i++) {
        usleep(400000 + 2700 * (useconds_t)i);
        const buffer *next = &versions[(i + 1) % 2].bytes;
        write_file_in_place(data("0.ase"), next->bytes, next->length);
        const double began = timing_wall_seconds();
        await_corner(display, corners[(i + 1) % 2]);
        times[i] = (timing_wall_seconds() - began) * 1000;
    }
    XCloseDisplay(display);
    const double median = timing_median(times, SAVES);
    getloadavg(&load, 1);
    printf(
        "saved Aseprite file to changed frame, beside %d like it: least %.0f ms, median %.0f ms, "
        "of a budget of %d; load average %.1f\n",
        others, times[0], median, SAVE_BUDGET_MS, load);
    buffer_free(&versions[0].bytes);
    buffer_free(&versions[1].bytes);
}

COMPILING_TEST(save_to_frame) { time_saves(0); }
COMPILING_TEST(save_to_frame_among_others) { time_saves(9); }

/* ---- Starting ---- */

static double start_once(void *folder)
{
    const double began = timing_wall_seconds();
    assert_status(RUN(PROGRAM, "dev", folder, "--headless", "--ticks=1", "--report"), 0);
    return timing_wall_seconds() - began;
}

static double build_once(void *folder)
{
    const double began = timing_wall_seconds();
    assert_status(RUN(PROGRAM, "build", folder), 0);
    return timing_wall_seconds() - began;
}

static void *write_project(const char *name, int assets)
{
    assert_status(RUN(PROGRAM, "new", scratch(name)), 0);
    aseprite file = aseprite_sample(64, 8, PP_RGB(255, 0, 0));
    for (int i = 0; i < assets; i++)
        write_file(scratch(pp_format("%s/data/%d/%d.ase", name, i / 50, i)), file.bytes.bytes,
                   file.bytes.length);
    buffer_free(&file.bytes);
    return (void *)scratch(name);
}

COMPILING_TEST(starting)
{
    void *small = write_project("small", 0), *large = write_project("large", 990);
    const timing_side sides[] = {{"dev", start_once, small},
                                 {"dev", start_once, large},
                                 {"build", build_once, small},
                                 {"build", build_once, large}};
    double medians[PP_COUNT(sides)];
    timing_interleave(sides, PP_COUNT(sides), 2 * ROUNDS + 1, medians);
    for (int i = 0; i < PP_COUNT(sides); i += 2)
        printf("%s, with nothing changed: 10 assets %.0f ms, 1,000 assets %.0f ms (%.2fx)\n",
               sides[i].name, medians[i] * 1000, medians[i + 1] * 1000,
               medians[i + 1] / medians[i]);
}
