/* GIFs, with giflib. A frame is a patch on what the one before has left. They are read one at a
 * time, since DGifSlurp would allocate whatever the file claims. */
#include "import/import.h"
#include "reel.h"

#include <protoplay/format.h>

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *next, *end;
    GifFileType *gif;
    reel reel;
    GraphicsControlBlock control; /* of the next frame */
    int64_t painted;
    GifPixelType line[UINT16_MAX];
} animation;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int give_bytes(GifFileType *gif, GifByteType *to, int count)
{
    animation *a = gif->UserData;
    if (count > a->end - a->next)
        count = (int)(a->end - a->next);
    memcpy(to, a->next, (size_t)count);
    a->next += count;
    return count;
}

static bool fail_for_damage(int code, pp_error *error)
{
    const char *why = code == D_GIF_ERR_READ_FAILED ? "it ends too soon" : GifErrorString(code);
    return pp_fail(error, "the GIF is damaged (%s); export it again", why ? why : "no picture");
}

static bool read_extension(animation *a)
{
    int code;
    GifByteType *block;
    if (DGifGetExtension(a->gif, &code, &block) == GIF_ERROR)
        return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, &a->control);
    while (block)
        if (DGifGetExtensionNext(a->gif, &block) == GIF_ERROR)
            return false;
    return true;
}

static pp_color *canvas_at(const animation *a, int x, int y)
{
    return a->reel.canvas + (size_t)y * (size_t)a->reel.size.x + x;
}

/* `shown` is as much of the patch as lies on the canvas. */
static bool paint_patch(animation *a, pp_rect shown)
{
    static const struct {
        int first, step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const GifImageDesc *patch = &a->gif->Image;
    const ColorMapObject *map = patch->ColorMap ? patch->ColorMap : a->gif->SColorMap;
    pp_color colors[256];
    for (int i = 0; i < PP_COUNT(colors); i++) {
        const GifColorType c = map && i < map->ColorCount ? map->Colors[i] : (GifColorType){0};
        colors[i] = i == a->control.TransparentColor ? 0 : PP_RGB(c.Red, c.Green, c.Blue);
    }
    for (int pass = patch->Interlace; pass < (patch->Interlace ? PP_COUNT(passes) : 1); pass++) {
        for (int y = passes[pass].first; y < patch->Height; y += passes[pass].step) {
            if (DGifGetLine(a->gif, a->line, patch->Width) == GIF_ERROR)
                return false;
            pp_color *to = y < shown.height ? canvas_at(a, shown.x, shown.y + y) : NULL;
            for (int x = 0; to && x < shown.width; x++)
                if (colors[a->line[x]])
                    to[x] = colors[a->line[x]];
        }
    }
    return true;
}

static bool read_frame(animation *a, pp_error *error)
{
    if (DGifGetImageHeader(a->gif) == GIF_ERROR)
        return fail_for_damage(a->gif->Error, error);
    const GifImageDesc *patch = &a->gif->Image;
    const pp_rect all = {0, 0, a->reel.size.x, a->reel.size.y};
    const pp_rect shown =
        pp_rect_intersection((pp_rect){patch->Left, patch->Top, patch->Width, patch->Height}, all);
    a->painted += (int64_t)patch->Width * patch->Height + all.width * all.height;
    if (a->painted > (int64_t)REEL_MAX_MEGAPIXELS << 20)
        return pp_fail(error, "drawing its frames passes the limit of %d megapixels; split it",
                       REEL_MAX_MEGAPIXELS);

    /* What the patch gives way to afterwards: what was there, or nothing. */
    const int disposal = a->control.DisposalMode;
    const size_t pitch = (size_t)shown.width * sizeof(pp_color);
    const bool is_undone = disposal == DISPOSE_PREVIOUS || disposal == DISPOSE_BACKGROUND;
    char *after = is_undone ? calloc(pitch * (size_t)shown.height + 1, 1) : NULL;
    if (is_undone && !after)
        return pp_fail(error, "there is not enough memory for its frames");
    for (int y = 0; after && disposal == DISPOSE_PREVIOUS && y < shown.height; y++)
        memcpy(after + (size_t)y * pitch, canvas_at(a, shown.x, shown.y + y), pitch);

    /* Browsers take a delay of under two hundredths for a tenth, and files count on that. */
    const int milliseconds = a->control.DelayTime < 2 ? 100 : a->control.DelayTime * 10;
    const bool well = (paint_patch(a, shown) || fail_for_damage(a->gif->Error, error)) &&
                      reel_add_frame(&a->reel, all, milliseconds, error);
    for (int y = 0; after && y < shown.height; y++)
        memcpy(canvas_at(a, shown.x, shown.y + y), after + (size_t)y * pitch, pitch);
    free(after);
    a->control = no_control;
    return well;
}

/* Some programs leave out the last byte, which only says that the file ends. */
static bool read_frames(animation *a, pp_error *error)
{
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (type != TERMINATE_RECORD_TYPE && a->next < a->end && reel_wants_more(&a->reel)) {
        if (DGifGetRecordType(a->gif, &type) == GIF_ERROR ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(a)))
            return fail_for_damage(a->gif->Error, error);
        if (type == IMAGE_DESC_RECORD_TYPE && !read_frame(a, error))
            return false;
    }
    return true;
}

bool gif_import(const import_source *source, buffer *out, pp_error *error)
{
    animation *a = must_alloc(sizeof *a);
    a->next = source->bytes.data;
    a->end = a->next + source->bytes.length;
    a->control = no_control;
    int code = 0;
    pp_error why;
    a->gif = DGifOpen(a, give_bytes, &code);
    const bool well = a->gif ? reel_open(&a->reel, source, out,
                                         (pp_vec){a->gif->SWidth, a->gif->SHeight}, &why) &&
                                   read_frames(a, &why) && reel_finish(&a->reel, &why)
                             : fail_for_damage(code, &why);
    reel_free(&a->reel);
    DGifCloseFile(a->gif, NULL);
    free(a);
    return well || pp_fail(error, "%s: %s", source->name, why.message);
}
