/* The work that `make gp2x-drawing` counts. Every picture has 16 colours at most, so that the same
 * one can be kept in 4 bits, in 8, and in RGB565. */
#include "program.h"

#include "../../../sdk/src/draw/font_face.h"
#include "../../../sdk/src/draw/prepared.h"

#include <protoplay.h>

enum { WIDTH = 320, HEIGHT = 240 };

static _Alignas(4) uint16_t screen[HEIGHT][WIDTH], other_screen[HEIGHT][WIDTH];
static uint32_t data[HEIGHT * WIDTH];
static pp_canvas canvas;
static const char text[] = "Pack my box with five dozen liquor jugs.";

#define COUNT(name, variant, work)                                                                 \
    (bare_print(pp_format("%s\t%s\n", name, variant)), program_end_frame(), (work),                \
     program_end_frame())

/* Colour 0 is transparent. Neighbours differ, as in dithered art. */
typedef bool shape(int x, int y, int width);

static bool solid(int x, int y, int width) { return (void)x, (void)y, (void)width, true; }

static bool round_shape(int x, int y, int width)
{
    const int across = 2 * x + 1 - width, down = 2 * y + 1 - width;
    return across * across + down * down <= width * width;
}

/* Four peaks, which cover half of the picture. */
static bool hills(int x, int y, int width)
{
    return y >= pp_abs(x % (width / 4) - width / 8) * 3 + 60;
}

static pp_pixels paint(pp_pixel_format format, int width, int height, shape *covers)
{
    static pp_color palette[16];
    for (int i = 1; i < 16; i++)
        palette[i] = PP_RGB(i * 16, 255 - i * 12, i * 80);
    for (int y = 0; y < height; y++) {
        uint8_t *row = (uint8_t *)&data[y * width];
        for (int x = 0; x < width; x++) {
            const int index = covers(x, y, width) ? 1 + ((x + y * 3) & 7) + (y >> 2 & 7) : 0;
            if (format == PP_ARGB)
                data[y * width + x] = palette[index];
            else if (format == PP_INDEX8)
                row[x] = (uint8_t)index;
            else
                row[x / 2] = (uint8_t)(x & 1 ? row[x / 2] | index : index << 4);
        }
    }
    return (pp_pixels){sizeof(pp_pixels), format, width, height, width * 4, 16, data, palette};
}

static const struct {
    const char *name;
    pp_pixel_format format;
} depths[] = {{"4-bit", PP_INDEX4}, {"8-bit", PP_INDEX8}, {"16-bit", PP_ARGB}};

static void compare_depths(void)
{
    static const struct {
        const char *name;
        int width, height, x;
        shape *covers;
        pp_draw_options options;
    } cases[] = {
        {"background at an even x", WIDTH, HEIGHT, 0, solid, {.fade = 0}},
        {"background at an odd x", WIDTH, HEIGHT, 1, solid, {.fade = 0}},
        {"keyed layer, half covered", WIDTH, HEIGHT, 0, hills, {.fade = 0}},
        {"opaque 16x16 tile at an even x", 16, 16, 0, solid, {.fade = 0}},
        {"opaque 16x16 tile at an odd x", 16, 16, 1, solid, {.fade = 0}},
        {"round 16x16 sprite", 16, 16, 0, round_shape, {.fade = 0}},
        {"round 32x32 sprite", 32, 32, 0, round_shape, {.fade = 0}},
        {"round 32x32 sprite, flipped", 32, 32, 32, round_shape, {.flip_x = true}},
        {"round 32x32 sprite, flashed", 32, 32, 0, round_shape, {.flash = 0x80ffffff}},
    };
    pp_image *images[PP_COUNT(depths)] = {0};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const bool is_new = i == 0 || cases[i].covers != cases[i - 1].covers ||
                            cases[i].width != cases[i - 1].width;
        for (int j = 0; j < PP_COUNT(depths); j++) {
            if (is_new) {
                const pp_pixels pixels =
                    paint(depths[j].format, cases[i].width, cases[i].height, cases[i].covers);
                pp_image_free(images[j]);
                images[j] = pixels.format == PP_ARGB ? pp_image_create(&pixels, NULL, NULL)
                                                     : ppi_image_create_lean(&pixels, NULL);
            }
            COUNT(cases[i].name, depths[j].name,
                  pp_draw_image_with(&canvas, images[j], cases[i].x, 0, &cases[i].options));
        }
    }
}

static void load_screens(void)
{
    for (int is_keyed = 0; is_keyed < 2; is_keyed++) {
        for (int j = 0; j < PP_COUNT(depths); j++) {
            const pp_pixels pixels =
                paint(depths[j].format, WIDTH, HEIGHT, is_keyed ? hills : solid);
            COUNT(is_keyed ? "loading the keyed layer" : "loading the background",
                  pixels.format == PP_ARGB ? "32-bit" : depths[j].name,
                  pp_image_free(pp_image_create(&pixels, NULL, NULL)));
        }
    }
}

static void draw_looks(void)
{
    const struct {
        const char *name;
        pp_draw_options options;
    } looks[] = {{"flipped", {.flip_x = true}},
                 {"flashed", {.flash = 0x80ffffff}},
                 {"additive", {.blend = PP_BLEND_ADD, .tint = PP_RGB(255, 128, 0)}},
                 {"faded", {.fade = 128}},
                 {"scaled", {.scale = PP_SCALE(PP_ONE + PP_ONE / 4, PP_ONE)}},
                 {"turned", {.angle = PP_ONE / 8}}};
    const pp_pixels pixels = paint(PP_INDEX4, 16, 16, round_shape);
    pp_image *image = pp_image_create(&pixels, NULL, NULL);
    for (int i = 0; i < PP_COUNT(looks); i++)
        COUNT("round 16x16 sprite, changed", looks[i].name,
              pp_draw_image_with(&canvas, image, 40, 40, &looks[i].options));
}

static void draw_shapes_and_text(void)
{
    const pp_canvas other = pp_canvas_over(other_screen, PP_RGB565, WIDTH, HEIGHT);
    COUNT("whole screen", "clear", pp_clear(&canvas, PP_INK));
    COUNT("whole screen", "translucent", pp_fill_rect(&canvas, 0, 0, WIDTH, HEIGHT, 0x80000000));
    COUNT("pp_draw_canvas of a screen", "even x", pp_draw_canvas(&canvas, &other, 0, 0, NULL));
    COUNT("pp_draw_canvas of a screen", "odd x", pp_draw_canvas(&canvas, &other, 1, 0, NULL));
    COUNT("shapes", "pixel", pp_draw_pixel(&canvas, 9, 9, PP_WHITE));
    COUNT("shapes", "2x2", pp_fill_rect(&canvas, 8, 8, 2, 2, PP_WHITE));
    COUNT("shapes", "20x20", pp_fill_rect(&canvas, 8, 8, 20, 20, PP_WHITE));
    COUNT("shapes", "radius 4", pp_fill_circle(&canvas, 9, 9, 4, PP_WHITE));

    pp_text_style style = {.color = PP_WHITE};
    pp_draw_text_with(&canvas, text, 4, 4, &style); /* the font is prepared on its first use */
    COUNT("40 characters", "plain", pp_draw_text_with(&canvas, text, 4, 4, &style));
    style.shadow = PP_INK;
    COUNT("40 characters", "shadow", pp_draw_text_with(&canvas, text, 4, 4, &style));
    style.outline = PP_WINE;
    COUNT("40 characters", "and outline", pp_draw_text_with(&canvas, text, 4, 4, &style));
}

/* A BMFont of 8 x 12, of which a third is solid and a third soft, as a smooth font of 16 is. */
static void draw_text_in_a_font(void)
{
    enum { CHARACTERS = 95, PIXELS = 8 * 12 };
    static struct {
        ppi_font_head head;
        ppi_font_character characters[CHARACTERS];
        uint32_t no_rows;
        ppi_font_picture box;
        uint8_t pixels[PIXELS];
    } file = {{PPI_FONT_MAGIC, PPI_FONT_MASKS, 16, 12, 16, .character_count = CHARACTERS,
               .shapes_length = sizeof(ppi_font_picture) + PIXELS},
              .box = {0, 12, 8, 12}};
    for (uint32_t i = 0; i < CHARACTERS; i++)
        file.characters[i] = (ppi_font_character){' ' + i, i ? 0 : UINT32_MAX, 8, 0, 0};
    for (int i = 0; i < PIXELS; i++)
        file.pixels[i] = (uint8_t)(i % 3 * 255 / 2);
    ppi_face *face = ppi_face_read(&file, sizeof file, NULL);
    pp_text_style style = {.font = ppi_face_at_size(face, 0)};
    pp_draw_text_with(&canvas, text, 0, 4, &style);
    COUNT("40 characters in a font of 16", "plain", pp_draw_text_with(&canvas, text, 0, 4, &style));
    style.shadow = style.outline = PP_INK;
    COUNT("40 characters in a font of 16", "shadow and outline",
          pp_draw_text_with(&canvas, text, 0, 4, &style));
    ppi_face_free(face);
}

void program_do_costs(void)
{
    canvas = pp_canvas_over(screen, PP_RGB565, WIDTH, HEIGHT);
    COUNT("nothing", "", (void)0);
    compare_depths();
    load_screens();
    draw_looks();
    draw_shapes_and_text();
    draw_text_in_a_font();
}
