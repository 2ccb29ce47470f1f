/* What the player must press now. It follows the device that each player used last, their keys and
 * the keyboard's layout. The strings last as pp_format's results do. */
#ifndef SCREENS_PROMPTS_H
#define SCREENS_PROMPTS_H

#include "formats/labels.h"
#include "formats/plugin_info.h"
#include "input.h"

/* Starts afresh. The launcher's lists are worked through `in`, which must last. */
void prompts_begin(const input *in);

/* Says which game is playing or is chosen at the menu, and by which keys. Both may be NULL. */
void prompts_follow_game(const plugin_info *game, const keymap *keys);

/* Takes each event from platform_poll. Returns whether some player has changed device. */
bool prompts_follow_input(const pp_event *raw);

/* That game's labels, or NULL for a tool, whose text names keys and buttons for itself. */
const labels *prompts_labels(void);

/* What a button of the device last used does in the launcher's lists, and the reverse: the label of
 * what to press there for PP_A, PP_START or PP_SELECT. */
pp_button prompts_meaning_in_lists(pp_button pressed);
const char *prompts_label_in_lists(pp_button meaning);

/* A key as it is labelled on the player's keyboard: "Q", "Space", "←". */
const char *prompts_key(int key);

#endif
