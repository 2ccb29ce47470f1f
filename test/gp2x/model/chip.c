/* The MMSP2's registers: the display, the vsync pin and the counter. */
#include "machine.h"

#include <string.h>

enum {
    COUNTER = 0x0A00,
    VSYNC_PINS = 0x1182,
    CHIP_ID = 0x1836,
    OUTPUT_CONTROL = 0x2800,
    OUTPUT_WIDTH = 0x2816,
    OUTPUT_HEIGHT = 0x2818,
    LAYERS = 0x2880,
    SCALE_HIGH = 0x290A,
    ODD_ADDRESS = 0x290E,
    EVEN_ADDRESS = 0x2912
};
enum { VSYNC_BIT = 0x10, RGB_LAYER = 0x4, OTHER_LAYERS = 0x383 };

#define FB0_ADDRESS 0x03101000u
#define FB1_ADDRESS 0x03381000u
#define PULSE_TIME (250 * MICROSECOND)

/* The counter wraps every ten minutes; here it does so a second after the boot. */
#define COUNTER_HZ 7372800
#define COUNTER_START (0u - COUNTER_HZ)

/* What a program must set, and what it finds: nothing that it could rely on. The addresses are
 * checked apart. */
static const struct {
    uint16_t offset, needed, inherited;
    const char *otherwise;
} display_settings[] = {
    {0x28DA, 0x04AB, 0x02AB, "the depth is not 16 bits"},
    {0x290C, 640, 320, "a line is not 640 bytes"},
    {0x2906, 1024, 512, "the picture is scaled across"},
    {0x2908, 640, 160, "the picture is scaled down"},
    {SCALE_HIGH, 0, 0, "the picture is scaled down"},
    {0x28E2, 0, 8, "the region does not start at the left"},
    {0x28E4, 319, 311, "the region does not end at the right"},
    {0x28E6, 0, 8, "the region does not start at the top"},
    {0x28E8, 239, 231, "the region does not end at the bottom"},
};

static uint32_t get_pair(const chip *c, int offset)
{
    return c->registers[offset / 2] | (uint32_t)c->registers[offset / 2 + 1] << 16;
}

void chip_start(model *m)
{
    chip *c = &m->chip;
    for (int i = 0; i < PP_COUNT(display_settings); i++)
        c->registers[display_settings[i].offset / 2] = display_settings[i].inherited;
    c->registers[CHIP_ID / 2] = 0x2330;
    c->registers[OUTPUT_CONTROL / 2] = 1;
    c->registers[OUTPUT_WIDTH / 2] = MODEL_WIDTH - 1;
    c->registers[OUTPUT_HEIGHT / 2] = MODEL_HEIGHT - 1;
    c->registers[LAYERS / 2] = 0x1200 | RGB_LAYER;
    c->registers[ODD_ADDRESS / 2 + 1] = c->registers[EVEN_ADDRESS / 2 + 1] = UPPER_BASE >> 16;
    memcpy(c->inherited, c->registers, sizeof c->inherited);
    c->flipped_to = c->shown_before = UPPER_BASE;

    /* The frame buffers hold what the last program left. */
    c->upper = memory_from_host(m, UPPER_SIZE);
    memset(c->upper + FB0_ADDRESS - UPPER_BASE, 0x5A, SCREEN_BYTES);
    memset(c->upper + FB1_ADDRESS - UPPER_BASE, 0xA5, SCREEN_BYTES);
}

uint32_t chip_buffer_address(file_kind frame_buffer)
{
    return frame_buffer == FILE_FB0 ? FB0_ADDRESS : FB1_ADDRESS;
}

bool chip_is_restored(const model *m)
{
    return memcmp(m->chip.registers, m->chip.inherited, sizeof m->chip.registers) == 0;
}

/* ---- Vsync and flips ---- */

static int64_t refresh_time(const model *m) { return SECOND / m->setup.refresh_hz; }
static int64_t time_in_refresh(const model *m) { return machine_now(m) % refresh_time(m); }

int64_t chip_next_edge(const model *m)
{
    int64_t phase = time_in_refresh(m);
    return machine_now(m) - phase + (phase < PULSE_TIME ? PULSE_TIME : refresh_time(m));
}

static bool vsync_level(const model *m)
{
    bool in_pulse = time_in_refresh(m) < PULSE_TIME;
    return m->setup.vsync == VSYNC_STUCK || in_pulse == (m->setup.vsync == VSYNC_HIGH);
}

static uint32_t shown_address(const model *m)
{
    return machine_now(m) >= m->chip.latch_time ? m->chip.flipped_to : m->chip.shown_before;
}

bool chip_is_showing(const model *m, const uint8_t *byte)
{
    return (uint32_t)(byte - m->chip.upper) + UPPER_BASE - shown_address(m) < SCREEN_BYTES;
}

/* A flip is complete when both fields point at the other frame buffer. It takes effect as the
 * next pulse ends. */
static void notice_flip(model *m)
{
    chip *c = &m->chip;
    uint32_t address = get_pair(c, ODD_ADDRESS);
    if (address != get_pair(c, EVEN_ADDRESS) || address == c->flipped_to ||
        (address != FB0_ADDRESS && address != FB1_ADDRESS))
        return;
    c->shown_before = shown_address(m);
    c->flipped_to = address;
    int64_t phase = time_in_refresh(m);
    c->latch_time = machine_now(m) + (phase < PULSE_TIME ? 0 : refresh_time(m) - phase);
    m->frame.time = model_time(m);
    buffer_add(&m->frames, &m->frame, sizeof m->frame);
    m->frame = (model_frame){0};
    m->skipped_time += c->flip_stall;
    m->stop_after -= c->flip_stall / m->instruction_time;
}

void model_stall_flips(model *m, int frames)
{
    m->chip.flip_stall = frames * (SECOND / PP_TICKS_PER_SECOND);
}

const char *model_screen(const model *m, model_picture *picture)
{
    const chip *c = &m->chip;
    memcpy(picture, c->upper + c->flipped_to - UPPER_BASE, SCREEN_BYTES);
    if (c->flipped_to == UPPER_BASE)
        return "no frame buffer has been shown";
    for (int i = 0; i < PP_COUNT(display_settings); i++)
        if (c->registers[display_settings[i].offset / 2] != display_settings[i].needed)
            return display_settings[i].otherwise;
    if ((c->registers[LAYERS / 2] & (RGB_LAYER | OTHER_LAYERS)) != RGB_LAYER)
        return "the picture's layer is not the only one";
    return NULL;
}

/* ---- Access ---- */

uint64_t chip_read(uc_engine *cpu, uint64_t offset, unsigned size, void *mapping)
{
    (void)cpu;
    model *m = ((region *)mapping)->machine;
    offset += ((region *)mapping)->first_register;
    uint16_t value = 0;
    if (offset == COUNTER || offset == VSYNC_PINS)
        machine_poll(m);
    if (size != (offset == COUNTER ? 4 : 2))
        machine_fault(m, "a read of %u bytes from the register 0x%04x", size, (unsigned)offset);
    else if (offset == COUNTER)
        return (uint32_t)(COUNTER_START +
                          machine_now(m) / 10000 * (COUNTER_HZ / 100) / MICROSECOND);
    else if (offset == VSYNC_PINS)
        value = vsync_level(m) ? 0xFFFF : 0xFFFF & ~VSYNC_BIT;
    else if (offset == SCALE_HIGH)
        value = m->chip.registers[SCALE_HIGH / 2 - 1]; /* the chip's own quirk */
    else if (!input_read_register(m, (uint32_t)offset, &value))
        value = m->chip.registers[offset / 2];
    return value;
}

static bool is_writable(uint64_t offset)
{
    for (int i = 0; i < PP_COUNT(display_settings); i++)
        if (offset == display_settings[i].offset)
            return true;
    return offset == LAYERS || (offset >= ODD_ADDRESS && offset <= EVEN_ADDRESS + 2);
}

void chip_write(uc_engine *cpu, uint64_t offset, unsigned size, uint64_t value, void *mapping)
{
    (void)cpu;
    model *m = ((region *)mapping)->machine;
    offset += ((region *)mapping)->first_register;
    if (size != 2 || !is_writable(offset)) {
        machine_fault(m, "a write of %u bytes to the register 0x%04x", size, (unsigned)offset);
        return;
    }
    m->chip.registers[offset / 2] = (uint16_t)value;
    notice_flip(m);
}
