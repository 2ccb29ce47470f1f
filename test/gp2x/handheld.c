#include "handheld.h"

#include <stdio.h>

enum { PATIENCE_FRAMES = 600, TAP_READS = 2, SETTLE_READS = 6 };

model *handheld;

static bool run(int frames)
{
    bool is_running = model_run(handheld, frames);
    if (model_fault(handheld))
        fail_msg("the model stopped: %s\n%s", model_fault(handheld), model_output(handheld));
    return is_running;
}

/* A program that is loading or slow sees no buttons, so time alone would not do. */
static void run_until_buttons_are_read(int times)
{
    int wanted = model_button_reads(handheld) + times;
    for (int frame = 0; model_button_reads(handheld) < wanted && run(1); frame++)
        assert_true(frame < PATIENCE_FRAMES);
}

void switch_off(void)
{
    if (handheld)
        model_free(handheld);
    handheld = NULL;
}

void switch_on(model_setup setup)
{
    switch_off();
    handheld = model_boot(&setup);
    run_until_buttons_are_read(SETTLE_READS);
}

void switch_on_editor(const char *id, card *sd)
{
    switch_on((model_setup){SHIPPED, ARGUMENTS("run", id), .card = sd, .is_f200 = true,
                            .skips_reads = true});
}

void hold(uint32_t buttons, int frames)
{
    model_hold(handheld, buttons);
    run(frames);
}

void tap(uint32_t buttons)
{
    model_hold(handheld, buttons);
    run_until_buttons_are_read(TAP_READS);
    model_hold(handheld, 0);
    run_until_buttons_are_read(SETTLE_READS);
}

void taps(uint32_t button, int count)
{
    for (int i = 0; i < 2 * count; i++) {
        model_hold(handheld, i % 2 ? 0 : button);
        run_until_buttons_are_read(1);
    }
}

void press_in_tool_bar(int place)
{
    taps(PAD_B, 1);
    taps(PAD_RIGHT, place);
    tap(PAD_A);
}

model_ending run_to_the_end(int frames)
{
    if (run(frames))
        fail_msg("the program is still running\n%s", model_output(handheld));
    return model_get_ending(handheld);
}

void assert_back_at_the_system_menu(void)
{
    model_ending ending = run_to_the_end(PATIENCE_FRAMES);
    if (!ending.menu_started)
        fail_msg("it ended with %d and no menu\n%s", ending.status, model_output(handheld));
    assert_true(ending.display_restored);
    assert_true(ending.card_synced);
    assert_int_equal(ending.open_devices, 0);
}

const model_picture *screen(void)
{
    static model_picture picture;
    const char *trouble = model_screen(handheld, &picture);
    if (trouble)
        fail_msg("no picture: %s\n%s", trouble, model_output(handheld));
    return &picture;
}

const char *text_on_card(const card *c, const char *name)
{
    char path[CARD_PATH_SIZE];
    snprintf(path, sizeof path, MODEL_HOME "/%s", name);
    const buffer *bytes = card_get(c, path);
    return bytes ? bytes->bytes : "";
}
