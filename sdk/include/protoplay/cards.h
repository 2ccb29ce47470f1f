/* What most games show around their play: a title card, a score line, banners and a card at the
 * end.
 *
 * They are laid out for a canvas of 320 x 240 or more, ignore the camera, and leave the game
 * visible around them. They keep no state: pass the ticks since the card appeared. In every struct,
 * zero means the default, which for most fields is to leave that part out.
 *
 * A card's `font` is for its small text, so 8 to 16 pixels suits; headings are enlarged from it.
 * `controls` and `prompt` go through pp_prompt, so they show what this player must press. */
#ifndef PROTOPLAY_CARDS_H
#define PROTOPLAY_CARDS_H

#include "image.h"
#include "text.h"

PPI_BEGIN_C

typedef struct pp_title_card {
    const char *title;    /* in large letters, unless there is a logo */
    const pp_image *logo; /* up to about 90 pixels high */
    const char *goal;     /* a sentence or two; it wraps */
    const char *controls; /* as in PP_PLUGIN: a line for each, such as "← →: run\nA: jump" */
    const char *prompt;   /* default "Press A to play" */
    int32_t best;
    pp_color accent;     /* default PP_YELLOW */
    const pp_font *font; /* default the built-in one */
} pp_title_card;

/* Draws the title, the goal, the controls and a prompt to start. */
void pp_draw_title_card(pp_canvas *canvas, const pp_title_card *card, int32_t ticks);

/* The score line covers this many rows at the top of the canvas, or with a taller font that font's
 * line and 3. */
#define PP_SCORE_LINE_HEIGHT 14

typedef struct pp_score_line {
    int32_t score;
    int32_t best; /* gives way if the line is full */
    int32_t level;
    int32_t lives, max_lives; /* hearts, empty for those lost; a number if there are over five */
    int32_t gauge, max_gauge; /* a bar for time, fuel or health, which turns red when low */
    const char *gauge_label;  /* a short word before the bar */
    pp_color accent;          /* default PP_YELLOW */
    const pp_font *font;      /* default the built-in one */
} pp_score_line;

/* Draws the score, and whatever else is given, along the top. */
void pp_draw_score_line(pp_canvas *canvas, const pp_score_line *line);

/* A banner takes this many ticks to slide in. */
#define PP_BANNER_SLIDE_TICKS 12

typedef struct pp_banner {
    const char *title;
    const char *detail;  /* a line under it */
    int32_t y;           /* of its top */
    bool small;          /* the title is no larger than the detail, to hide less */
    pp_color accent;     /* default PP_YELLOW */
    const pp_font *font; /* default the built-in one */
} pp_banner;

/* Draws a few words over the play, such as a level's name. They slide in from the top or the
 * bottom, whichever is nearer. For them to slide out too, pass the lesser of the ticks since they
 * appeared and the ticks that they have left; at 0 or less nothing is drawn. */
void pp_draw_banner(pp_canvas *canvas, const pp_banner *banner, int32_t ticks);

/* The end card shows its prompt after this many ticks. Ignore buttons until then, so that a player
 * who is still pressing them sees the score. */
#define PP_END_CARD_GUARD_TICKS 45

typedef struct pp_end_card {
    const char *title;  /* default "Game over", or "You win!" */
    const char *detail; /* a sentence on how it went; it wraps */
    const char *prompt; /* default "Press A to play again" */
    int32_t score, best;
    bool won;            /* the title is green, and not red */
    bool new_best;       /* celebrates in place of showing `best` */
    pp_color accent;     /* default PP_YELLOW */
    const pp_font *font; /* default the built-in one */
} pp_end_card;

/* Draws the result and a prompt to play again. The card drops in and the score counts up, both
 * within PP_END_CARD_GUARD_TICKS. */
void pp_draw_end_card(pp_canvas *canvas, const pp_end_card *card, int32_t ticks);

/* Fills the canvas with why the game cannot start, such as a mistake in its data file. The top 75
 * rows are left free for a picture. */
void pp_draw_problem_card(pp_canvas *canvas, const char *title, const char *message);

PPI_END_C

#endif
