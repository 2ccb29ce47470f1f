#include "effects.h"

enum { LABEL_TICKS = 55, RISE_TICKS = 16, SHAKE_TICKS = 16, BANNER_SLIDE_TICKS = 14 };

typedef enum { PUFF, FUR, STAR, PAPER } BitKind;

static const struct {
    const char *animation;
    pp_fixed speed, gravity;
    int ticks;
} bit_kinds[] = {
    [PUFF] = {"puff", PP_FIX(2), PP_FIX(-0.02), 24},
    [FUR] = {"fur", PP_FIX(3.5), PP_FIX(0.04), 50},
    [STAR] = {"star", PP_FIX(6), PP_FIX(0.02), 36},
    [PAPER] = {"paper", PP_FIX(9), PP_FIX(0.07), 80},
};

/* Throws bits out from both sides of a block, fanning upwards by as much as `spread`. */
static void burst(Effects *effects, BitKind kind, int row, int count, pp_vec at, pp_angle spread)
{
    for (int i = 0; i < count; i++) {
        const int side = i & 1 ? 1 : -1;
        const pp_angle angle = pp_rng_range(&effects->rng, -spread, spread / 4);
        const pp_fixed top_speed = bit_kinds[kind].speed;
        const pp_fixed speed = pp_rng_range(&effects->rng, top_speed / 4, top_speed);
        const int head_start = pp_rng_range(&effects->rng, 0, bit_kinds[kind].ticks / 4);
        const pp_vec velocity = pp_vec_from_angle(angle, speed);
        effects->bits[effects->next_bit] =
            (Bit){.at = {at.x + side * PP_FIX(BLOCK_WIDTH / 2), at.y},
                  .velocity = {side * velocity.x, velocity.y},
                  .kind = (int32_t)kind,
                  .row = row,
                  .age = head_start,
                  .ticks_left = bit_kinds[kind].ticks - head_start};
        effects->next_bit = (effects->next_bit + 1) % MAX_BITS;
    }
}

/* Each kind of remark has its own place, so that a new one replaces the last. */
enum { POINTS, REMARK };

/* Words stand beside the tower, where they hide nothing that the player aims by. */
static void say(Effects *effects, int place, const char *text, pp_color color, pp_vec at, int side)
{
    Label *label = &effects->labels[place];
    *label = (Label){.y = pp_floor(at.y) - (place == POINTS ? 22 : 16),
                     .scale = place == POINTS ? 2 : 1,
                     .color = color,
                     .ticks_left = LABEL_TICKS};
    const int half =
        pp_measure_text(text, &(pp_text_style){.bold = true, .scale = label->scale}).x / 2;
    label->x =
        pp_clamp(pp_floor(at.x) + side * (BLOCK_WIDTH + half), half + 2, SCREEN_WIDTH - half - 2);
    pp_copy_text(label->text, sizeof label->text, text);
}

static void announce(Effects *effects, const char *text, pp_vec at)
{
    pp_copy_text(effects->banner, sizeof effects->banner, text);
    effects->banner_ticks = BANNER_TICKS;
    for (int row = 0; row < PLAIN_KINDS; row++)
        burst(effects, PAPER, row, 4, at, PP_DEGREES(85));
}

static void answer_landing(Effects *effects, const Game *game, pp_vec seam)
{
    const News *news = &game->news;
    const int kind = game->tower.blocks[0].kind;
    effects->landing = *news;
    effects->landing_ticks = LANDING_TICKS;
    burst(effects, PUFF, 0, 6, seam, PP_DEGREES(20));
    burst(effects, FUR, kind, 6, seam, PP_DEGREES(70));
    say(effects, POINTS, pp_format("+%d", (int)news->points),
        news->what & NEWS_PERFECT || kind == KING ? PP_YELLOW : PP_WHITE, seam, 1);
    if (news->what & NEWS_PERFECT) {
        burst(effects, STAR, kind, 2 * pp_min(2 + game->streak, 7), seam, PP_DEGREES(60));
        say(effects, REMARK,
            game->streak > 1 ? pp_format("Perfect x%d", (int)game->streak) : "Perfect!", PP_CREAM,
            seam, -1);
    } else if (news->what & NEWS_NARROW) {
        say(effects, REMARK, "Phew!", PP_PINK, seam, -1);
    } else if (kind == KING) {
        say(effects, REMARK, "Double!", PP_CREAM, seam, -1);
    }
}

static void answer_loss(Effects *effects, const Game *game)
{
    const pp_vec top = tower_place(&game->tower, 0);
    const bool clipped = game->news.what & NEWS_CLIPPED;
    burst(effects, FUR, game->load.kind, clipped ? 16 : 6, game->load.at, PP_DEGREES(90));
    say(effects, REMARK, clipped ? "Ouch!" : "Missed!", PP_CORAL, top, -pp_sign(game->news.offset));
    effects->labels[POINTS].ticks_left = 0;
    effects->shake_ticks = clipped ? SHAKE_TICKS : 0;
}

static void move_bit(Bit *bit, int scrolled)
{
    bit->at.x += bit->velocity.x;
    bit->at.y += bit->velocity.y + PP_FIX(scrolled);
    bit->velocity = pp_vec_scale(bit->velocity, PP_FIX(0.92));
    bit->velocity.y += bit_kinds[bit->kind].gravity;
    bit->ticks_left--;
    bit->age++;
}

static void grow_older(Effects *effects, int32_t altitude)
{
    for (Bit *bit = effects->bits; bit < effects->bits + MAX_BITS; bit++)
        if (bit->ticks_left > 0)
            move_bit(bit, altitude - effects->altitude);
    for (Label *label = effects->labels; label < effects->labels + MAX_LABELS; label++)
        if (label->ticks_left > 0) {
            label->ticks_left--;
            label->age++;
        }
    effects->altitude = altitude;
    effects->shake_ticks = pp_approach(effects->shake_ticks, 0, 1);
    effects->landing_ticks = pp_approach(effects->landing_ticks, 0, 1);
    effects->banner_ticks = pp_approach(effects->banner_ticks, 0, 1);
}

void effects_tick(Effects *effects, const Game *game, const Settings *settings, bool passed_record)
{
    const uint32_t news = game->news.what;
    const pp_vec seam = tower_place(&game->tower, 1);
    if (news & NEWS_STARTED)
        *effects = (Effects){.rng = effects->rng};
    grow_older(effects, tower_altitude(&game->tower));
    if (news & NEWS_DROPPED)
        burst(effects, FUR, game->load.kind, 2, game->load.at, PP_DEGREES(80));
    if (news & NEWS_LANDED)
        answer_landing(effects, game, seam);
    if (news & NEWS_LOST)
        answer_loss(effects, game);
    if (passed_record)
        announce(effects, "Your tallest yet!", seam);
    else if (news & NEWS_ZONE)
        announce(effects, settings_zone_above(settings, game->tower.floors - 1)->name, seam);
}

int effects_shake(const Effects *effects)
{
    const int reach = (effects->shake_ticks + 3) / 4;
    return effects->shake_ticks & 2 ? reach : -reach;
}

static void draw_label(const Label *label, pp_canvas *canvas)
{
    const int to_rise = pp_max(RISE_TICKS - label->age, 0);
    const pp_text_style style = {.color = label->color,
                                 .outline = PP_INK,
                                 .align = PP_ALIGN_CENTER,
                                 .scale = label->scale,
                                 .bold = true};
    pp_draw_text_with(canvas, label->text, label->x,
                      label->y + to_rise * to_rise / 16 - label->age / 8, &style);
}

/* It slides in at the foot of the screen, under the play. */
static void draw_banner(const Effects *effects, pp_canvas *canvas)
{
    const int from_end = pp_min(effects->banner_ticks, BANNER_TICKS - effects->banner_ticks);
    const int hidden = pp_max(BANNER_SLIDE_TICKS - from_end, 0);
    const pp_text_style style = {
        .color = PP_YELLOW, .shadow = PP_WINE, .align = PP_ALIGN_CENTER, .scale = 2, .bold = true};
    const int width = pp_measure_text(effects->banner, &style).x + 20;
    const int x = MIDDLE_X - width / 2, y = 208 + hidden * hidden / 5;
    pp_fill_round_rect(canvas, x - 1, y - 1, width + 2, 28, 5, PP_INK);
    pp_draw_rect(canvas, x + 2, y + 2, width - 4, 22, PP_STONE);
    pp_draw_text_with(canvas, effects->banner, MIDDLE_X, y + 1, &style);
}

void effects_draw(const Effects *effects, pp_canvas *canvas)
{
    const pp_sprite *sprite = pp_get_sprite("bits.cfg");
    const int columns = pp_sprite_frame_count(sprite) / (KING + 1);
    for (const Bit *bit = effects->bits; bit < effects->bits + MAX_BITS; bit++) {
        if (bit->ticks_left == 0)
            continue;
        const int frame = pp_animation_frame(sprite, bit_kinds[bit->kind].animation, bit->age);
        pp_draw_frame(canvas, sprite, bit->row * columns + frame, pp_floor(bit->at.x),
                      pp_floor(bit->at.y), NULL);
    }
    for (int i = 0; i < MAX_LABELS; i++)
        if (effects->labels[i].ticks_left > 0)
            draw_label(&effects->labels[i], canvas);
    if (effects->banner_ticks > 0)
        draw_banner(effects, canvas);
}
