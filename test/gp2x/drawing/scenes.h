/* Seeded drawings that are compiled for both the desktop and the GP2X. */
#ifndef TEST_SCENES_H
#define TEST_SCENES_H

#include <stdint.h>

enum { SCENES = 400 };

/* Draws one random image many times, and some rectangles, at random alignments and clips. Returns a
 * hash of the canvas and the memory around it after each drawing. */
uint32_t scene_hash(int number);

#endif
