/* What a player's buttons are called on screen, and putting those words into a game's text. The
 * rules are pp_prompt's, in the SDK's input.h. */
#ifndef FORMATS_LABELS_H
#define FORMATS_LABELS_H

#include "keymap.h"

enum { LABEL_SIZE = 16, LABELLED_SIZE = 1024 /* room for a plugin's controls, once labelled */ };

typedef struct pad_labels {
    char buttons[PAD_BUTTONS][LABEL_SIZE];
    char directions[4 * LABEL_SIZE]; /* the four together: "Arrows", "WASD" */
} pad_labels;

typedef struct labels {
    pad_labels pads[PP_MAX_PLAYERS];
    bool game_reads_keys; /* so a bare letter in its text may well mean that key */
} labels;

/* The directions' labels wherever they are arrows, in the order of pp_button. */
extern const char *const labels_arrows[4];

/* Copies `text` with each button's name replaced by its label, cut to fit. Without labels it only
 * takes the braces off the names, which gives the same on every machine. */
void labels_apply(const labels *known, const char *text, char *result, size_t capacity);

#endif
