#include "monkey.h"

#include <protoplay/keys.h>

#include <string.h>

enum { MOOD_TICKS = 240, MARGIN = 8, DRAG_STEPS = 6, NO_LEANING = PP_RIGHT + 1 };

static int32_t pick(monkey *m, int32_t low, int32_t high)
{
    return pp_rng_range(&m->rng, low, high);
}
#define PICK_FROM(m, array) ((array)[pick(m, 0, PP_COUNT(array) - 1)])

static bool one_in(monkey *m, int count) { return pick(m, 1, count) == 1; }
static bool now_and_then(monkey *m, int rarity) { return pick(m, 0, 1000 * rarity - 1) < m->haste; }

static void plan(monkey *m, int delay, pp_event event)
{
    const uint32_t tick = m->tick + (uint32_t)delay;
    event.text = event.text ? event.text : "";
    if (m->plan_count < PP_COUNT(m->plan)) {
        m->plan[m->plan_count].tick = tick;
        m->plan[m->plan_count++].event = event;
    }
    m->busy_until = tick > m->busy_until ? tick : m->busy_until;
}

/* ---- Keys and text ---- */

static void strike(monkey *m, int delay, int ticks_held, int key, uint32_t modifiers)
{
    pp_event event = {.type = PP_EVENT_KEY_DOWN, .code = key, .modifiers = modifiers};
    if (key <= PP_KEY_Z)
        event.character = (uint32_t)('a' + key - PP_KEY_A);
    plan(m, delay, event);
    event.type = PP_EVENT_KEY_UP;
    plan(m, delay + ticks_held, event);
}

static int any_key(monkey *m)
{
    return one_in(m, 3) ? pick(m, PP_KEY_HOME, PP_KEY_UP) : pick(m, PP_KEY_A, PP_KEY_SLASH);
}

static const char *any_character(monkey *m)
{
    static char texts['~' + 1][2];
    const int character = pick(m, ' ', '~');
    texts[character][0] = (char)character;
    return texts[character];
}

static const char *any_word(monkey *m)
{
    /* clang-format off */
    static const char *const words[] = {
        "0", "1", "2", "3", "7", "12", "45", "90", "-1", "0.5", "0,001", "30000", "-30000", "1e9",
        "1/0", "x^", "sin(t)", "#abc", "word ", "two words", "é→", "\xff", "%s%n", "<a&\"b>", "\n",
        "F", "F+F", "[-F]", "F -> F[+F]F", "]", "(", "../up", "a/b"};
    /* clang-format on */
    return PICK_FROM(m, words);
}

/* ---- In a game ---- */

static void set_button(monkey *m, int player, int button, bool down)
{
    if ((m->held[player] >> button & 1) == down)
        return;
    m->held[player] ^= 1u << button;
    plan(m, 0,
         (pp_event){
             .type = down ? PP_EVENT_PRESS : PP_EVENT_RELEASE, .player = player, .code = button});
}

static void toggle(monkey *m, int player, int button)
{
    set_button(m, player, button, !(m->held[player] >> button & 1));
}

/* Without a leaning it would never get far from where it started. */
static void steer(monkey *m, int player)
{
    if (m->leaning == NO_LEANING || one_in(m, 3)) {
        toggle(m, player, pick(m, PP_UP, PP_RIGHT));
        return;
    }
    for (int direction = PP_UP; direction <= PP_RIGHT; direction++)
        set_button(m, player, direction, direction == m->leaning);
}

static void use_pad(monkey *m, int player)
{
    if (now_and_then(m, 1))
        steer(m, player);
    if (now_and_then(m, 1))
        toggle(m, player, PP_A);
    if (now_and_then(m, 3)) {
        const int button = pick(m, PP_B, PP_START);
        toggle(m, player, button == PP_START ? PP_SELECT : button);
    }
    if (now_and_then(m, 6)) {
        const int axis = pick(m, 0, PP_AXIS_COUNT - 1);
        const int32_t far = pick(m, axis < PP_LEFT_TRIGGER ? -PP_AXIS_MAX : 0, PP_AXIS_MAX);
        plan(m, 0,
             (pp_event){
                 .type = PP_EVENT_AXIS, .player = player, .code = axis, .x = far * pick(m, 0, 1)});
    }
}

static pp_vec any_place(monkey *m)
{
    pp_vec place;
    place.x = m->reach.x + pick(m, 0, m->reach.width - 1);
    place.y = m->reach.y + pick(m, 0, m->reach.height - 1);
    return m->aim ? m->aim(&m->rng, place) : place;
}

static void point(monkey *m, int delay, pp_vec place)
{
    plan(m, delay, (pp_event){.type = PP_EVENT_MOVE, .x = place.x, .y = place.y});
}

static void play(monkey *m)
{
    for (int player = 0; player < m->players; player++)
        use_pad(m, player);
    if (now_and_then(m, 1))
        point(m, 0, any_place(m));
    if (now_and_then(m, 2))
        toggle(m, 0, PP_MOUSE1);
    if (now_and_then(m, 10))
        toggle(m, 0, pick(m, PP_MOUSE2, PP_MOUSE3));
    if (now_and_then(m, 10))
        plan(m, 0, (pp_event){.type = PP_EVENT_WHEEL, .y = pick(m, 0, 1) * 2 - 1});
    if (m->wants_keys && now_and_then(m, 4))
        plan(m, 0, (pp_event){.type = PP_EVENT_TEXT, .text = any_character(m)});
    if (m->wants_keys && now_and_then(m, 2)) {
        static const uint32_t modifiers[] = {0, 0, 0, 0, PP_SHIFT, PP_CTRL};
        const int key = any_key(m), ticks_held = pick(m, 0, 20);
        if (key != PP_KEY_ESCAPE || m->wants_escape)
            strike(m, 0, ticks_held, key, PICK_FROM(m, modifiers));
    }
}

/* ---- In a tool: one gesture after another ---- */

static void tap(monkey *m, int delay, int ticks_held, int button)
{
    plan(m, delay, (pp_event){.type = PP_EVENT_PRESS, .code = button});
    plan(m, delay + ticks_held, (pp_event){.type = PP_EVENT_RELEASE, .code = button});
}

static int any_mouse_button(monkey *m)
{
    return one_in(m, 6) ? pick(m, PP_MOUSE2, PP_MOUSE3) : PP_MOUSE1;
}

static void click(monkey *m)
{
    const int button = any_mouse_button(m);
    point(m, 0, any_place(m));
    tap(m, 1, pick(m, 0, 1), button);
    if (one_in(m, 8))
        tap(m, 3, 1, button);
}

static void drag(monkey *m)
{
    const pp_vec from = any_place(m);
    pp_vec to = any_place(m);
    if (one_in(m, 2)) {
        const int far = one_in(m, 4) ? m->reach.width : 40;
        to.x = from.x + pick(m, -far, far);
        to.y = from.y + pick(m, -far, far) / 2;
    }
    point(m, 0, from);
    tap(m, 1, DRAG_STEPS + 1, any_mouse_button(m));
    for (int step = 1; step <= DRAG_STEPS; step++)
        point(m, 1 + step,
              (pp_vec){from.x + (to.x - from.x) * step / DRAG_STEPS,
                       from.y + (to.y - from.y) * step / DRAG_STEPS});
    /* Whatever is being dragged may go away under the pointer. */
    if (one_in(m, 8)) {
        const bool undoes = one_in(m, 2);
        strike(m, DRAG_STEPS / 2, 1, undoes ? PP_KEY_Z : PP_KEY_DELETE, undoes ? PP_CTRL : 0);
    }
}

static void turn_wheel(monkey *m)
{
    const int most = one_in(m, 6) ? 40 : 3;
    point(m, 0, any_place(m));
    plan(m, 1, (pp_event){.type = PP_EVENT_WHEEL, .y = pick(m, -most, most)});
}

static void press_key(monkey *m)
{
    static const pp_key common[] = {PP_KEY_ENTER, PP_KEY_ENTER, PP_KEY_ESCAPE, PP_KEY_TAB};
    const int key = one_in(m, 3) ? (int)PICK_FROM(m, common) : any_key(m);
    const uint32_t modifiers = one_in(m, 6) ? PP_SHIFT : 0;
    if (!m->only_edits || key != PP_KEY_TAB)
        strike(m, 0, pick(m, 0, 2), key, modifiers);
}

/* Never Ctrl+Q, which would end the run. */
static void use_shortcut(monkey *m)
{
    static const pp_key edits[] = {PP_KEY_Z, PP_KEY_Z, PP_KEY_Y, PP_KEY_A,
                                   PP_KEY_C, PP_KEY_X, PP_KEY_V, PP_KEY_D};
    static const pp_key files[] = {PP_KEY_S, PP_KEY_S, PP_KEY_E, PP_KEY_E, PP_KEY_O};
    int key = (int)PICK_FROM(m, edits);
    if (!m->only_edits && one_in(m, 3))
        key = one_in(m, 4) ? any_key(m) : (int)PICK_FROM(m, files);
    if (key != PP_KEY_Q)
        strike(m, 0, 1, key, one_in(m, 6) ? PP_CTRL | PP_SHIFT : PP_CTRL);
}

static void type(monkey *m)
{
    pp_event text = {.type = PP_EVENT_TEXT, .modifiers = one_in(m, 8) ? PP_CTRL : 0};
    text.text = one_in(m, 3) ? any_character(m) : any_word(m);
    if (one_in(m, 2))
        click(m);
    plan(m, (int)(m->busy_until - m->tick) + 1, text);
    if (one_in(m, 2))
        strike(m, (int)(m->busy_until - m->tick) + 1, 0, PP_KEY_ENTER, 0);
}

static void press_pad(monkey *m)
{
    const int button = one_in(m, 3) ? PP_A : pick(m, PP_UP, PP_START);
    if (!m->only_edits)
        tap(m, 0, one_in(m, 8) ? 25 : 1, button == PP_START ? PP_SELECT : button);
}

static void resize(monkey *m)
{
    static const pp_event sizes[] = {{.x = 320, .y = 240, .code = 1},
                                     {.x = 640, .y = 480, .code = 1},
                                     {.x = 960, .y = 720, .code = 2},
                                     {.x = 701, .y = 363, .code = 1}};
    pp_event event = PICK_FROM(m, sizes);
    event.type = PP_EVENT_RESIZE;
    plan(m, 0, event);
    m->reach = (pp_rect){-MARGIN, -MARGIN, event.x + 2 * MARGIN, event.y + 2 * MARGIN};
}

static void drop_file(monkey *m)
{
    const char *chosen = NULL;
    int count = 0;
    for (const char *path = NULL; m->drop && (path = buffer_next_string(m->drop, path));)
        chosen = one_in(m, ++count) ? path : chosen;
    if (chosen)
        plan(m, 0, (pp_event){.type = PP_EVENT_DROP, .text = chosen});
}

static void work(monkey *m)
{
    static void (*const gestures[])(monkey *) = {
        click, click,      click,     click,     click,     drag,         drag,         type,
        type,  turn_wheel, press_key, press_key, press_key, use_shortcut, use_shortcut, press_pad};
    if (m->busy_until >= m->tick || pick(m, 0, 199) >= m->haste)
        return;
    m->busy_until = m->tick;
    if (!m->only_edits && one_in(m, 60))
        (one_in(m, 2) ? resize : drop_file)(m);
    else
        PICK_FROM(m, gestures)(m);
}

/* ---- From tick to tick ---- */

monkey monkey_for(const plugin_info *info, pp_vec size, uint32_t seed)
{
    return (monkey){.reach = {-MARGIN, -MARGIN, size.x + 2 * MARGIN, size.y + 2 * MARGIN},
                    .is_tool = info->is_tool,
                    .wants_keys = info->wants_keys,
                    .wants_escape = info->wants_escape,
                    .players = info->players,
                    .rng = pp_rng_seeded(seed)};
}

static void change_mood(monkey *m)
{
    enum { FIRST_LIVELY = 2 };
    static const int hastes[] = {4, 40, 100, 100, 250};
    static const int leanings[] = {NO_LEANING, NO_LEANING, NO_LEANING, PP_UP,  PP_UP,
                                   PP_RIGHT,   PP_RIGHT,   PP_LEFT,    PP_DOWN};
    m->haste = hastes[pick(m, m->tick && !m->is_restless ? 0 : FIRST_LIVELY, PP_COUNT(hastes) - 1)];
    m->leaning = PICK_FROM(m, leanings);
}

bool monkey_next(monkey *m, pp_event *event)
{
    if (!m->has_planned && m->tick % MOOD_TICKS == 0)
        change_mood(m);
    if (!m->has_planned)
        (m->is_tool ? work : play)(m);
    for (int i = 0; i < m->plan_count; i++) {
        if (m->plan[i].tick != m->tick)
            continue;
        *event = m->plan[i].event;
        memmove(m->plan + i, m->plan + i + 1, (size_t)(--m->plan_count - i) * sizeof *m->plan);
        return m->has_planned = true;
    }
    m->tick++;
    return m->has_planned = false;
}

replay *monkey_input(const plugin_info *info, const session_setup *setup, uint32_t ticks)
{
    replay *recorded = replay_create(setup);
    pp_vec size = {info->width, info->height};
    if (info->is_tool) {
        size = (pp_vec){recorded->width = setup->width, recorded->height = setup->height};
        recorded->ui_scale = setup->ui_scale;
    }
    monkey m = monkey_for(info, size, setup->seed);
    for (; recorded->ticks < ticks; recorded->ticks++)
        for (pp_event event; monkey_next(&m, &event);)
            replay_add(recorded, recorded->ticks, &event);
    return recorded;
}
