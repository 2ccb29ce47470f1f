#include "picture.h"

#include "check.h"
#include "process.h"

#include <protoplay/format.h>

#include <stdlib.h>

picture read_picture(const char *path)
{
    /* ImageMagick reads patterns into some file names. */
    const char *plain = scratch("picture"), *raw = scratch("picture.rgba");
    copy_file(path, plain);
    const outcome result = RUN("convert", plain, "-regard-warnings", "-coalesce", "-print", "%w %h",
                               "-depth", "8", pp_format("rgba:%s", raw));
    assert_status(result, 0);
    char *rest;
    picture p = {.width = (int)strtol(result.out, &rest, 10)};
    p.height = (int)strtol(rest, NULL, 10);
    size_t length;
    p.rgba = (const uint8_t *)read_file(raw, &length);
    p.frames = (int)(length / 4) / pp_max(1, p.width * p.height);
    return p;
}

pp_color picture_pixel(const picture *p, int frame, int x, int y)
{
    assert_true(frame < p->frames && x >= 0 && x < p->width && y >= 0 && y < p->height);
    const uint8_t *at = p->rgba + ((frame * p->height + y) * p->width + x) * 4;
    return PPI_PACK_COLOR(at[0], at[1], at[2], at[3]);
}
