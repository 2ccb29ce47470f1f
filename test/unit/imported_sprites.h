/* Loads a file as a sprite by the steps of a build, and compares frames with pictures. */
#ifndef TEST_IMPORTED_SPRITES_H
#define TEST_IMPORTED_SPRITES_H

#include "base/files.h"
#include "import/common/others.h"
#include "import/import.h"
#include "sdk/src/draw/sheet.h"
#include "support/check.h"
#include "support/process.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>

#include <stdlib.h>

static pp_error error;
static pp_sprite *sprite;

/* They last until the next call. */
static inline pp_pixels pixels_in(const char *path)
{
    static buffer storage;
    size_t length;
    const char *bytes = read_file(path, &length);
    pp_pixels pixels;
    if (!import_decode_image(path, &(pp_bytes){bytes, (uint32_t)length}, &pixels, &storage, &error))
        fail_msg("%s", error.message);
    return pixels;
}

static inline const buffer *part_of(const import_job *job, const char *name)
{
    for (const import_part *part = job->parts; part; part = part->next)
        if (strcmp(part->name, name) == 0)
            return &part->bytes;
    fail_msg("%s has no part \"%s\"", job->name, name);
    abort();
}

static inline bool give_page(void *user, const char *path, pp_pixels *pixels, pp_error *failure)
{
    const import_job *job = user;
    const buffer *sheet = path[0] == '#' ? part_of(job, path + 1) : NULL;
    if (sheet)
        return platform_decode_image(sheet->bytes, sheet->length, pixels, NULL, failure);
    *pixels = pixels_in(pp_format("%s/%s", job->folder, path));
    return true;
}

/* Replaces `sprite`. */
static inline bool try_sprite(const char *wanted)
{
    char path[PATH_SIZE], folder[PATH_SIZE];
    pp_copy_text(path, sizeof path, wanted);
    pp_copy_text(folder, (size_t)(path_base_name(path) - path), path);
    buffer others = {0};
    import_job job = {
        .folder = folder, .name = path_base_name(path), .path = path, .others = &others};
    ppi_sprite_free(sprite);
    sprite = NULL;
    if (import_run(&job, &error)) {
        const buffer *text = part_of(&job, PPI_SPRITE_PART);
        pp_reader reader;
        pp_reader_start(&reader, job.name, text->bytes, text->length, PP_SPRITE_VERSION);
        sprite = ppi_sprite_read(&reader, give_page, &job);
        pp_reader_finish(&reader, &error);
    }
    import_free(&job);
    buffer_free(&others);
    return sprite != NULL;
}

static inline void load_sprite(const char *path)
{
    if (!try_sprite(path))
        fail_msg("%s", error.message);
}

/* The whole untrimmed frame, wherever its pivot is. Free it with pp_canvas_free. */
static inline pp_canvas picture_of(int frame)
{
    const pp_vec size = pp_frame_size(sprite, frame), origin = sprite->pieces[frame].origin;
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, size.x, size.y);
    pp_draw_frame(&canvas, sprite, frame, origin.x >> 16, origin.y >> 16, NULL);
    return canvas;
}

/* Frees both. */
static inline void assert_same_pictures(pp_canvas got, pp_canvas wanted, const char *what)
{
    if (got.width != wanted.width || got.height != wanted.height ||
        memcmp(got.pixels, wanted.pixels, (size_t)got.pitch * (size_t)got.height) != 0)
        fail_msg("the frame differs from %s", what);
    pp_canvas_free(&got);
    pp_canvas_free(&wanted);
}

static inline void assert_frame_is_picture(int frame, const char *path)
{
    const pp_pixels pixels = pixels_in(path);
    pp_image *image = pp_image_create(&pixels, NULL, NULL);
    pp_canvas wanted = pp_canvas_create(PP_PREMULTIPLIED, pixels.width, pixels.height);
    pp_draw_image(&wanted, image, 0, 0);
    pp_image_free(image);
    assert_same_pictures(picture_of(frame), wanted, path);
}

/* The frames that an animation shows at ticks 0, step, 2 * step and so on, as digits. */
static inline void check_frames(const char *animation, int step, const char *expected)
{
    char seen[64] = "";
    for (int i = 0; expected[i]; i++)
        seen[i] = (char)('0' + pp_animation_frame(sprite, animation, i * step));
    assert_string_equal(seen, expected);
}

static inline const char *in_corpus(const char *name)
{
    const char *corpus = getenv("CORPUS");
    if (!corpus || !*corpus)
        skip();
    return pp_format("%s/%s", corpus, name);
}

#define assert_rect(got, ...) assert_memory_equal(((pp_rect[]){got}), (&(pp_rect){__VA_ARGS__}), 16)

#endif
