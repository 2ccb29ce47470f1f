#ifndef GOLLI_VIEW_H
#define GOLLI_VIEW_H

#include "state.h"

void view_draw(const State *state, pp_canvas *canvas);

#endif
