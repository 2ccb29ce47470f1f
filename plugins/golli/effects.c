#include "effects.h"

#include "marbles.h"

#define SPARKLE "effects/sparkle.particles"
#define CONFETTI "effects/confetti.particles"

enum { LABEL_TICKS = 40 };

void effects_start(Effects *effects)
{
    pp_particles_init(effects->pool, sizeof effects->pool, EFFECTS_AT_ONCE, 1);
    for (int i = 0; i < LABELS; i++)
        effects->labels[i].ticks_left = 0;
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

    Label *label = &effects->labels[effects->next_label];
    effects->next_label = (effects->next_label + 1) % LABELS;
    *label =
        (Label){.at = at, .color = chain > 1 ? PP_YELLOW : PP_WHITE, .ticks_left = LABEL_TICKS};
    pp_copy_text(label->text, sizeof label->text,
                 pp_format("%s+%d", chain > 1 ? "Chain " : "", chain * HOP_POINTS));
}

void effects_celebrate(Effects *effects)
{
    pp_play_effect(effects->pool, CONFETTI, PP_FIX(MIDDLE), PP_FIX(PP_SCORE_LINE_HEIGHT), NULL);
}

void effects_tick(Effects *effects)
{
    pp_tick_particles(effects->pool, NULL);
    for (int i = 0; i < LABELS; i++)
        effects->labels[i].ticks_left = pp_max(effects->labels[i].ticks_left - 1, 0);
}

void effects_draw(pp_canvas *canvas, const Effects *effects)
{
    pp_draw_particles(canvas, effects->pool);
    for (const Label *label = effects->labels; label < effects->labels + LABELS; label++) {
        const pp_text_style style = {
            .color = label->color, .outline = PP_INK, .align = PP_ALIGN_CENTER, .bold = true};
        const int rise = 14 - label->ticks_left * label->ticks_left / 128;
        if (label->ticks_left)
            pp_draw_text_with(canvas, label->text, label->at.x, label->at.y - 4 - rise, &style);
    }
}
