/* The parts of the SDK that need no file. */
#include "game.h"

static uint32_t digest;

static void stir(int64_t value)
{
    digest = (digest ^ (uint32_t)value) * 16777619u + (digest >> 16);
}

static void stir_vec(pp_vec vector)
{
    stir(vector.x);
    stir(vector.y);
}

/* A recorded game replays only while these give the very bits that they gave in this release. */
static void check_exact_bits(void)
{
    pp_rng rng = pp_rng_seeded(2026);
    for (int i = 0; i < 1000; i++) {
        stir(pp_rng_next(&rng));
        stir(pp_rng_range(&rng, -i, 3 * i));
        stir(pp_rng_chance(&rng, i % 101));
    }
    SAME(digest, 2782430032);
    digest = 0;
    for (int i = 0; i < 2000; i++) {
        const int32_t a = (int32_t)pp_rng_next(&rng) >> i % 24;
        const int32_t b = (int32_t)pp_rng_next(&rng) >> i % 23;
        const int32_t results[] = {pp_sin(a),
                                   pp_cos(a),
                                   pp_atan2(a, b),
                                   pp_sqrt(a),
                                   pp_div(a, b),
                                   pp_mul(a, b),
                                   pp_lerp(a, b, i),
                                   pp_wrap(a, i),
                                   pp_round(a),
                                   pp_angle_between(a, b),
                                   pp_approach(a, b, i),
                                   pp_turn_towards(a, b, i),
                                   pp_nearest_direction(a, i),
                                   pp_ease((pp_easing)(i % 7), i * 33)};
        for (int k = 0; k < PP_COUNT(results); k++)
            stir(results[k]);
        const pp_vec v = {a, b};
        stir(pp_vec_length(v));
        stir(pp_vec_dot(v, (pp_vec){b, i}));
        stir_vec(pp_vec_rotate(v, i * 37));
        stir_vec(pp_vec_with_length(v, i * 999));
        stir_vec(pp_vec_from_angle(a, b));
        stir_vec(pp_vec_scale(v, i * 41));
    }
    SAME(digest, 1849849650);
}

static void check_maths(void)
{
    SAME(PP_FIX(-1.5), -98304);
    SAME(PP_DEGREES(90), 16384);
    SAME(pp_div(PP_FIX(3), PP_FIX(2)), 98304);
    SAME(pp_sqrt(PP_FIX(9)), 3 * 65536);
    SAME(pp_floor(-1), -1);
    SAME(pp_clamp(9, 1, 5), 5);
    SAME(pp_distance((pp_vec){1, 1}, (pp_vec){4, 5}), 5);
    HOLDS(!pp_rects_overlap((pp_rect){0, 0, 2, 2}, (pp_rect){2, 0, 2, 2}));
    HOLDS(pp_circle_overlaps_rect((pp_vec){0, 0}, 3, (pp_rect){2, 0, 2, 2}));
    HOLDS(pp_segments_meet((pp_vec){0, 0}, (pp_vec){4, 4}, (pp_vec){0, 4}, (pp_vec){4, 0}));
    const pp_curve curve = {2, {{0, 0}, {PP_ONE, PP_FIX(8)}}};
    SAME(pp_curve_at(&curve, PP_HALF), PP_FIX(4));
}

static void check_formulas(void)
{
    static const struct {
        const char *text;
        int value;
    } cases[] = {{"x ^ 2 % 5 - -1", 5},
                 {"x >= 3 && x <= 3 && x != 2 || !x ? x == 3 : x > 9", 1},
                 {"sin(pi / 2) + cos(0) + tan(0) + atan2(0, 1) + exp(0) + log(1)", 3},
                 {"abs(-x) * sign(-2) + floor(1.5) + ceil(1.5) + round(1.6) + fract(2)", 2},
                 {"sqrt(16) + pow(2, x) + hypot(x, 4) + min(x, 1) + max(x, 1)", 21},
                 {"clamp(x, 4, 5) + mix(2, 6, 0.5) + (noise(x) < 2)", 9}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        pp_formula formula = {0};
        HOLDS(pp_formula_compile(&formula, cases[i].text, (const char *const[]){"x", NULL}, NULL));
        SAME(pp_round(pp_formula_run(&formula, &(pp_fixed){PP_FIX(3)})), cases[i].value);
    }
}

static void check_text(void)
{
    pp_writer out = {0};
    pp_write_text(&out, "version 2\nSpeed 1,5 %s # fast\n", pp_format("%d", 7));
    pp_write_text(&out, "hero \"a \"\"b\"\"\" on 1 2 3 art\\a b.png\n");
    pp_reader reader;
    pp_reader_start(&reader, "own.cfg", out.bytes, out.length, 2);
    static const char *const keys[] = {"hero", "speed", NULL};
    HOLDS(pp_read_line(&reader) && reader.version == 2 && pp_read_key(&reader, keys) == 1);
    SAME(pp_read_fixed(&reader, 0, PP_FIX(9)), PP_FIX(1.5));
    SAME(pp_read_int(&reader, 0, 9), 7);
    HOLDS(pp_read_line(&reader) && pp_accept_word(&reader, "hero"));
    TEXT(pp_read_word(&reader, "a name"), "a \"b\"");
    HOLDS(pp_read_bool(&reader));
    SAME(pp_read_color(&reader), 0xff010203);
    TEXT(pp_read_path(&reader), "art/a b.png");
    HOLDS(!pp_read_line(&reader) && pp_reader_finish(&reader, NULL));
    pp_free(out.bytes);
    SAME(pp_hash_text("a"), 0xe40c292c);
    const char *accent = "é";
    SAME(pp_utf8_next(&accent), 0xe9);
}

static void check_drawing(void)
{
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 16, 16);
    pp_clear(&canvas, PP_RGB(1, 2, 3));
    pp_set_camera(&canvas, 10, 0);
    pp_set_clip(&canvas, (pp_rect){0, 0, 16, 15});
    pp_fill_rect(&canvas, 10, 0, 2, 16, PP_RED);
    pp_fill_circle(&canvas, 18, 8, 2, PP_GREEN);
    pp_draw_line(&canvas, 22, 0, 25, 3, PP_BLUE);
    SAME(pp_get_pixel(&canvas, 1, 14), PP_RED);
    SAME(pp_get_pixel(&canvas, 1, 15), 0xff010203);
    SAME(pp_get_pixel(&canvas, 10, 8), PP_GREEN);
    SAME(pp_get_pixel(&canvas, 11, 8), 0xff010203);
    SAME(pp_get_pixel(&canvas, 15, 3), PP_BLUE);
    pp_canvas_free(&canvas);
    SAME(pp_with_alpha(PP_RGBA(1, 2, 3, 4), 5), 0x05010203);
    SAME(pp_measure_text("1\n2", NULL).y, 2 * PP_LINE_HEIGHT);

    pp_camera camera = {0};
    pp_camera_follow(&camera, (pp_vec){PP_FIX(500), PP_FIX(300)}, (pp_rect){0});
    PLACE(pp_camera_sight(&camera), 500 - 80, 300 - 60);
}

static void check_widgets(void)
{
    static pp_ui ui;
    bool is_on = false;
    pp_ui_event(&ui, &(pp_event){.type = PP_EVENT_MOVE, .x = 12, .y = 12, .text = ""});
    for (int i = 0; i < 12; i++) {
        if (i == 2 || i == 6)
            pp_ui_event(&ui, &(pp_event){.type = i == 2 ? PP_EVENT_PRESS : PP_EVENT_RELEASE,
                                         .code = PP_MOUSE1,
                                         .text = ""});
        pp_ui_begin(&ui, (pp_vec){320, 240}, 1);
        pp_ui_begin_panel(&ui, "side", (pp_rect){0, 0, 150, 240});
        pp_ui_checkbox(&ui, "On", &is_on);
        pp_ui_end_panel(&ui);
        pp_ui_end(&ui);
    }
    HOLDS(is_on && pp_ui_wants_pointer(&ui));
}

void check_library(void)
{
    check_exact_bits();
    check_maths();
    check_formulas();
    check_text();
    check_drawing();
    check_widgets();
}
