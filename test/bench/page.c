/* Drawing in a packed page, in headless Chromium, beside the page that the build in BASELINE packs.
 * The game draws on a canvas of its own, so that a build without `.full_color` can do the same. */
#include "support/browser.h"
#include "support/check.h"
#include "support/packing.h"
#include "timing.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 30, ROUNDS = 7 };

static const char game[] = "#include <protoplay.h>\n"
                           "typedef int State;\n"
                           "static uint32_t screen[360][640], colors[32][32];\n"
                           "static void tick(State *s)\n"
                           "{\n"
                           "    static pp_image *image;\n"
                           "    for (int i = 0; !image && i < 32 * 32; i++) {\n"
                           "        const int x = i % 32 - 16, y = i / 32 - 16;\n"
                           "        colors[i / 32][i % 32] = PP_RGBA(i & 255, i / 4, 90, "
                           "pp_clamp(300 - x * x - y * y, 0, 255));\n"
                           "    }\n"
                           "    if (!image)\n"
                           "        image = pp_image_create(&(pp_pixels){sizeof(pp_pixels), "
                           "PP_ARGB, 32, 32, 128, 0, colors}, NULL, NULL);\n"
                           "    const char *work = pp_argument(0);\n"
                           "    pp_canvas canvas = pp_canvas_over(screen, work[1] == '6' ? "
                           "PP_RGB565 : PP_PREMULTIPLIED, 640, 360);\n"
                           "    pp_clear(&canvas, PP_RGB(20, 30, 40));\n"
                           "    pp_draw_options options = {.origin = {16, 16}, .blend = *work == "
                           "'a' ? PP_BLEND_ADD : PP_BLEND_ALPHA};\n"
                           "    for (int i = 0; i < 2000; i++) {\n"
                           "        const int x = pp_random(0, 639), y = pp_random(0, 359);\n"
                           "        options.angle = *work == 't' ? pp_random(1, PP_ONE - 1) : 0;\n"
                           "        pp_draw_image_with(&canvas, image, x, y, &options);\n"
                           "    }\n"
                           "    *s = (int)(pp_get_pixel(&canvas, 320, 180) >> 8);\n"
                           "    pp_watch(\"middle\", *s);\n"
                           "}\n"
                           "PP_PLUGIN(State, .id = \"crowd\", .tick = tick);\n";

static const char *const rows[][2] = {{"s3", "soft, onto 32-bit"},
                                      {"s6", "soft, onto RGB565"},
                                      {"a3", "added, onto 32-bit"},
                                      {"t3", "soft and turned, onto 32-bit"}};

/* The least, less that of a run with no tick. */
static double frame_milliseconds(const char *work)
{
    return strtod(
        browser_evaluate(pp_format(
            "(async () => { const best = [1e9, 1e9]; for (let i = 0; i < %d; i++) {"
            "const began = performance.now(), run = await protoplay(['--headless', '--seed=1',"
            "'--ticks=' + i %% 2 * %d, '--', '%s']); if (run.status) throw run.err;"
            "best[i %% 2] = Math.min(best[i %% 2], performance.now() - began); }"
            "return (best[1] - best[0]) / %d; })()",
            2 * ROUNDS, FRAMES, work, FRAMES)),
        NULL);
}

static void time_page(const char *program, const char *name, double *times)
{
    const char *zip = scratch(pp_format("%s.zip", name));
    write_text(scratch(pp_format("%s/game.c", name)), game);
    assert_status(RUN(program, "pack", scratch(name), "--web", "--out", zip), 0);
    assert_status(RUN("unzip", "-q", zip, "-d", scratch(name)), 0);
    browser_open(scratch(pp_format("%s/index.html", name)));
    for (int i = 0; i < PP_COUNT(rows); i++)
        times[i] = frame_milliseconds(rows[i][0]);
    browser_close();
}

COMPILING_TEST(two_thousand_sprites_of_32_pixels)
{
    double ours[PP_COUNT(rows)], theirs[PP_COUNT(rows)] = {0};
    if (RUN("sh", "-c", "command -v chromium && command -v wasm-ld").status != 0) {
        timing_print_skipped("the page", "Chromium or the web's toolchain");
        return;
    }
    time_page(PROGRAM, "ours", ours);
    if (getenv("BASELINE"))
        time_page(pp_format("%s/build/protoplay", getenv("BASELINE")), "theirs", theirs);
    for (int i = 0; i < PP_COUNT(rows); i++) {
        printf("%-30s %5.2f ms a frame", rows[i][1], ours[i]);
        if (theirs[i] > 0)
            printf(", %.1fx the baseline's speed", theirs[i] / ours[i]);
        putchar('\n');
    }
}
