#include "art.h"

Art art_get(void)
{
    static const char *const marbles[SIZES] = {"marbles/26.cfg", "marbles/22.cfg", "marbles/18.cfg",
                                               "marbles/14.cfg", "marbles/10.cfg", "marbles/8.cfg"};
    static const char *const marks[BOARD_SIZES] = {"marbles/marks-26.cfg", "marbles/marks-22.cfg",
                                                   "marbles/marks-18.cfg"};
    Art art;
    art.felt = pp_get_image("felt.png");
    art.plates[false] = pp_get_image("plate-square.png");
    art.plates[true] = pp_get_image("plate-round.png");
    art.logo = pp_get_image("logo.png");
    art.signs = pp_get_sprite("signs.cfg");
    art.icons = pp_get_sprite("icons.cfg");
    art.button = pp_get_sprite("button.cfg");
    art.card = pp_get_sprite("card.cfg");
    for (int i = 0; i < SIZES; i++)
        art.marbles[i] = pp_get_sprite(marbles[i]);
    for (int i = 0; i < BOARD_SIZES; i++)
        art.marks[i] = pp_get_sprite(marks[i]);
    return art;
}

void art_draw_marble(pp_canvas *canvas, const Art *art, int color, Pose pose)
{
    const int frame = pose.size < SIZE_TRAY ? color * MARBLE_TURNS + pose.turn : color;
    pp_draw_frame(canvas, art->marbles[pose.size], frame, pose.ground.x,
                  pose.ground.y - pose.height, NULL);
}

static char *put_count(char *text, int count, bool padded)
{
    if (count >= 10 || padded)
        *text++ = (char)('0' + count / 10);
    *text++ = (char)('0' + count % 10);
    return text;
}

Digits art_count(int count)
{
    Digits digits = {{0}};
    put_count(digits.text, count, false);
    return digits;
}

Digits art_clock(int32_t seconds)
{
    Digits digits = {{0}};
    char *next = digits.text;
    const int hours = seconds / 3600;
    if (hours) {
        next = put_count(next, hours, false);
        *next++ = ':';
    }
    next = put_count(next, seconds / 60 % 60, hours > 0);
    *next++ = ':';
    put_count(next, seconds % 60, true);
    return digits;
}
