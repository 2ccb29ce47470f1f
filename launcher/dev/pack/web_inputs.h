/* Which inputs a game uses. A page must know before the game runs, to lay out the touch buttons and
 * to tell the browser whether the wheel is free to scroll. */
#ifndef PACK_WEB_INPUTS_H
#define PACK_WEB_INPUTS_H

#include "base/buffer.h"

/* Adds a word and a space for each that the code in `folder` names: STICK, WHEEL, POINTER or a
 * button. A word may come more than once. */
void web_inputs_find(const char *folder, buffer *words);

#endif
