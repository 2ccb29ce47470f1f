/* Text in a TTF beside FreeType and SDL2, and the importers of fonts at two sizes. The fonts are
 * Debian's fonts-dejavu-core and fonts-unifont. */
#include "import/import.h"
#include "platform.h"
#include "sdk/src/draw/font_face.h"
#include "support/font_maker.h"
#include "timing.h"

#include <SDL.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <protoplay.h>

#include <stdio.h>

#define USUAL_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define LARGE_FONT "/usr/share/fonts/opentype/unifont/unifont.otf"

enum { WIDTH = 640, HEIGHT = 480, LINES = 200, ROUNDS = 21, ASCII = 128 };

static const char text[] = "Pack my box with five dozen liquor jugs.";

static buffer file, form, page;
static ppi_face *face;
static FT_Face their_face;
static SDL_Surface *screen, *their_glyphs[ASCII];
static int size, their_advances[ASCII];

static bool fetch(void *user, const char *name, pp_bytes *bytes, pp_error *error)
{
    (void)user, (void)name, (void)error;
    *bytes = (pp_bytes){page.bytes, (uint32_t)page.length};
    return true;
}

static double import_file(void *name)
{
    const import_source source = {name, {file.bytes, (uint32_t)file.length}, .fetch = fetch};
    pp_error error;
    buffer_free(&form);
    const double start = timing_cpu_seconds();
    if (!importer_for(name)->import(&source, &form, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    return timing_cpu_seconds() - start;
}

static void time_import(const char *work, const char *name)
{
    double median;
    timing_interleave(&(timing_side){"", import_file, (void *)name}, 1, 3, &median);
    printf("%s: %.1f ms; %zu KB become %zu KB\n", work, 1000 * median, file.length >> 10,
           form.length >> 10);
}

static bool time_truetype(const char *path)
{
    if (platform_read_file(path, &file, NULL) != FILE_READ) {
        timing_print_skipped("importing", path);
        return false;
    }
    time_import(pp_format("importing %s", strrchr(path, '/') + 1), path);
    return true;
}

static void time_bmfont(int count)
{
    enum { SIDE = 32, ACROSS = 32 };
    const int height = (count / ACROSS + 1) * SIDE;
    uint32_t *colors = must_alloc(sizeof *colors * SIDE * ACROSS * height);
    for (int i = 0; i < SIDE * ACROSS * height; i++)
        colors[i] = PP_RGBA(255, 255, 255, i % 7 * 42);
    buffer_free(&page);
    buffer_free(&file);
    page = make_png(colors, SIDE * ACROSS, height);
    free(colors);
    buffer_print(&file, "common lineHeight=32\npage file=a.png\n");
    for (int i = 0; i < count; i++)
        buffer_print(&file, "char id=%d x=%d y=%d width=32 height=32 xadvance=32\n", i,
                     i % ACROSS * SIDE, i / ACROSS * SIDE);
    for (int i = 0; i < 10 * count; i++)
        buffer_print(&file, "kerning first=%d second=%d amount=-1\n", i % count, i * 7 % 97);
    time_import(pp_format("importing a BMFont of %d characters", count), "a.fnt");
}

static double our_first_use(void *unused)
{
    (void)unused;
    ppi_face_free(face);
    face = ppi_face_read(form.bytes, form.length, NULL);
    const double start = timing_cpu_seconds();
    for (uint32_t character = '!'; character <= '~'; character++)
        ppi_font_glyph(ppi_face_at_size(face, size), character, false, true);
    return timing_cpu_seconds() - start;
}

static double their_first_use(void *unused)
{
    (void)unused;
    const double start = timing_cpu_seconds();
    FT_Set_Pixel_Sizes(their_face, 0, (FT_UInt)size);
    for (FT_ULong character = '!'; character <= '~'; character++)
        FT_Load_Char(their_face, character, FT_LOAD_NO_HINTING | FT_LOAD_RENDER);
    return timing_cpu_seconds() - start;
}

static void prepare_their_glyphs(void)
{
    for (int character = ' '; character <= '~'; character++) {
        FT_Load_Char(their_face, (FT_ULong)character, FT_LOAD_NO_HINTING | FT_LOAD_RENDER);
        const FT_Bitmap *bitmap = &their_face->glyph->bitmap;
        SDL_FreeSurface(their_glyphs[character]);
        SDL_Surface *glyph = their_glyphs[character] = SDL_CreateRGBSurfaceWithFormat(
            0, (int)bitmap->width, (int)bitmap->rows, 32, SDL_PIXELFORMAT_ARGB8888);
        for (int i = 0; i < glyph->w * glyph->h; i++)
            ((uint32_t *)glyph->pixels)[i] = PP_RGBA(255, 255, 255, bitmap->buffer[i]);
        their_advances[character] = (int)(their_face->glyph->advance.x + 32) >> 6;
    }
}

static double our_lines(void *unused)
{
    (void)unused;
    pp_canvas canvas = pp_canvas_over(screen->pixels, PP_RGB565, WIDTH, HEIGHT);
    const pp_text_style style = {.font = ppi_face_at_size(face, size)};
    const double start = timing_cpu_seconds();
    for (int line = 0; line < LINES; line++)
        pp_draw_text_with(&canvas, text, line % 7, 2 * line, &style);
    return timing_cpu_seconds() - start;
}

static double their_lines(void *unused)
{
    (void)unused;
    const double start = timing_cpu_seconds();
    for (int line = 0; line < LINES; line++)
        for (int i = 0, x = line % 7; text[i]; x += their_advances[(int)text[i++]])
            SDL_BlitSurface(their_glyphs[(int)text[i]], NULL, screen,
                            &(SDL_Rect){x, 2 * line, 0, 0});
    return timing_cpu_seconds() - start;
}

int main(void)
{
    time_bmfont(200);
    time_bmfont(2000);
    time_truetype(LARGE_FONT);
    FT_Library library;
    if (!time_truetype(USUAL_FONT))
        return EXIT_SUCCESS;
    if (FT_Init_FreeType(&library) != 0 || FT_New_Face(library, USUAL_FONT, 0, &their_face) != 0)
        return EXIT_FAILURE;
    screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 16, SDL_PIXELFORMAT_RGB565);
    for (size = 12; size <= 48; size *= 2) {
        timing_compare(pp_format("making ASCII's glyphs at %d", size), 0,
                       (timing_side[]){{"Protoplay", our_first_use, NULL},
                                       {"FreeType", their_first_use, NULL}},
                       2, ROUNDS);
        prepare_their_glyphs();
        timing_compare(pp_format("200 lines at %d", size), 2,
                       (timing_side[]){{"Protoplay", our_lines, NULL}, {"SDL2", their_lines, NULL}},
                       2, ROUNDS);
    }
    return EXIT_SUCCESS;
}
