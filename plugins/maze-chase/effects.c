#include "effects.h"

enum { LABEL_TICKS = 55, LABEL_RISE = 10, SHAKE_TICKS = 16 };

typedef enum { CRUMB, STAR, PUFF } BitKind;

static const struct {
    const char *animation;
    pp_fixed speed;
    int ticks;
} bit_kinds[] = {
    [CRUMB] = {"crumb", PP_FIX(1.6), 14},
    [STAR] = {"star", PP_FIX(3.5), 26},
    [PUFF] = {"puff", PP_FIX(1.8), 26},
};

static void burst(Effects *effects, BitKind kind, int count, pp_vec at)
{
    const pp_angle first = pp_rng_range(&effects->rng, 0, PP_ONE);
    for (int i = 0; i < count; i++) {
        const pp_fixed top_speed = bit_kinds[kind].speed;
        const pp_fixed speed = pp_rng_range(&effects->rng, top_speed / 2, top_speed);
        effects->bits[effects->next_bit] =
            (Bit){at, pp_vec_from_angle(first + i * PP_ONE / count, speed), (int32_t)kind,
                  bit_kinds[kind].ticks};
        effects->next_bit = (effects->next_bit + 1) % MAX_BITS;
    }
}

static void say(Effects *effects, const char *text, pp_color color, pp_vec at)
{
    Label *label = &effects->labels[effects->next_label];
    *label = (Label){
        .at = {pp_round(at.x), pp_round(at.y) - 14}, .color = color, .ticks_left = LABEL_TICKS};
    pp_copy_text(label->text, sizeof label->text, text);
    effects->next_label = (effects->next_label + 1) % MAX_LABELS;
}

static void answer_news(Effects *effects, const Game *game, const Stage *stage)
{
    const uint32_t news = game->news.what;
    const pp_vec mouse = game->mouse.actor.at;
    if (news & NEWS_CHEESE)
        burst(effects, CRUMB, 4, mouse);
    if (news & (NEWS_LANTERN | NEWS_TREAT | NEWS_HURT | NEWS_CLEARED))
        burst(effects, STAR, 12, mouse);
    if (news & (NEWS_CAUGHT | NEWS_TUNNEL | NEWS_STUCK))
        burst(effects, PUFF, 7, mouse);
    if (news & (NEWS_CAUGHT | NEWS_TREAT | NEWS_CLEARED))
        say(effects, pp_format("+%d", (int)game->news.points),
            news & NEWS_CAUGHT ? PP_MINT : PP_YELLOW, mouse);
    if (news & NEWS_STUCK)
        say(effects, "No way on!", PP_WHITE, mouse);
    if (news & NEWS_TREAT_SHOWN)
        burst(effects, STAR, 6,
              maze_to_world(stage->maze, pp_paths_node(stage->paths, stage->maze->start).position));
    if (news & (NEWS_HURT | NEWS_CAUGHT))
        effects->shake_ticks = news & NEWS_HURT ? SHAKE_TICKS : SHAKE_TICKS / 2;
    if (news & NEWS_CLEARED)
        for (int i = 0; i < pp_min(stage->maze->ghost_count, GHOST_KINDS); i++)
            burst(effects, PUFF, 5, game->ghosts[i].actor.at);
}

void effects_tick(Effects *effects, const Game *game, const Stage *stage)
{
    for (Bit *bit = effects->bits; bit < effects->bits + MAX_BITS; bit++) {
        if (bit->ticks_left == 0)
            continue;
        bit->ticks_left--;
        bit->at = pp_vec_add(bit->at, bit->velocity);
        bit->velocity = pp_vec_scale(bit->velocity, PP_FIX(0.9));
    }
    for (Label *label = effects->labels; label < effects->labels + MAX_LABELS; label++)
        label->ticks_left = pp_max(label->ticks_left - 1, 0);
    effects->shake_ticks = pp_max(effects->shake_ticks - 1, 0);
    answer_news(effects, game, stage);
}

static void draw_label(pp_canvas *canvas, const Label *label)
{
    const pp_text_style style = {
        .color = label->color, .outline = PP_INK, .align = PP_ALIGN_CENTER, .bold = true};
    const int margin = pp_measure_text(label->text, &style).x / 2 + 2;
    const int rise = pp_min((LABEL_TICKS - label->ticks_left) / 2, LABEL_RISE);
    const pp_vec camera = canvas->camera;
    pp_draw_text_with(canvas, label->text,
                      pp_clamp(label->at.x, camera.x + margin, camera.x + canvas->width - margin),
                      pp_max(label->at.y - rise, camera.y + PP_SCORE_LINE_HEIGHT), &style);
}

void effects_draw(const Effects *effects, pp_canvas *canvas)
{
    const pp_sprite *sprite = pp_get_sprite("bits.cfg");
    for (const Bit *bit = effects->bits; bit < effects->bits + MAX_BITS; bit++)
        if (bit->ticks_left > 0)
            pp_draw_sprite(canvas, sprite, bit_kinds[bit->kind].animation,
                           bit_kinds[bit->kind].ticks - bit->ticks_left, pp_round(bit->at.x),
                           pp_round(bit->at.y), NULL);
    for (const Label *label = effects->labels; label < effects->labels + MAX_LABELS; label++)
        if (label->ticks_left > 0)
            draw_label(canvas, label);
}

int effects_shake(const Effects *effects)
{
    const int size = (effects->shake_ticks + 5) / 6;
    return effects->shake_ticks & 2 ? size : -size;
}
