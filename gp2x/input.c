/* The stick, the buttons and the pointer, as events. */
#include "device.h"

#include <string.h>

/* The registers, in which a bit is 0 while its contact is closed. */
enum { STICK_PINS = 0x1198, BUTTON_PINS = 0x1184, OTHER_PINS = 0x1186 };

/* Controls beyond the pp_buttons, for the same sets of bits. */
enum { LOUDER = PP_BUTTON_COUNT, QUIETER, WHEEL_UP, WHEEL_DOWN, CONTROL_COUNT };
#define BIT(control) (1u << (control))
#define DIRECTIONS (BIT(PP_UP) | BIT(PP_DOWN) | BIT(PP_LEFT) | BIT(PP_RIGHT))
#define FACE_BUTTONS (BIT(PP_A) | BIT(PP_B) | BIT(PP_X) | BIT(PP_Y))
#define REPEATING (BIT(LOUDER) | BIT(QUIETER) | BIT(WHEEL_UP) | BIT(WHEEL_DOWN))

/* In microseconds. Looking no more often than this steps over the bounce of a contact. */
enum { LOOK_INTERVAL = 8000, LONGEST_STEP = 100000, FIRST_REPEAT = 400000, NEXT_REPEAT = 120000 };

enum { QUEUE_SIZE = 64, MOST_EVENTS_IN_A_LOOK = CONTROL_COUNT + 2 };

static bool in_tool;
static struct {
    bool is_open, has_touch;
    uint32_t stale; /* contacts that have been closed since before they meant what they do now */
    uint32_t down;
    pp_vec pointer;
    uint64_t last_look, next_repeat;
    pp_event queue[QUEUE_SIZE];
    uint32_t added, taken;
} input;

/* The contacts go anticlockwise from up. An F100 has eight and neighbours close together, so a
 * diagonal one counts only alone. An F200 has the even four, and closes two for a diagonal. */
static uint32_t stick_directions(uint32_t contacts)
{
    static const uint8_t directions[8] = {
        BIT(PP_UP),   BIT(PP_UP) | BIT(PP_LEFT),    BIT(PP_LEFT),  BIT(PP_DOWN) | BIT(PP_LEFT),
        BIT(PP_DOWN), BIT(PP_DOWN) | BIT(PP_RIGHT), BIT(PP_RIGHT), BIT(PP_UP) | BIT(PP_RIGHT)};
    if (contacts & (contacts - 1))
        contacts &= 0x55;
    uint32_t held = 0;
    for (int i = 0; contacts; i++, contacts >>= 1)
        held |= contacts & 1 ? directions[i] : 0;
    return held;
}

static uint32_t read_contacts(void)
{
    enum { QUIETER_PIN = 1 << 6, LOUDER_PIN = 1 << 7, CLICK_PIN = 1 << 11 };
    static const uint8_t buttons[8] = {PP_START, PP_SELECT, PP_L, PP_R, PP_A, PP_B, PP_X, PP_Y};
    uint32_t held = stick_directions(~CHIP(STICK_PINS) & 0xFF);
    uint32_t pins = ~CHIP(BUTTON_PINS) >> 8 & 0xFF;
    for (int i = 0; pins; i++, pins >>= 1)
        held |= (pins & 1) << buttons[i];
    pins = ~(uint32_t)CHIP(OTHER_PINS);
    /* An F200 has no click, and what its pin reads is not known. */
    return held | (pins & QUIETER_PIN ? BIT(QUIETER) : 0) | (pins & LOUDER_PIN ? BIT(LOUDER) : 0) |
           (pins & CLICK_PIN && !input.has_touch ? BIT(PP_A) : 0);
}

static void add(pp_event event)
{
    event.size = sizeof event;
    event.text = "";
    input.queue[input.added++ % QUEUE_SIZE] = event;
}

static void point_at(pp_vec place)
{
    if (place.x == input.pointer.x && place.y == input.pointer.y)
        return;
    input.pointer = place;
    add((pp_event){.type = PP_EVENT_MOVE, .x = place.x, .y = place.y});
    if (cursor_is_shown())
        add((pp_event){.type = PLATFORM_REDRAW});
}

/* Moves the cursor, and returns the controls with the face buttons made into a mouse's. */
static uint32_t as_mouse(uint32_t held, uint32_t microseconds)
{
    static const uint8_t swaps[][2] = {
        {PP_A, PP_MOUSE1}, {PP_B, PP_MOUSE2}, {PP_Y, WHEEL_UP}, {PP_X, WHEEL_DOWN}};
    const pp_vec lean = {!!(held & BIT(PP_RIGHT)) - !!(held & BIT(PP_LEFT)),
                         !!(held & BIT(PP_DOWN)) - !!(held & BIT(PP_UP))};
    point_at(cursor_steer(lean, microseconds));
    for (int i = 0; i < PP_COUNT(swaps); i++)
        if (held & BIT(swaps[i][0]))
            held ^= BIT(swaps[i][0]) | BIT(swaps[i][1]);
    return held & ~DIRECTIONS;
}

static void report(int control, bool down)
{
    if (control < PP_BUTTON_COUNT)
        add((pp_event){.type = down ? PP_EVENT_PRESS : PP_EVENT_RELEASE, .code = control});
    else if (down && control <= QUIETER)
        add((pp_event){.type = PLATFORM_VOLUME, .code = control == LOUDER ? 1 : -1});
    else if (down)
        add((pp_event){.type = PP_EVENT_WHEEL, .y = control == WHEEL_UP ? 1 : -1});
}

static void report_changes(uint32_t held, uint64_t now)
{
    uint32_t changed = held ^ input.down;
    if (changed & REPEATING) {
        input.next_repeat = now + FIRST_REPEAT;
    } else if (held & REPEATING && now >= input.next_repeat) {
        input.next_repeat = now + NEXT_REPEAT;
        changed |= held & REPEATING;
    }
    input.down = held;
    for (int control = 0; changed >> control; control++)
        if (changed & BIT(control))
            report(control, held & BIT(control));
}

void input_watch(void)
{
    /* While the queue is full, changes wait: a release is never lost. */
    if (!input.is_open || input.added - input.taken > QUEUE_SIZE - MOST_EVENTS_IN_A_LOOK)
        return;
    const uint64_t now = platform_now(), elapsed = now - input.last_look;
    if (elapsed < LOOK_INTERVAL)
        return;
    input.last_look = now;
    uint32_t held = read_contacts();
    input.stale &= held;
    held &= ~input.stale;
    pp_vec touched;
    if (cursor_is_shown()) {
        held = as_mouse(held, elapsed < LONGEST_STEP ? (uint32_t)elapsed : LONGEST_STEP);
    } else if (touch_read(&touched)) {
        point_at(touched);
        held |= BIT(PP_MOUSE1);
    }
    report_changes(held, now);
}

bool input_has_events(void) { return input.added != input.taken; }

bool platform_poll(pp_event *event)
{
    if (!input_has_events())
        input_watch();
    if (!input_has_events())
        return false;
    *event = input.queue[input.taken++ % QUEUE_SIZE];
    return true;
}

platform_device platform_event_device(void) { return DEVICE_GP2X; }

uint32_t platform_key_character(int key)
{
    (void)key;
    return 0;
}

bool input_is_for_a_tool(void) { return in_tool; }

void platform_set_input_use(bool wants_keys, bool is_tool)
{
    (void)wants_keys;
    in_tool = is_tool;
    if (!input.is_open || cursor_is_shown() == (is_tool && !input.has_touch))
        return;
    cursor_show(!cursor_is_shown());
    /* The press that chose a tool must not click in it. */
    input.stale |= read_contacts() & FACE_BUTTONS;
    input.pointer = (pp_vec){-1, -1};
}

void input_open(void)
{
    memset(&input, 0, sizeof input);
    input.is_open = true;
    input.has_touch = touch_open();
    input.pointer = (pp_vec){-1, -1};
    /* The button that started the program may still be down. */
    input.stale = read_contacts();
    cursor_show(in_tool && !input.has_touch);
}

void input_close(void)
{
    input.is_open = false;
    touch_close();
}
