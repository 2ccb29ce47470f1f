#include "effects.h"

enum {
    LABEL_TICKS = 50,
    HORN_LABEL_TICKS = 30,
    LABEL_RISE_TICKS = 12,
    SHAKE_TICKS = 18,
    LONG_VEHICLE = 50
};

typedef enum { FEATHER, DUST, SPARKLE, RED_PAPER, BLUE_PAPER, PINK_PAPER, YELLOW_PAPER } BitKind;

static const struct {
    const char *animation;
    pp_fixed speed, gravity;
    int ticks;
} bit_kinds[] = {
    [FEATHER] = {"feather", PP_FIX(4), PP_FIX(0.03), 70},
    [DUST] = {"dust", PP_FIX(1), PP_FIX(-0.01), 16},
    [SPARKLE] = {"sparkle", PP_FIX(2.5), 0, 20},
    [RED_PAPER] = {"confetti-red", PP_FIX(6), PP_FIX(0.05), 70},
    [BLUE_PAPER] = {"confetti-blue", PP_FIX(6), PP_FIX(0.05), 70},
    [PINK_PAPER] = {"confetti-pink", PP_FIX(5), PP_FIX(0.05), 70},
    [YELLOW_PAPER] = {"confetti-yellow", PP_FIX(5), PP_FIX(0.05), 70},
};

static void burst(Effects *effects, BitKind kind, int count, int x, int y)
{
    const pp_fixed top_speed = bit_kinds[kind].speed;
    const int ticks = bit_kinds[kind].ticks;
    for (int i = 0; i < count; i++) {
        const pp_angle angle = pp_rng_range(&effects->rng, 0, PP_ONE);
        const pp_fixed speed = pp_rng_range(&effects->rng, top_speed / 3, top_speed);
        const int head_start = pp_rng_range(&effects->rng, 0, ticks / 3);
        effects->bits[effects->next_bit] = (Bit){.at = {PP_FIX(x), PP_FIX(y)},
                                                 .velocity = pp_vec_from_angle(angle, speed),
                                                 .kind = (int32_t)kind,
                                                 .ticks_left = ticks - head_start,
                                                 .age = head_start};
        effects->next_bit = (effects->next_bit + 1) % MAX_BITS;
    }
}

static Label *say(Effects *effects, const char *text, pp_color color, int x, int y)
{
    const int margin = pp_measure_text(text, &(pp_text_style){.bold = true}).x / 2 + 3;
    Label *label = &effects->labels[effects->next_label];
    *label = (Label){.x = PP_FIX(pp_clamp(x, margin, ROAD_WIDTH - margin)),
                     .y = y,
                     .color = color,
                     .ticks_left = LABEL_TICKS};
    pp_copy_text(label->text, sizeof label->text, text);
    effects->next_label = (effects->next_label + 1) % MAX_LABELS;
    return label;
}

static void honk(Effects *effects, const Game *game)
{
    const pp_rect body = game->news.honker;
    const Lane *lane = &game->traffic.lanes[game->chicken.row];
    Label *label = say(effects, body.width > LONG_VEHICLE ? "HONK!" : "Beep!", PP_WHITE,
                       body.x + body.width / 2, body.y - 15);
    label->drift = lane->direction * lane->speed;
    label->ticks_left = HORN_LABEL_TICKS;
}

static void celebrate(Effects *effects, const News *news, pp_vec at)
{
    for (int i = 0; i < MAX_LABELS; i++)
        effects->labels[i].ticks_left = 0;
    for (BitKind paper = RED_PAPER; paper <= YELLOW_PAPER; paper++)
        burst(effects, paper, 9, at.x, at.y - 14);
    say(effects, pp_format("Home! +%d", (int)news->crossing_points), PP_YELLOW, at.x, at.y + 12);
    if (news->bonus_points > 0)
        say(effects, pp_format("Time +%d", (int)news->bonus_points), PP_MINT, at.x, at.y + 24);
}

/* Points are shown behind the chicken, where they hide nothing that it must cross. */
static void answer_news(Effects *effects, const Game *game)
{
    const News *news = &game->news;
    const pp_vec at = game->chicken.at;
    if (news->what & NEWS_HOPPED)
        burst(effects, DUST, 2, game->chicken.from.x, game->chicken.from.y + 3);
    if (news->what & NEWS_LANDED && game->phase_ticks == 0)
        burst(effects, DUST, 6, at.x, at.y + 3);
    if (news->what & NEWS_CORN) {
        burst(effects, SPARKLE, 6, at.x, at.y - 4);
        say(effects, pp_format("+%d", (int)news->corn_points), PP_YELLOW, at.x, at.y + 6);
    }
    if (news->what & NEWS_HORN)
        honk(effects, game);
    if (news->what & NEWS_DODGED) {
        burst(effects, FEATHER, 2, at.x, game->chicken.from.y - 8);
        if (!(news->what & NEWS_CROSSED))
            say(effects, pp_format("Close! +%d", DODGE_POINTS), PP_PINK, at.x, at.y + 17);
    }
    if (news->what & NEWS_HIT) {
        burst(effects, FEATHER, 18, at.x, at.y - 6);
        effects->shake_ticks = SHAKE_TICKS;
    }
    if (news->what & NEWS_CROSSED)
        celebrate(effects, news, at);
    if (news->what & NEWS_NEXT_LEVEL)
        say(effects, pp_format("Level %d", (int)game->level), PP_WHITE, START_X,
            traffic_lane_y(START_ROW) - 30);
}

static void move_bit(Bit *bit)
{
    bit->at = pp_vec_add(bit->at, bit->velocity);
    bit->velocity = pp_vec_scale(bit->velocity, PP_FIX(0.91));
    bit->velocity.y += bit_kinds[bit->kind].gravity;
    bit->ticks_left--;
    bit->age++;
}

static void move_label(Label *label)
{
    label->x += label->drift;
    label->ticks_left--;
    label->age++;
}

void effects_tick(Effects *effects, const Game *game)
{
    for (int i = 0; i < MAX_BITS; i++)
        if (effects->bits[i].ticks_left > 0)
            move_bit(&effects->bits[i]);
    for (int i = 0; i < MAX_LABELS; i++)
        if (effects->labels[i].ticks_left > 0)
            move_label(&effects->labels[i]);
    effects->shake_ticks = pp_approach(effects->shake_ticks, 0, 1);
    answer_news(effects, game);
}

int effects_shake(const Effects *effects)
{
    const int reach = (effects->shake_ticks + 3) / 4;
    return effects->shake_ticks & 2 ? reach : -reach;
}

static void draw_label(const Label *label, pp_canvas *canvas)
{
    const int to_rise = pp_max(LABEL_RISE_TICKS - label->age, 0);
    const pp_text_style style = {
        .color = label->color, .outline = PP_INK, .align = PP_ALIGN_CENTER, .bold = true};
    pp_draw_text_with(canvas, label->text, pp_floor(label->x), label->y + to_rise * to_rise / 16,
                      &style);
}

void effects_draw(const Effects *effects, pp_canvas *canvas)
{
    const pp_sprite *sprite = pp_get_sprite("bits.cfg");
    for (const Bit *bit = effects->bits; bit < effects->bits + MAX_BITS; bit++)
        if (bit->ticks_left > 0)
            pp_draw_sprite(canvas, sprite, bit_kinds[bit->kind].animation, bit->age,
                           pp_floor(bit->at.x), pp_floor(bit->at.y), NULL);
    for (int i = 0; i < MAX_LABELS; i++)
        if (effects->labels[i].ticks_left > 0)
            draw_label(&effects->labels[i], canvas);
}
