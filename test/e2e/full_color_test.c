/* A game with `.full_color`, wherever the desktop shows it. */
#include "support/check.h"
#include "support/display.h"
#include "support/picture.h"

static const char sky[] = FIXTURE("sky");

static void assert_is_the_sky(const char *path)
{
    const picture p = read_picture(path);
    for (int y = 0; y < 200; y++)
        assert_int_equal(picture_pixel(&p, 0, 7, y), PP_RGB(1, 2, y));
    assert_int_equal(picture_pixel(&p, 0, 7, 220), PP_RGB(0, 0, 0));
}

SCRATCH_TEST(a_shot_and_a_gif_have_every_shade_and_are_black_where_the_window_is)
{
    assert_status(RUN(PROGRAM, "run", sky, "--headless", "--ticks", "4", "--shot",
                      scratch("it.png"), "--gif", scratch("it.gif")),
                  0);
    assert_is_the_sky(scratch("it.png"));
    assert_is_the_sky(scratch("it.gif"));
}

/* How many of the sky's 200 shades are on the screen. */
static int shades_shown(void)
{
    const pp_canvas *screen = display_capture();
    bool seen[256] = {0};
    int count = 0;
    for (int y = 0; y < screen->height; y++) {
        const pp_color color = pp_get_pixel(screen, 500, y);
        if (color >> 8 == 0xff0102 && !seen[color & 255])
            count += seen[color & 255] = true;
    }
    return count;
}

SCRATCH_TEST(the_preview_the_window_and_a_rewound_game_have_full_colour)
{
    copy_file(sky, scratch("plugins/sky.so"));
    write_text(scratch("config/protoplay/settings.cfg"), "last-played sky\n");
    const process launcher = OPEN_WINDOW(NULL);
    WAIT_UNTIL(shades_shown() >= 100); /* it may be halved */
    PRESS("Return");
    WAIT_UNTIL(shades_shown() == 200 && !display_shows("Sky"));
    PRESS("F2", "F6", "F7");
    WAIT_UNTIL(shades_shown() == 200);
    display_close_window();
    assert_status(finish(launcher), 0);
}
