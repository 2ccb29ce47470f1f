/* The stick, the buttons and the touch screen, by register and by device. */
#include "machine.h"

enum { STICK_PINS = 0x1198, BUTTON_PINS = 0x1184, VOLUME_PINS = 0x1186 };
enum { STICK = 0xFF, BETWEEN = 0xAA, USB_PRESENT = 1 << 19 };

/* x = (A * raw_x + C) >> 16 and y = (E * raw_y + F) >> 16. They differ from the usual defaults, so
 * a program that does not read the file misses. */
enum { TOUCH_A = 6000, TOUCH_C = -1900000, TOUCH_E = -4400, TOUCH_F = 17200000 };
const char input_calibration[] = "6000 0 -1900000 0 -4400 17200000 65536\n";

/* Two neighbouring directions become the lone contact between them. */
static uint32_t with_diagonal(uint32_t contacts)
{
    for (int between = 1; between < 8; between += 2)
        if ((contacts & STICK) == (1u << (between - 1) | 1u << (between + 1) % 8))
            return (contacts & ~(uint32_t)STICK) | 1u << between;
    return contacts;
}

void model_hold(model *m, uint32_t buttons)
{
    m->chip.contacts =
        m->setup.is_f200 ? buttons & ~(uint32_t)(BETWEEN | PAD_CLICK) : with_diagonal(buttons);
}

bool input_read_register(model *m, uint32_t offset, uint16_t *value)
{
    uint32_t contacts = m->chip.contacts, low;
    /* The pins that are no buttons are at both levels, to catch a program that does not mask. */
    if (offset == STICK_PINS)
        low = (contacts & STICK) | 0x5500;
    else if (offset == BUTTON_PINS)
        low = (contacts & 0xFF00) | 0x0055;
    else if (offset == VOLUME_PINS)
        low = (contacts & PAD_VOLUME_UP ? 1 << 7 : 0) | (contacts & PAD_VOLUME_DOWN ? 1 << 6 : 0) |
              (contacts & PAD_CLICK ? 1 << 11 : 0) | 0x5515;
    else
        return false;
    *value = (uint16_t)~low;
    m->chip.button_reads += offset == BUTTON_PINS;
    return true;
}

uint32_t input_read_gpio(model *m)
{
    m->chip.button_reads++;
    return m->setup.is_f200 ? with_diagonal(m->chip.contacts) | USB_PRESENT : m->chip.contacts;
}

int model_button_reads(const model *m) { return m->chip.button_reads; }

void model_touch(model *m, int x, int y)
{
    m->chip.is_touched = true;
    m->chip.touch_x = x;
    m->chip.touch_y = y;
}

void model_lift(model *m)
{
    m->chip.was_touched |= m->chip.is_touched;
    m->chip.is_touched = false;
}

void model_spoil_touch(model *m, bool is_spoilt) { m->chip.is_touch_spoilt = is_spoilt; }

void input_read_touch(const model *m, uint16_t sample[4])
{
    const chip *c = &m->chip;
    bool has_pressure = c->is_touched || (m->setup.false_touch && !c->was_touched);
    sample[0] = has_pressure ? 200 : 0;
    sample[1] = has_pressure ? (c->touch_x * 65536 + 32768 - TOUCH_C) / TOUCH_A : 0;
    sample[2] = has_pressure ? (c->touch_y * 65536 + 32768 - TOUCH_F) / TOUCH_E : 0;
    sample[3] = 0;
}
