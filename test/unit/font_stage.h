/* For the tests of fonts: importing one from memory, and looking at what it draws. */
#ifndef TEST_FONT_STAGE_H
#define TEST_FONT_STAGE_H

#include "base/importer.h"
#include "draw_stage.h"
#include "platform.h"
#include "sdk/src/draw/font_face.h"
#include "support/font_maker.h"

#include <stdlib.h>

static buffer page_file; /* is "page.png"; any other name is a path on disk */
static buffer font_form;
static ppi_face *face;
static pp_error font_error;

static inline bool fetch_page(void *disk, const char *name, pp_bytes *bytes, pp_error *error)
{
    const buffer *file = strcmp(name, "page.png") == 0 ? &page_file : disk;
    const bool is_there = file != disk || platform_read_file(name, disk, error) == FILE_READ;
    *bytes = (pp_bytes){file->bytes, (uint32_t)file->length};
    return is_there;
}

/* Sets `face` and `font_form`, or `font_error`. */
static inline bool import_font(const char *name, const void *bytes, size_t length)
{
    buffer disk = {0};
    const import_source source = {
        .name = name, .bytes = {bytes, (uint32_t)length}, .fetch = fetch_page, .user = &disk};
    const importer *row = importer_of(name, &source.bytes);
    assert_int_equal(row->form, FORM_FONT);
    ppi_face_free(face);
    buffer_free(&font_form);
    const bool imported = row->import(&source, &font_form, &font_error);
    face = imported ? ppi_face_read(font_form.bytes, font_form.length, &font_error) : NULL;
    buffer_free(&disk);
    return face != NULL;
}

/* Skips the test without a corpus. The path lasts until the next call. */
static inline const char *import_from_corpus(const char *name)
{
    static char path[PATH_SIZE];
    buffer file = {0};
    if (!getenv("CORPUS") || !*getenv("CORPUS"))
        skip();
    pp_copy_text(path, sizeof path, pp_format("%s/fonts/%s", getenv("CORPUS"), name));
    if (platform_read_file(path, &file, &font_error) != FILE_READ ||
        !import_font(path, file.bytes, file.length))
        fail_msg("%s", font_error.message);
    buffer_free(&file);
    return path;
}

static inline pp_text_style in_size(int size)
{
    return (pp_text_style){.font = ppi_face_at_size(face, size)};
}

/* Text on a clear canvas of its measured size, which lasts until the next call. */
static inline const pp_canvas *picture_of(const char *text, pp_text_style style)
{
    static uint32_t pixels[1 << 18];
    static pp_canvas canvas;
    const pp_vec size = pp_measure_text(text, &style);
    assert_true(size.x * size.y <= PP_COUNT(pixels));
    canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, size.x, size.y);
    pp_clear(&canvas, 0);
    style.color = style.color ? style.color : PP_RGB(255, 255, 255);
    assert_int_equal(pp_draw_text_with(&canvas, text, 0, 0, &style), size.y);
    return &canvas;
}

static inline int alpha_at(const pp_canvas *canvas, int x, int y)
{
    return (int)(pp_get_pixel(canvas, x, y) >> 24);
}

static inline int soft_pixels_in(const pp_canvas *canvas)
{
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        count += alpha_at(canvas, i % canvas->width, i / canvas->width) % 255 != 0;
    return count;
}

static inline int width_of(const char *text, pp_text_style style)
{
    return pp_measure_text(text, &style).x;
}

#endif
