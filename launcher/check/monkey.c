/* Random input with the rhythm of a person's: buttons are held for a while, the pointer travels,
 * and the mood changes every few seconds, so that long holds and long rests occur too. */
#include "examination.h"

#include <protoplay/format.h>
#include <protoplay/keys.h>
#include <protoplay/random.h>

enum { MOOD_TICKS = 240, MARGIN = 8 };

typedef struct {
    const plugin_info *info;
    replay *tape;
    pp_rng rng;
    uint32_t tick;
    int haste; /* in a thousand ticks, how often each kind of thing happens */
    uint32_t held[PP_MAX_PLAYERS];
    pp_vec size, pointer;
} monkey;

static int32_t pick(monkey *m, int32_t low, int32_t high)
{
    return pp_rng_range(&m->rng, low, high);
}
static bool now_and_then(monkey *m, int rarity) { return pick(m, 0, 1000 * rarity - 1) < m->haste; }
static void add(monkey *m, pp_event event) { tape_add(m->tape, m->tick, &event); }

static void toggle(monkey *m, int player, int button)
{
    m->held[player] ^= 1u << button;
    add(m, (pp_event){.type = m->held[player] >> button & 1 ? PP_EVENT_PRESS : PP_EVENT_RELEASE,
                      .player = player,
                      .code = button});
}

static void use_pad(monkey *m, int player)
{
    if (now_and_then(m, 1))
        toggle(m, player, pick(m, PP_UP, PP_RIGHT));
    if (now_and_then(m, 1))
        toggle(m, player, PP_A);
    if (now_and_then(m, 3)) {
        const int button = pick(m, PP_B, PP_START);
        toggle(m, player, button == PP_START ? PP_SELECT : button);
    }
    if (now_and_then(m, 6)) {
        const int axis = pick(m, 0, PP_AXIS_COUNT - 1);
        const int32_t far = pick(m, axis < PP_LEFT_TRIGGER ? -PP_AXIS_MAX : 0, PP_AXIS_MAX);
        add(m,
            (pp_event){
                .type = PP_EVENT_AXIS, .player = player, .code = axis, .x = far * pick(m, 0, 1)});
    }
}

static void use_pointer(monkey *m)
{
    if (now_and_then(m, 1)) {
        m->pointer.x = pick(m, -MARGIN, m->size.x + MARGIN);
        m->pointer.y = pick(m, -MARGIN, m->size.y + MARGIN);
        add(m, (pp_event){.type = PP_EVENT_MOVE, .x = m->pointer.x, .y = m->pointer.y});
    }
    if (now_and_then(m, m->info->is_tool ? 1 : 2))
        toggle(m, 0, PP_MOUSE1);
    if (now_and_then(m, 10))
        toggle(m, 0, pick(m, PP_MOUSE2, PP_MOUSE3));
    if (now_and_then(m, 10))
        add(m, (pp_event){.type = PP_EVENT_WHEEL, .y = pick(m, 0, 1) * 2 - 1});
}

static void use_keys(monkey *m)
{
    if (now_and_then(m, 4)) {
        const char typed[] = {(char)pick(m, ' ', '~'), '\0'};
        add(m, (pp_event){.type = PP_EVENT_TEXT, .text = typed});
    }
    if (!now_and_then(m, 2))
        return;
    static const uint32_t modifiers[] = {0, 0, 0, 0, PP_SHIFT, PP_CTRL};
    const bool is_plain = pick(m, 0, 2) > 0;
    pp_event key = {.type = PP_EVENT_KEY_DOWN};
    key.code = is_plain ? pick(m, PP_KEY_A, PP_KEY_EQUALS) : pick(m, PP_KEY_HOME, PP_KEY_UP);
    key.modifiers = modifiers[pick(m, 0, PP_COUNT(modifiers) - 1)];
    if (key.code <= PP_KEY_Z)
        key.character = (uint32_t)('a' + key.code - PP_KEY_A);
    /* These are Start. */
    if (!m->info->is_tool && (key.code == PP_KEY_ENTER || key.code == PP_KEY_ESCAPE))
        return;
    add(m, key);
    key.type = PP_EVENT_KEY_UP;
    tape_add(m->tape, m->tick + (uint32_t)pick(m, 0, 20), &key);
}

replay *monkey_tape(const plugin_info *info, const session_setup *setup, uint32_t ticks)
{
    static const int moods[] = {4, 40, 100, 100, 250};
    monkey m = {.info = info, .tape = tape_create(setup), .rng = pp_rng_seeded(setup->seed)};
    m.size =
        info->is_tool ? (pp_vec){setup->width, setup->height} : (pp_vec){info->width, info->height};
    if (info->is_tool) {
        m.tape->width = setup->width;
        m.tape->height = setup->height;
        m.tape->ui_scale = setup->ui_scale;
    }
    for (; m.tick < ticks; m.tick++) {
        if (m.tick % MOOD_TICKS == 0)
            m.haste = moods[pick(&m, m.tick ? 0 : 2, PP_COUNT(moods) - 1)];
        for (int player = 0; !info->is_tool && player < info->players; player++)
            use_pad(&m, player);
        use_pointer(&m);
        if (info->wants_keys)
            use_keys(&m);
    }
    tape_cut(m.tape, ticks);
    return m.tape;
}
