/* The screen for choosing a board: pages of cards. */
#ifndef GOLLI_CHOOSER_H
#define GOLLI_CHOOSER_H

#include "art.h"
#include "shelf.h"

enum { CARD_COLUMNS = 4, CARDS_ON_A_PAGE = 8 };

typedef enum { CHOICE_NONE, CHOICE_BOARD, CHOICE_BACK } Choice;

/* `selected` is an entry of the shelf. The page on show is the one that has it. */
Choice chooser_press(int32_t *selected, const Shelf *shelf, pp_button button, pp_vec pointer);
void chooser_point(int32_t *selected, const Shelf *shelf, pp_vec pointer);
void chooser_turn_page(int32_t *selected, const Shelf *shelf, int step);

pp_rect chooser_card(int entry);
void chooser_draw(pp_canvas *canvas, const Art *art, int selected, const Shelf *shelf);

#endif
