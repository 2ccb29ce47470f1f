#include "editor_user.h"

#include <stdio.h>

void user_seek(int frame)
{
    if (!now()->transport.paused)
        user_click_icon(PP_ICON_PAUSE);
    char seconds[16];
    snprintf(seconds, sizeof seconds, "%.3f", frame / 60.0);
    user_set("Time", seconds);
    assert_true(now()->transport.paused);
    assert_int_equal(now()->transport.playback.frame, frame);
}
