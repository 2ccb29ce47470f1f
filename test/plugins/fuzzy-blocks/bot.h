/* Players for the tests, who have only the one button. */
#ifndef TEST_FUZZY_BOT_H
#define TEST_FUZZY_BOT_H

#include "plugins/fuzzy-blocks/rules.h"

/* Reads `text` as if it were tower.cfg. */
bool read_settings_text(Settings *settings, const char *text, pp_error *error);

/* Those that the game ships with. */
Settings shipped_settings(void);

/* A game that has just left its title. */
Game started_game(const Settings *settings, uint32_t seed);

/* How many ticks to wait so that the block comes down from `low` to `high` pixels right of the
 * tower's top. It tries the drop on copies of the game, and passes up the first `at_least`. */
int bot_wait(const Game *game, const Settings *settings, int low, int high, int at_least);

/* Waits, presses, and plays on to the tick in which the block reaches the top. */
void bot_drop_after(Game *game, const Settings *settings, int ticks);

/* The two together. */
void bot_drop(Game *game, const Settings *settings, int low, int high);

#endif
