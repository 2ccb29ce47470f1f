/* The pictures, fetched together once in a frame, and what their frames mean. */
#ifndef GOLLI_ART_H
#define GOLLI_ART_H

#include "marbles.h"

enum { MARK_HOLE, MARK_SHADOW, MARK_AIR_SHADOW, MARK_RING, MARK_TARGET, MARK_CURSOR = 6 };
enum { SIGN_GOLD = DIRECTIONS, SIGN_SILVER, SIGN_CROSS }; /* after an arrow for each direction */
enum { FACE_REST, FACE_LIT, FACE_PRESSED, FACE_OFF };
enum { ICON_STOP = BUTTONS, ICONS };

typedef struct {
    const pp_image *felt, *plates[2] /* square, round */, *logo;
    const pp_sprite *marbles[SIZES], *marks[BOARD_SIZES];
    const pp_sprite *signs, *icons, *button, *card;
} Art;

Art art_get(void);

void art_draw_marble(pp_canvas *canvas, const Art *art, int color, Pose pose);

/* Several are needed in each frame, and printf is slow on the GP2X. */
typedef struct {
    char text[12];
} Digits;

/* From 0 to 99. */
Digits art_count(int count);

/* As 7:05, or 1:07:05. */
Digits art_clock(int32_t seconds);

#endif
