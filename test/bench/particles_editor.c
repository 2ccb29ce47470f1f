/* Cutey Cute's whole frame, tick and render, with 50,000 particles in a window of 1280 x 720. */
#include "sdk/src/vector/widths.h"
#include "test/plugins/cutey-cute/editor_user.h"
#include "timing.h"

#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, SETTLING_TICKS = 260, FRAMES = 120 };

/* Spread over the whole view, which is the worst for the cache. */
static const char swarm[] = "emitter\nrate 16100\nlife 3.125 1\nshape box 400 200\nspeed 10 5\n"
                            "direction 0 180\ngravity 0 2\nradial -6 3\ntangential 3 2\n"
                            "blend add\nsize 8\n"
                            "color 0 255 204 77 90\ncolor 0.5 255 77 26 70\ncolor 1 51 26 255 20\n";

static double frame(int vector_bytes)
{
    ppi_limit_vectors(vector_bytes);
    const double start = timing_cpu_seconds();
    harness_tick(1);
    harness_render();
    return timing_cpu_seconds() - start;
}

/* A frame would be cheap if its particles were few, out of sight, small or drawn coarsely. */
static void assert_all_is_drawn(void)
{
    const editor *e = now();
    const pp_particles *pool = e->transport.playback.pool;
    const pp_rect bounds =
        pp_particles_bounds(pool, &(pp_effect_source){.only = e->prepared}, NULL);
    const pp_vec corner = view_to_screen(&e->view, (pp_vec){PP_FIX(bounds.x), PP_FIX(bounds.y)});
    assert_between(pp_particles_count(pool).alive, 50000, 51000);
    assert_int_equal(view_zoom(&e->view), PP_ONE);
    assert_false(painter_is_coarse(e->view.painter));
    assert_true(pp_point_in_rect(corner, e->view.camera.area));
    assert_true(pp_point_in_rect(pp_vec_add(corner, (pp_vec){bounds.width, bounds.height}),
                                 e->view.camera.area));
}

static void print_frames(const char *work, double *seconds)
{
    const double median = timing_median(seconds, FRAMES), slow = seconds[FRAMES * 99 / 100];
    printf("%-40s %8.3f ms  99th percentile %.3f ms  goal 60 a second: %s\n", work, median * 1000,
           slow * 1000, slow * 60 <= 1 ? "reached" : "short");
}

USER_TEST(fifty_thousand_particles)
{
    user_start(swarm);
    user_send((pp_event){.type = PP_EVENT_RESIZE, .x = WIDTH, .y = HEIGHT, .code = 1});
    harness_tick(SETTLING_TICKS);
    assert_int_equal(harness_render()->width, WIDTH);
    assert_all_is_drawn();
    double best[FRAMES], narrow[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        narrow[i] = frame(16);
        best[i] = frame(PPI_WIDEST);
    }
    assert_all_is_drawn();
    print_frames("Cutey Cute's frame, 50,000 particles", best);
    print_frames("  with 16-byte vectors", narrow);
}
