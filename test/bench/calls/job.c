/* The shapes, pictures and maps that the calls draw. */
#include "calls.h"
#include "support/check.h"
#include "support/process.h"

static void add_piece(job *work, pp_rect from, pp_rect to)
{
    assert_true(work->piece_count < MOST_PIECES);
    work->pieces[work->piece_count++] = (piece){from, to};
}

/* Smooth, so that a texel's difference in rounding does not show. A round one has clear corners. */
static void paint_picture(job *work, int width, int height, bool is_round, const char *name)
{
    work->picture = pp_canvas_create(PP_PREMULTIPLIED, width, height);
    work->is_opaque = !is_round;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!is_round ||
                pp_point_in_circle((pp_vec){2 * x + 1, 2 * y + 1}, (pp_vec){width, height}, width))
                pp_draw_pixel(&work->picture, x, y,
                              PP_RGB(60 + 190 * x / width, 60 + 190 * y / height, 140));
    const pp_pixels pixels = pp_canvas_pixels(&work->picture);
    size_t length;
    void *file = pp_encode_image(&pixels, PP_PNG, &length, NULL);
    write_file(scratch(name), file, length);
    pp_free(file);
}

static void cut_nine_patch(job *work)
{
    const int from[4] = {0, BORDER, ART_SIDE - BORDER, ART_SIDE};
    const int to[4] = {0, BORDER, work->size - BORDER, work->size};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            add_piece(work,
                      (pp_rect){from[x], from[y], from[x + 1] - from[x], from[y + 1] - from[y]},
                      (pp_rect){to[x], to[y], to[x + 1] - to[x], to[y + 1] - to[y]});
}

pp_text_style job_text_style(const job *work)
{
    if (work->call == TEXT)
        return (pp_text_style){.color = COLOR};
    return (pp_text_style){.color = COLOR, .outline = SECOND_COLOR, .scale = 2};
}

static void set_text(job *work)
{
    static const char words[] = "Score 1250, and the quick brown fox jumps over the lazy dog. ";
    const pp_text_style style = job_text_style(work);
    const int edge = style.outline ? style.scale : 0, cell = 32;
    const int length = pp_clamp(work->size / 2, 1, 90);
    work->picture = pp_canvas_create(PP_PREMULTIPLIED, cell * length, cell);
    for (int i = 0; i < length; i++) {
        const char letter[2] = {words[i % (PP_COUNT(words) - 1)]};
        work->text[i] = letter[0];
        const pp_vec size = pp_measure_text(letter, &style);
        const int x = pp_measure_text(work->text, &style).x - size.x;
        pp_draw_text_with(&work->picture, letter, i * cell + edge, edge, &style);
        if (letter[0] != ' ')
            add_piece(work, (pp_rect){i * cell, 0, size.x + 2 * edge, size.y + 2 * edge},
                      (pp_rect){x - edge, -edge, size.x + 2 * edge, size.y + 2 * edge});
    }
}

static void lay_tiles(job *work, int zoom)
{
    paint_picture(work, TILE * TILES, TILE, false, "tiles.png");
    pp_writer text = {0};
    pp_rng dice = pp_rng_seeded(1);
    pp_write_text(&text, "size %d %d\ntileset tiles.png\nlayer floor numbers\n", MAP_SIDE,
                  MAP_SIDE);
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        const int tile = pp_rng_range(&dice, 0, TILES - 1), side = TILE * zoom;
        const pp_vec at = {i % MAP_SIDE * side, i / MAP_SIDE * side};
        pp_write_text(&text, "%d%s", tile + 1, i % MAP_SIDE == MAP_SIDE - 1 ? "\n" : " ");
        const pp_rect to = pp_rect_intersection((pp_rect){at.x, at.y, side, side},
                                                (pp_rect){0, 0, work->size, work->size});
        if (to.width >= zoom && to.height >= zoom)
            add_piece(work, (pp_rect){tile * TILE, 0, to.width / zoom, to.height / zoom},
                      (pp_rect){to.x, to.y, to.width / zoom * zoom, to.height / zoom * zoom});
    }
    pp_write_text(&text, "end\n");
    write_text(scratch("floor.tilemap"), text.bytes);
    pp_free(text.bytes);
    assert_true(pp_reload_tilemap(&work->map, "floor.tilemap", NULL));
}

void job_prepare(job *work, call which, int size)
{
    pp_canvas_free(&work->picture);
    *work = (job){.call = which, .size = size};
    for (int i = 0; i < POINTS; i++) {
        const pp_vec point = pp_vec_from_angle(i * PP_ONE / POINTS + 900, size / (i % 2 ? 4 : 2));
        work->star[i] = pp_vec_add(point, (pp_vec){size / 2, size / 2});
    }
    work->triangle[0] = (pp_vec){size / 3, 0};
    work->triangle[1] = (pp_vec){size, size * 2 / 3};
    work->triangle[2] = (pp_vec){0, size};
    if (which == TRIANGLE_TEXTURED || which == NINE_PATCH)
        paint_picture(work, ART_SIDE, ART_SIDE, false, "art.png");
    if (which == NINE_PATCH)
        cut_nine_patch(work);
    if (which == SPRITE) {
        paint_picture(work, size, size, true, "ball.png");
        write_text(scratch("ball.cfg"), "image ball.png\nanimation roll frames 0\n");
        add_piece(work, (pp_rect){0, 0, size, size}, (pp_rect){0, 0, size, size});
    }
    if (which == TEXT || which == TEXT_OUTLINED)
        set_text(work);
    if (which == TILE_MAP || which == TILE_MAP_ZOOMED)
        lay_tiles(work, which == TILE_MAP ? 1 : 2);
}
