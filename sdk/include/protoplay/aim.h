/* Aiming in a top-down game, with whatever the player has: the right stick, the pointer, or only
 * the directions. It is plain data for a game's state, and all zero is ready to use.
 *
 *     s->hero.velocity = pp_vec_scale(pp_player_direction(0), PP_FIX(1.5));
 *     pp_update_aim(&s->aim, 0, s->hero.position, &s->camera);
 *     if (s->aim.firing) ... pp_vec_from_angle(s->aim.angle, PP_FIX(4)) ... */
#ifndef PROTOPLAY_AIM_H
#define PROTOPLAY_AIM_H

#include "camera.h"

PPI_BEGIN_C

typedef enum pp_aim_source {
    PP_AIM_BY_MOVING, /* the way that the player last moved; keys give only eight of those */
    PP_AIM_BY_STICK,  /* while the right stick is pushed more than a third of the way */
    PP_AIM_BY_POINTER /* for player 0, from a click until A or the right stick is used */
} pp_aim_source;

typedef struct pp_aim {
    pp_angle angle; /* a game may set it: it stays until the player aims again */
    pp_aim_source source;
    bool firing; /* A, the left mouse button, the right trigger or the right stick is in use */

    uint8_t unused[3]; /* in place of padding, which would spoil a state's hash */
} pp_aim;

/* Call once a tick. `from` is the shooter's place in pp_fixed pixels, and `camera` the one that
 * shows it, or NULL in a game that does not scroll. */
void pp_update_aim(pp_aim *aim, int player, pp_vec from, const pp_camera *camera);

PPI_END_C

#endif
