/* A game that draws a file of each kind that is imported as a sprite or an image. */
#ifndef TEST_ART_GAME_H
#define TEST_ART_GAME_H

#include "compiling.h"

#include <protoplay/canvas.h>

/* Writes it to scratch(TRIAL). It watches what it finds in the files. */
void write_art_game(void);

/* Saves its hero.aseprite, whose top left has this colour. */
void write_art_hero(pp_color corner);

#define ART_REPLAY TRIAL "/test.replay"

/* What `dev` reports for that replay, which it must play without a word in the log. */
const char *art_game_report(void);

#endif
