/* convert-assets [--web|--maps] FROM TO [PREVIEW.png]: copies a folder of assets with its images,
 * recordings and Tiled maps in the forms that the GP2X and the web page read, under their own
 * names; with --maps, only the maps are converted. PREVIEW.png joins them as preview.png. For each
 * file it prints, between tabs, its size, the heap that loading it takes, and its path. */
#include "../../../sdk/src/core/litter.h"
#include "../../../sdk/src/draw/avx2.h"
#include "base/files.h"
#include "base/viewport.h"
#include "import/tiled/tiled.h"
#include "platform/sdl/samples.h"
#include "platform/static/raw_image.h"
#include "screens/theme.h"

#include <protoplay/format.h>
#include <protoplay/image.h>

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 22050, MAX_DEPTH = 16 };

typedef struct {
    const char *from, *to;
    int depth;
} folders;

static const char *data_folder;
static bool only_maps;

static _Noreturn void fail(const char *path, const char *why)
{
    fprintf(stderr, "convert-assets: %s%s%s\n", path, *path ? ": " : "", why);
    exit(1);
}

static void add_raw_image(buffer *out, const pp_pixels *pixels)
{
    const raw_image head = {RAW_IMAGE_MAGIC, pixels->format, pixels->width,
                            pixels->height,  pixels->pitch,  pixels->palette_size};
    buffer_add(out, &head, sizeof head);
    buffer_add(out, pixels->palette, (size_t)pixels->palette_size * sizeof *pixels->palette);
    buffer_add(out, pixels->data, (size_t)pixels->pitch * (size_t)pixels->height);
}

/* Returns false, having added nothing, unless it is full colour with at most 256 in use. */
static bool add_packed_image(buffer *out, const pp_pixels *pixels)
{
    uint32_t palette[256];
    pp_pixels packed = {.format = RAW_IMAGE_PACKED_ARGB,
                        .width = pixels->width,
                        .height = pixels->height,
                        .pitch = pixels->width,
                        .palette = palette};
    uint8_t *index = packed.data = must_alloc((size_t)pixels->width * (size_t)pixels->height);
    bool fits = pixels->format == PP_ARGB;
    for (int y = 0; fits && y < pixels->height; y++) {
        const pp_color *row =
            (const void *)((const char *)pixels->data + (ptrdiff_t)y * pixels->pitch);
        for (int x = 0; fits && x < pixels->width; x++) {
            int found = 0;
            while (found < packed.palette_size && palette[found] != row[x])
                found++;
            fits = found < PP_COUNT(palette);
            if (fits && found == packed.palette_size)
                palette[packed.palette_size++] = row[x];
            *index++ = (uint8_t)found;
        }
    }
    if (fits)
        add_raw_image(out, &packed);
    free(packed.data);
    return fits;
}

/* The size at which the menu shows a still, which it then only has to copy. */
static pp_rect still_room = {0, 0, 160, 120};

static void add_as_still(buffer *out, const char *path, const pp_image *image)
{
    const pp_vec size = pp_image_size(image);
    const pp_rect fitted = viewport_fit(size, still_room);
    pp_canvas canvas = pp_canvas_create(PP_RGB565, size.x, size.y);
    pp_canvas still = pp_canvas_create(PP_RGB565, fitted.width, fitted.height);
    if (!canvas.pixels || !still.pixels)
        fail(path, "out of memory");
    pp_draw_image(&canvas, image, 0, 0);
    theme_stretch(&still, &canvas, (pp_rect){0, 0, still.width, still.height});
    const pp_pixels narrow = pp_canvas_pixels(&still);
    add_raw_image(out, &narrow);
    pp_canvas_free(&still);
    pp_canvas_free(&canvas);
}

/* Uses the desktop's own decoder, so that both machines draw the same pixels. Returns the heap that
 * the plugin needs to draw the image. */
static size_t convert_image(buffer *out, const char *path, const buffer *in, bool is_preview)
{
    pp_pixels pixels = {.size = sizeof pixels};
    buffer storage = {0};
    pp_error error;
    pp_image *image = platform_decode_image(in->bytes, in->length, &pixels, &storage, &error)
                          ? pp_image_create(&pixels, NULL, &error)
                          : NULL;
    if (!image)
        fail(path, error.message);
    if (is_preview)
        add_as_still(out, path, image);
    else if (!add_packed_image(out, &pixels))
        add_raw_image(out, &pixels);
    const size_t heap = is_preview ? 0 : malloc_usable_size(image);
    pp_image_free(image);
    buffer_free(&storage);
    return heap;
}

static void convert_sound(buffer *out, const char *path, const buffer *in)
{
    buffer samples = {0};
    pp_error error;
    if (!samples_decode(in->bytes, in->length, RATE, &samples, &error))
        fail(path, error.message);
    size_t length;
    uint8_t *packed =
        clip_pack((void *)samples.bytes, samples.length / sizeof(int16_t), RATE, &length);
    if (!packed)
        fail(path, "out of memory");
    buffer_add(out, packed, length);
    free(packed);
    buffer_free(&samples);
}

static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* Returns the heap that the loaded map holds: its cells, its tilesets and its tiles' pictures. */
static size_t convert_map(buffer *out, const char *path)
{
    const char *name = path + strlen(data_folder);
    pp_error error;
    ppi_map *map = map_build(data_folder, name + strspn(name, "/"), out, &error);
    if (!map)
        fail(data_folder, error.message);
    const size_t with_map = heap_in_use();
    ppi_map_free(map);
    return with_map - heap_in_use();
}

static void convert_file(const char *from, const char *to, bool is_preview)
{
    buffer in = {0}, out = {0};
    pp_error error;
    if (platform_read_file(from, &in, &error) != FILE_READ)
        fail("", error.message);
    size_t heap = 0;
    if (map_is_named(from))
        heap = convert_map(&out, from);
    else if (!only_maps && (path_ends_with(from, ".png") || path_ends_with(from, ".bmp")))
        heap = convert_image(&out, from, &in, is_preview);
    else if (!only_maps && (path_ends_with(from, ".wav") || path_ends_with(from, ".ogg")))
        convert_sound(&out, from, &in);
    else
        buffer_append(&out, &in);
    FILE *file = fopen(to, "wb");
    if (!file || fwrite(out.bytes, 1, out.length, file) != out.length || fclose(file) != 0)
        fail(to, "it cannot be written");
    printf("%zu\t%zu\t%s\n", out.length, heap, from);
    buffer_free(&in);
    buffer_free(&out);
}

static void convert_folder(folders *both);

static void convert_entry(void *user, const char *name)
{
    const folders *both = user;
    char from[PATH_SIZE], to[PATH_SIZE];
    if (ppi_is_litter(name))
        return;
    if (!path_join(from, both->from, name) || !path_join(to, both->to, name))
        fail(name, "the path is too long");
    if (!path_ends_with(name, "/")) {
        convert_file(from, to, both->depth == 0 && strcmp(name, "preview.png") == 0);
        return;
    }
    from[strlen(from) - 1] = to[strlen(to) - 1] = '\0';
    convert_folder(&(folders){from, to, both->depth + 1});
}

static void convert_folder(folders *both)
{
    pp_error error;
    if (both->depth > MAX_DEPTH)
        fail(both->from, "folders are nested too deeply; is there a link that loops?");
    if (!platform_make_folder(both->to, &error) ||
        (platform_file_exists(both->from) &&
         !platform_list_folder(both->from, convert_entry, both, &error)))
        fail("", error.message);
}

int main(int argc, char **argv)
{
    only_maps = argc > 1 && strcmp(argv[1], "--maps") == 0;
    if (only_maps || (argc > 1 && strcmp(argv[1], "--web") == 0)) {
        still_room = (pp_rect){0, 0, 320, 240};
        argc--, argv++;
    }
    if (argc < 3 || argc > 4 || argv[1][0] == '-') {
        fputs("usage: convert-assets [--web|--maps] FROM TO [PREVIEW.png]\n", stderr);
        return 2;
    }
    ppi_allow_avx2(false); /* for which an image has forms that it does not have on the GP2X */
    data_folder = argv[1];
    convert_folder(&(folders){argv[1], argv[2], 0});
    char preview[PATH_SIZE];
    if (argc == 4 && path_join(preview, argv[2], "preview.png"))
        convert_file(argv[3], preview, true);
    return fflush(stdout) != 0;
}
