/* The preview: its clock, its camera and its handles. */
#include "editor_user.h"

#define SPRAY "emitter\nrate 60\nlife 2 1\nspeed 40 30\ndirection 0 180\n"
#define ONE_SQUARE "emitter\nrate 0\nburst 0 1\nlife 4\nspeed 0\ntexture square\nsize 40\n"

static pp_vec origin(void) { return view_to_screen(&now()->view, (pp_vec){0, 0}); }

static uint32_t picture_sum(void)
{
    const pp_rect area = now()->view.camera.area;
    const pp_canvas *screen = harness_render();
    uint32_t sum = 0;
    for (int y = area.y + 60; y < area.y + area.height - 60; y++)
        for (int x = area.x + 4; x < area.x + area.width - 4; x++)
            sum = sum * 31 + pp_get_pixel(screen, x, y);
    return sum;
}

/* Along the row a little above the effect's start. */
static int white_width(void)
{
    const pp_rect area = now()->view.camera.area;
    const int y = origin().y - 20;
    const pp_canvas *screen = harness_render();
    int count = 0;
    for (int x = area.x; x < area.x + area.width; x++)
        count += pp_get_pixel(screen, x, y) == PP_RGB(255, 255, 255);
    return count;
}

USER_TEST(stepping_and_scrubbing_reach_the_same_picture_from_either_side)
{
    user_start(SPRAY);
    user_seek(30);
    assert_int_equal(harness_watched("born"), 30);
    const uint32_t at_30 = picture_sum();
    user_click_icon(PP_ICON_STEP);
    assert_int_equal(harness_watched("born"), 31);
    assert_int_not_equal(picture_sum(), at_30);
    user_key(PP_KEY_COMMA, 0);
    assert_int_equal(picture_sum(), at_30);
    user_seek(200);
    user_seek(30);
    assert_int_equal(picture_sum(), at_30);
    user_click_icon(PP_ICON_DICE);
    assert_int_not_equal(picture_sum(), at_30);
    user_click_icon(PP_ICON_RESTART);
    assert_int_equal(harness_watched("born"), 0);
    user_key(PP_KEY_SPACE, 0);
    assert_true(harness_watched("born") > 0);
}

USER_TEST(the_seed_changes_with_each_restart_only_when_it_is_not_fixed)
{
    user_start(SPRAY);
    user_key(PP_KEY_R, 0);
    assert_int_equal(now()->transport.playback.options.seed, 1);
    user_click_text("Preview");
    user_click_text("Fixed seed");
    user_key(PP_KEY_R, 0);
    assert_int_not_equal(now()->transport.playback.options.seed, 1);
}

USER_TEST(a_burst_replays_on_an_edit_and_by_itself)
{
    user_start(ONE_SQUARE);
    harness_tick(100);
    user_set("Burst 1", "7");
    assert_between(now()->transport.playback.frame, 1, 10);
    assert_int_equal(harness_watched("alive"), 7);
    harness_tick(240);
    assert_int_equal(harness_watched("alive"), 0);
    harness_tick(30);
    assert_int_equal(harness_watched("alive"), 7);
}

USER_TEST(a_burst_keeps_replaying_through_a_long_drag)
{
    user_start("emitter\nrate 0\nburst 0 5\nlife 0.5\n");
    const pp_vec label = user_scrolls_to("Burst 1");
    user_point(label);
    harness_press(PP_MOUSE1);
    int shown = 0;
    for (int i = 0; i < 120; i++) {
        user_point((pp_vec){label.x + 20 + i % 2 * 20, label.y});
        shown += harness_watched("alive") > 0;
    }
    assert_true(shown > 100);
}

USER_TEST(a_stream_runs_on_through_an_edit)
{
    user_start(SPRAY);
    harness_tick(100);
    user_set("Rate", "90");
    assert_true(now()->transport.playback.frame > 100);
}

USER_TEST(a_paused_editor_neither_steps_nor_prepares_nor_draws_particles)
{
    user_start(ONE_SQUARE);
    user_seek(10);
    const uint32_t revision = now()->transport.revision, before = picture_sum();
    /* If the picture were drawn again, it would lose the square. */
    pp_particles_remove(now()->transport.playback.pool, now()->transport.playback.playing);
    harness_tick(100);
    assert_int_equal(now()->transport.revision, revision);
    assert_int_equal(picture_sum(), before);
    user_key(PP_KEY_PERIOD, 0);
    assert_int_not_equal(picture_sum(), before);
}

USER_TEST(the_wheel_zooms_about_the_pointer_and_a_drag_pans)
{
    user_start(ONE_SQUARE);
    user_seek(10);
    const pp_vec start = origin(), corner = {start.x + 100, start.y + 100};
    const int width = white_width();
    user_point(corner);
    user_wheel(1);
    assert_between(white_width(), width * 5 / 4 - 3, width * 5 / 4 + 3);
    assert_between(origin().x, corner.x - 126, corner.x - 124);
    const pp_vec zoomed = origin();
    user_drag(PP_MOUSE1, corner, (pp_vec){corner.x - 50, corner.y + 30});
    assert_between(origin().x - zoomed.x, -51, -49);
    assert_between(origin().y - zoomed.y, 29, 31);
    user_key(PP_KEY_F, 0);
    assert_int_equal(origin().x, start.x);
    assert_false(pp_document_is_unsaved(&now()->doc));
}

USER_TEST(dragging_the_effect_leaves_a_trail_and_changes_no_file)
{
    user_start("emitter\nrate 60\nlife 5\nspeed 0\n");
    const int zoom = pp_floor(now()->view.camera.zoom);
    user_drag(PP_MOUSE1, origin(), (pp_vec){origin().x + 30 * zoom, origin().y});
    const pp_particles *pool = now()->transport.playback.pool;
    assert_int_equal(pp_particles_get(pool, 0).x, 0);
    assert_int_equal(pp_round(pp_particles_get(pool, pp_particles_count(pool).alive - 1).x), 30);
    assert_false(pp_document_is_unsaved(&now()->doc));
}

USER_TEST(an_offset_a_floor_and_a_box_are_dragged_each_as_one_step)
{
    user_start("floor 30\nbox -40 -40 10 10\nemitter\noffset 20 0\nspeed 0\n");
    const int zoom = pp_floor(now()->view.camera.zoom);
    const pp_vec o = origin();
    user_drag(PP_MOUSE1, (pp_vec){o.x + 20 * zoom, o.y}, (pp_vec){o.x + 25 * zoom, o.y - 8 * zoom});
    user_drag(PP_MOUSE1, (pp_vec){o.x, o.y + 30 * zoom}, (pp_vec){o.x, o.y + 42 * zoom});
    user_drag(PP_MOUSE1, (pp_vec){o.x - 35 * zoom, o.y - 35 * zoom},
              (pp_vec){o.x, o.y - 35 * zoom});
    assert_int_equal(now()->effect.emitters[0].offset.x, PP_FIX(25));
    assert_int_equal(now()->effect.emitters[0].offset.y, PP_FIX(-8));
    assert_int_equal(now()->effect.floor, PP_FIX(42));
    assert_int_equal(now()->effect.boxes[0].x, PP_FIX(-5));
    for (int i = 0; i < 3; i++) {
        assert_true(pp_document_is_unsaved(&now()->doc));
        user_key(PP_KEY_Z, PP_CTRL);
    }
    assert_false(pp_document_is_unsaved(&now()->doc));
}

USER_TEST(the_handheld_view_is_a_game_s_own_picture_at_twice_the_size)
{
    static uint16_t pixels[240][320];
    user_start(NULL);
    user_seek(60);
    user_key(PP_KEY_H, 0);
    user_click_text("GP2X");
    const pp_rect box = view_screen(&now()->view);
    const pp_vec start = origin();
    assert_int_equal(box.width, 640);
    pp_canvas game = pp_canvas_over(pixels, PP_RGB565, 320, 240);
    pp_clear(&game, PP_INK);
    pp_set_camera(&game, (box.x - start.x) / 2, (box.y - start.y) / 2);
    pp_particles_draw(&game, now()->transport.playback.pool,
                      &(pp_effect_source){.only = now()->prepared}, NULL);
    const pp_canvas *screen = harness_render();
    for (int y = 0; y < 480; y++)
        for (int x = 0; x < 640; x++)
            assert_int_equal(pp_get_pixel(screen, box.x + x, box.y + y),
                             pp_get_pixel(&game, x / 2, y / 2));
}

USER_TEST(the_background_is_the_user_s_choice)
{
    user_start(ONE_SQUARE);
    user_key(PP_KEY_H, 0);
    user_click_text("Preview");
    user_click_text("Night");
    user_click_text("Grey");
    const pp_rect area = now()->view.camera.area;
    assert_int_equal(pp_get_pixel(harness_render(), area.x + 50, area.y + 50),
                     PP_RGB(128, 128, 128));
}

USER_TEST(an_effect_that_would_take_minutes_to_draw_is_drawn_coarsely)
{
    user_start("emitter\nrate 0\nburst 0 20000\nlife 9\nsize 2000\n");
    user_point(origin());
    user_wheel(30);
    harness_render();
    harness_tick(1);
    assert_true(painter_is_coarse(now()->view.painter));
}

USER_TEST(the_keys_zoom_pan_and_fit_as_in_the_other_tools)
{
    user_start(NULL);
    const view before = now()->view;
    user_key(PP_KEY_EQUALS, 0);
    assert_int_equal(now()->view.camera.zoom, before.camera.zoom + before.camera.zoom / 4);
    user_key(PP_KEY_RIGHT, 0);
    assert_true(now()->view.camera.center.x > before.camera.center.x);
    assert_int_equal(now()->view.camera.center.y, before.camera.center.y);
    user_key(PP_KEY_F, 0);
    assert_int_equal(now()->view.camera.zoom, before.camera.zoom);
    assert_int_equal(now()->view.camera.center.x, before.camera.center.x);
}
