/* Screenshots and GIFs, read back by ImageMagick. */
#include "support/check.h"
#include "support/display.h"
#include "support/picture.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <unistd.h>

static const char hello[] = FIXTURE("hello");

/* Where hello's square starts in a frame, on a row through it. */
static int square_in(const picture *p, int frame)
{
    for (int x = 0; x < p->width; x++)
        if ((picture_pixel(p, frame, x, 115) >> 16 & 0xff) > 200)
            return x;
    return -1;
}

static outcome film(const char *replay, const char *path)
{
    write_text(scratch("it.replay"), replay);
    return RUN(PROGRAM, "run", hello, "--headless", "--replay", scratch("it.replay"), "--gif",
               path);
}

SCRATCH_TEST(a_gif_has_every_other_frame_at_the_games_speed)
{
    assert_status(film("0 press right\n59 end\n", scratch("it.gif")), 0);
    const picture gif = read_picture(scratch("it.gif"));
    assert_int_equal(gif.width, 320);
    assert_int_equal(gif.frames, 30);
    for (int i = 0; i < gif.frames; i++)
        assert_int_equal(square_in(&gif, i), 150 + 1 + 2 * i);
    long hundredths = 0;
    for (char *at = (char *)RUN("identify", "-format", "%T ", scratch("it.gif")).out; at[1];)
        hundredths += strtol(at, &at, 10);
    assert_int_equal(hundredths, 100);
}

SCRATCH_TEST(a_gif_of_a_long_run_has_its_last_ten_seconds)
{
    /* It goes left to 50, and from tick 400 on to and fro between there and 250. */
    assert_status(film("0 press left\n100 release left\n400 press right\n600 release right\n"
                       "600 press left\n800 release left\n800 press right\n999 end\n",
                       scratch("it.gif")),
                  0);
    const picture gif = read_picture(scratch("it.gif"));
    assert_int_equal(gif.frames, 300);
    assert_int_equal(square_in(&gif, 0), 51);
    assert_int_equal(square_in(&gif, 299), 249);
}

SCRATCH_TEST(a_gif_that_cannot_be_written_fails_the_run)
{
    const outcome result = film("9 end\n", scratch("no folder/it.gif"));
    assert_status(result, 1);
    assert_contains(result.err, "no folder/it.gif");
}

SCRATCH_TEST(the_keys_save_a_screenshot_and_a_gif_without_replacing_any)
{
    display_start();
    write_text(scratch("here/hello-001.png"), "the user's own");
    write_text(scratch("it.replay"), "0 press right\n40 release right\n");
    char *program = realpath(PROGRAM, NULL), *game = realpath(hello, NULL);
    const process p = START("env", "-C", scratch("here"), program, "run", game, "--replay",
                            scratch("it.replay"), "--gif", "end.gif");
    free(program);
    free(game);
    display_adopt_window();
    WAIT_UNTIL((pp_get_pixel(display_capture(), 3 * 209, 3 * 115) >> 16 & 0xff) > 200);
    PRESS("F12", "F10");
    WAIT_UNTIL(access(scratch("here/hello-001.gif"), F_OK) == 0);
    display_close_window();
    assert_status(finish(p), 0);

    assert_string_equal(read_file(scratch("here/hello-001.png"), NULL), "the user's own");
    const picture shot = read_picture(scratch("here/hello-002.png"));
    assert_int_equal(square_in(&shot, 0), 190);
    const char *const gifs[] = {"here/hello-001.gif", "here/end.gif"};
    for (int i = 0; i < PP_COUNT(gifs); i++) {
        const picture gif = read_picture(scratch(gifs[i]));
        assert_between(square_in(&gif, gif.frames - 1), 189, 190);
    }
}
