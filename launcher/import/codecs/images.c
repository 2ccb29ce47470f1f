/* Reading the still images that every desktop program takes as they were saved. */
#include "base/files.h"
#include "base/raw_image.h"
#include "codecs.h"
#include "image_header.h"
#include "platform.h"

#include <protoplay/format.h>

#include <SDL_image.h>
#include <png.h>
#include <string.h>

enum { PALETTE_SIZE = 256 };

static uint8_t *row_of(const SDL_Surface *surface, int y)
{
    return (uint8_t *)surface->pixels + (size_t)y * (size_t)surface->pitch;
}

/* SDL widens every indexed image to eight bits. One that uses the first 16 indices goes back to
 * four. */
static bool take_indexed(SDL_Surface *surface, pp_pixels *pixels, buffer *storage)
{
    int highest = 0;
    for (int y = 0; y < surface->h; y++)
        for (int x = 0; x < surface->w; x++)
            highest = pp_max(highest, row_of(surface, y)[x]);
    const bool packed = highest < 16;
    pixels->format = packed ? PP_INDEX4 : PP_INDEX8;
    pixels->pitch = packed ? (surface->w + 1) / 2 : surface->w;
    uint32_t palette[PALETTE_SIZE] = {0};
    const size_t size = (size_t)pixels->pitch * (size_t)surface->h;
    if (!buffer_reserve(storage, sizeof palette + size))
        return false;

    const SDL_Palette *colors = surface->format->palette;
    Uint32 key = PALETTE_SIZE;
    if (SDL_HasColorKey(surface))
        SDL_GetColorKey(surface, &key);
    pixels->palette_size = pp_min(colors->ncolors, highest + 1);
    for (int i = 0; i < pixels->palette_size; i++) {
        const SDL_Color color = colors->colors[i];
        palette[i] = PPI_PACK_COLOR(color.r, color.g, color.b, (Uint32)i == key ? 0u : color.a);
    }
    pixels->palette = memcpy(storage->bytes, palette, sizeof palette);
    uint8_t *to = pixels->data = memset(storage->bytes + sizeof palette, 0, size);
    for (int y = 0; y < surface->h; y++, to += pixels->pitch)
        for (int x = 0; x < surface->w; x++)
            to[x >> packed] |= (uint8_t)(row_of(surface, y)[x] << (packed && x % 2 == 0 ? 4 : 0));
    return true;
}

/* Exif's orientations from 5 on swap the sides. */
static bool take_true_color(SDL_Surface *surface, int orientation, pp_pixels *pixels,
                            buffer *storage)
{
    const bool swaps = orientation >= 5 && orientation <= 8;
    const bool flips_x =
        orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool flips_y =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    pixels->width = swaps ? surface->h : surface->w;
    pixels->height = swaps ? surface->w : surface->h;
    pixels->format = PP_ARGB;
    pixels->pitch = pixels->width * 4;
    SDL_Surface *wide = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    const bool taken =
        wide && buffer_reserve(storage, (size_t)pixels->pitch * (size_t)pixels->height);
    pp_color *colors = pixels->data = storage->bytes;
    for (int y = 0; taken && y < surface->h; y++) {
        const pp_color *from = (const void *)row_of(wide, flips_y ? surface->h - 1 - y : y);
        pp_color *to = colors + (swaps ? y : y * surface->w);
        const ptrdiff_t step = swaps ? surface->h : 1;
        if (!swaps && !flips_x)
            memcpy(to, from, (size_t)pixels->pitch);
        for (int x = 0; (swaps || flips_x) && x < surface->w; x++)
            to[x * step] = from[flips_x ? surface->w - 1 - x : x];
    }
    SDL_FreeSurface(wide);
    return taken;
}

/* SDL2_image would let libpng print its complaints, keep the cause from us, and unpack every text
 * and colour profile in the file, however large. So libpng is called directly. */
typedef struct {
    const uint8_t *next, *end;
    SDL_Surface *surface;
} png_source;

static void give_bytes(png_structp png, png_bytep to, size_t count)
{
    png_source *source = png_get_io_ptr(png);
    if (count > (size_t)(source->end - source->next))
        png_error(png, "the file ends too soon");
    memcpy(to, source->next, count);
    source->next += count;
}

static void give_up(png_structp png, const char *why)
{
    SDL_SetError("%s", why);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning) { (void)png, (void)warning; }

static void copy_palette(png_structp png, png_infop info, SDL_Palette *palette)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        png_get_PLTE(png, info, &colors, &palette->ncolors);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < palette->ncolors; i++) {
        const png_color color = colors ? colors[i] : (png_color){(Uint8)i, (Uint8)i, (Uint8)i};
        palette->colors[i] =
            (SDL_Color){color.red, color.green, color.blue, i < alpha_count ? alphas[i] : 255};
    }
}

/* Plain grey becomes indices too, to a palette of greys. */
static void read_png(png_structp png, png_infop info, png_source *source)
{
    png_set_read_fn(png, source, give_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const int type = png_get_color_type(png, info);
    const bool is_indexed =
        type == PNG_COLOR_TYPE_PALETTE ||
        (type == PNG_COLOR_TYPE_GRAY && !png_get_valid(png, info, PNG_INFO_tRNS));
    png_set_strip_16(png);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_packing(png);
    else
        png_set_expand(png);
    if (!is_indexed) {
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    SDL_Surface *surface = source->surface = SDL_CreateRGBSurfaceWithFormat(
        0, (int)png_get_image_width(png, info), (int)png_get_image_height(png, info), 0,
        is_indexed ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_RGBA32);
    if (!surface)
        png_longjmp(png, 1);
    if (is_indexed)
        copy_palette(png, info, surface->format->palette);
    for (int i = 0; i < passes * surface->h; i++)
        png_read_row(png, row_of(surface, i % surface->h), NULL);
}

static bool try_png(png_structp png, png_infop info, png_source *source)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_png(png, info, source);
    return true;
}

/* Like SDL's loaders, it leaves the cause of a failure to SDL_GetError. */
static SDL_Surface *load_png(const uint8_t *bytes, size_t length)
{
    png_source source = {bytes, bytes + length, NULL};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        SDL_OutOfMemory();
    const bool is_whole = info && try_png(png, info, &source);
    png_destroy_read_struct(&png, &info, NULL);
    if (!is_whole)
        SDL_FreeSurface(source.surface);
    return is_whole ? source.surface : NULL;
}

static size_t read_or_note_end(SDL_RWops *stream, void *to, size_t size, size_t count)
{
    const size_t got = SDL_RWread(stream->hidden.unknown.data1, to, size, count);
    if (got < count)
        stream->hidden.unknown.data2 = stream;
    return got;
}

static Sint64 seek(SDL_RWops *stream, Sint64 offset, int whence)
{
    return SDL_RWseek(stream->hidden.unknown.data1, offset, whence);
}

/* SDL2_image does not notice that a TGA was cut short, so its reads are watched. */
static SDL_Surface *load_tga(SDL_RWops *file)
{
    SDL_RWops watched = {.read = read_or_note_end, .seek = seek, .hidden.unknown.data1 = file};
    SDL_Surface *surface = IMG_LoadTGA_RW(&watched);
    if (!watched.hidden.unknown.data2)
        return surface;
    SDL_FreeSurface(surface);
    SDL_SetError("the file ends too soon");
    return NULL;
}

static SDL_Surface *load(const void *bytes, size_t length, const char *type)
{
    if (strcmp(type, "PNG") == 0)
        return load_png(bytes, length);
    SDL_RWops *file = SDL_RWFromConstMem(bytes, (int)length);
    if (!file)
        return NULL;
    SDL_Surface *surface =
        strcmp(type, "TGA") == 0 ? load_tga(file) : IMG_LoadTyped_RW(file, 0, type);
    SDL_RWclose(file);
    return surface;
}

bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error)
{
    const pp_bytes file = {bytes, (uint32_t)length};
    if (file_has_mark(&file, 0, RAW_IMAGE_MARK))
        return raw_image_read(bytes, length, pixels, storage, error);
    image_header header;
    if (!image_header_read(&file, &header, error) ||
        !codecs_check_size(header.width, header.height, error))
        return false;
    SDL_Surface *surface = load(bytes, length, header.type);
    if (!surface)
        return image_fail_for_damage(error, SDL_GetError());
    *pixels = (pp_pixels){.size = pixels->size, .width = surface->w, .height = surface->h};
    const bool is_indexed = surface->format->palette && surface->format->BitsPerPixel == 8;
    const bool taken = is_indexed ? take_indexed(surface, pixels, storage)
                                  : take_true_color(surface, header.orientation, pixels, storage);
    SDL_FreeSurface(surface);
    return taken || pp_fail(error, "there is not enough memory for the image");
}
