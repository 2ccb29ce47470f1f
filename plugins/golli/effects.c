#include "effects.h"

#include "marbles.h"

#define SPARKLE "effects/sparkle.particles"
#define CONFETTI "effects/confetti.particles"

enum { WORD_TICKS = 40, WORD_HEIGHT = 18 };

void effects_start(Effects *effects)
{
    pp_particles_init(effects->pool, sizeof effects->pool, EFFECTS_AT_ONCE, 1);
    effects->popups = (pp_popups){0};
    pp_get_effect(SPARKLE);
    pp_get_effect(CONFETTI);
}

void effects_take(Effects *effects, pp_vec at, int color, int chain)
{
    static const pp_color tints[MARBLE_COLORS] = {PP_PINK, PP_CREAM, PP_LIME,
                                                  PP_MINT, PP_ICE,   PP_PINK};
    /* A chain climbs the pentatonic scale that the music is in. */
    static const int pitches[] = {100, 112, 126, 150, 168, 200, 224, 252};
    pp_play_with("sounds/hop.sound", 100, pitches[pp_min(chain, PP_COUNT(pitches)) - 1],
                 (at.x - MIDDLE) / 3);
    pp_play_effect(effects->pool, SPARKLE, PP_FIX(at.x), PP_FIX(at.y),
                   &(pp_play_options){.tint = tints[color]});
    pp_show_popup(
        &effects->popups, pp_format("%s+%d", chain > 1 ? "Chain " : "", chain * HOP_POINTS), at.x,
        at.y - WORD_HEIGHT,
        &(pp_popup_style){.color = chain > 1 ? PP_YELLOW : PP_WHITE, .ticks = WORD_TICKS});
}

void effects_celebrate(Effects *effects)
{
    pp_play_effect(effects->pool, CONFETTI, PP_FIX(MIDDLE), PP_FIX(PP_SCORE_LINE_HEIGHT), NULL);
}

void effects_tick(Effects *effects)
{
    pp_tick_particles(effects->pool, NULL);
    pp_tick_popups(&effects->popups);
}

void effects_draw(pp_canvas *canvas, const Effects *effects)
{
    pp_draw_particles(canvas, effects->pool);
    pp_draw_popups(canvas, &effects->popups);
}
