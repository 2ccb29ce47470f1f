/* One model at a time, for a test to play on. Any fault of the model's fails the test at once. */
#ifndef TEST_HANDHELD_H
#define TEST_HANDHELD_H

#include "model/model.h"
#include "support/check.h"

/* The setups of the shipped program, and of the one that has only the plugins of games/. */
#define BUILT_IN(folder)                                                                           \
    .program = TEST_OUT folder "/protoplay/protoplay.gpe",                                         \
    .symbols = TEST_OUT folder "/protoplay.elf"
#define SHIPPED BUILT_IN("build/gp2x")
#define TEST_GAMES BUILT_IN("build/test/gp2x/games")

#define ARGUMENTS(...) .arguments = ((const char *const[]){__VA_ARGS__, NULL})

extern model *handheld;

/* Replaces the last model, and runs the new one until it has loaded, or ended. */
void switch_on(model_setup setup);
void switch_off(void);

/* Switches on an F200 with this card, straight into one of the shipped editors. */
void switch_on_editor(const char *id, card *sd);

/* Runs for so many sixtieths of a second, with these buttons held. */
void hold(uint32_t buttons, int frames);

/* Presses until the program has seen it, lets go, and waits for any loading that follows. */
void tap(uint32_t buttons);

/* For an editor, which queues its input: each press need only be seen. */
void taps(uint32_t button, int count);

/* Uses one of an editor's tool bar's buttons, from 0. Recent is the fourth, and Save the fifth. */
void press_in_tool_bar(int place);

/* Runs until the program ends, which it must within so many frames. */
model_ending run_to_the_end(int frames);

/* The program must become gp2xmenu and leave everything in order. */
void assert_back_at_the_system_menu(void);

/* What the LCD shows, until the next call. */
const model_picture *screen(void);

/* A text file in the program's folder; "" if there is none. */
const char *text_on_card(const card *c, const char *name);

#endif
