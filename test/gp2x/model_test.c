/* The model itself, tried with probe/: each guard fires, and each trap of the device is there. */
#include "model/model.h"
#include "support/check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PROBE TEST_OUT "build/test/gp2x/probe.elf"

static model *m;

static void boot(const char *deed, model_setup setup)
{
    static const char *arguments[2];
    arguments[0] = deed;
    setup.program = setup.symbols = PROBE;
    setup.arguments = arguments;
    if (m)
        model_free(m);
    m = model_boot(&setup);
}

/* Returns what it printed. */
static const char *finish(void)
{
    assert_false(model_run(m, 600));
    assert_string_equal(model_fault(m) ? model_fault(m) : "", "");
    assert_int_equal(model_get_ending(m).status, 0);
    return model_output(m);
}

static const char *run(const char *deed, model_setup setup)
{
    boot(deed, setup);
    return finish();
}

static const char *fault_of(const char *deed)
{
    boot(deed, (model_setup){0});
    model_run(m, 60);
    return model_fault(m) ? model_fault(m) : "no fault";
}

TEST(an_armv5_instruction_is_a_fault_that_names_the_function)
{
    assert_contains(fault_of("use_clz"), "e16f0f10");
    assert_contains(model_fault(m), "in use_clz");
    assert_contains(fault_of("use_blx"), "not ARMv4T");
    assert_contains(fault_of("use_ldrd"), "not ARMv4T");
}

TEST(thumb_code_is_a_fault) { assert_contains(fault_of("use_thumb"), "Thumb"); }

TEST(an_eabi_call_and_a_newer_kernels_call_are_faults)
{
    assert_contains(fault_of("use_eabi"), "EABI");
    assert_contains(fault_of("call_exit_group"), "248, which Linux 2.4.25 does not have");
}

TEST(a_misaligned_access_is_a_fault)
{
    assert_contains(fault_of("load_misaligned_word"), "misaligned load of 4");
    assert_contains(fault_of("load_misaligned_half"), "misaligned load of 2");
    assert_contains(fault_of("store_misaligned_word"), "misaligned store of 4");
}

TEST(more_than_20_megabytes_of_any_kind_is_a_fault)
{
    run("take_19_megabytes", (model_setup){0});
    assert_between(model_peak_memory(m), 19 << 20, (19 << 20) + 65536);
    assert_contains(fault_of("take_21_megabytes"), "more than 20 MB");
    assert_contains(fault_of("map_21_megabytes"), "more than 20 MB");
    assert_contains(fault_of("fill_heap_and_stack"), "more than 20 MB");
}

TEST(a_bad_address_kills_the_program)
{
    const char *deeds[] = {"write_past_the_heap", "read_past_the_heap", "write_to_code"};
    for (int i = 0; i < PP_COUNT(deeds); i++) {
        assert_string_equal(fault_of(deeds[i]), "no fault");
        assert_int_equal(model_get_ending(m).status, 128 + SIGSEGV);
    }
}

TEST(a_file_that_is_no_arm_program_is_refused)
{
    model *refused = model_boot(&(model_setup){.program = "Makefile"});
    assert_false(model_run(refused, 1));
    assert_string_equal(model_fault(refused), "Makefile: not an ARM program");
    model_free(refused);
}

TEST(misusing_the_hardware_is_a_fault)
{
    assert_contains(fault_of("write_the_counter"), "register 0x0a00");
    assert_contains(fault_of("ask_for_space_too_soon"), "GETOSPACE");
    assert_contains(fault_of("reset_while_playing"), "RESET");
    boot("read_buttons", (model_setup){.not_a_gp2x = true});
    model_run(m, 1);
    assert_contains(model_fault(m), "/dev/mem was opened");
}

TEST(the_shortest_sleep_ends_at_the_kernels_second_tick)
{
    assert_string_equal(run("sleep_briefly", (model_setup){0}), "20 ");
}

/* Ten refreshes at 7,372,800 counts a second. */
TEST(vsync_has_either_polarity_or_is_stuck)
{
    assert_string_equal(run("watch_vsync", (model_setup){0}), "0 12288 ");
    assert_string_equal(run("watch_vsync", (model_setup){.vsync = VSYNC_LOW, .refresh_hz = 50}),
                        "1 14746 ");
    boot("watch_vsync", (model_setup){.vsync = VSYNC_STUCK});
    assert_true(model_run(m, 120));
}

TEST(the_inherited_display_mode_shows_no_picture)
{
    static model_picture picture;
    run("show_without_setting_up", (model_setup){0});
    assert_contains(model_screen(m, &picture), "depth");
}

TEST(drawing_on_the_shown_buffer_and_reading_it_back_are_noticed)
{
    int count;
    run("draw_on_the_shown_buffer", (model_setup){0});
    const model_frame *frames = model_frames(m, &count);
    assert_int_equal(count, 2);
    assert_int_equal(frames[1].torn_bytes, 4);
    assert_int_equal(frames[1].screen_reads, 2);
}

static void note_count_down(void *total, const char *function, uint64_t instructions)
{
    if (strcmp(function, "count_down") == 0)
        *(uint64_t *)total = instructions;
}

/* The slow CPU is stopped many times in the middle of the work. */
TEST(work_is_counted_exactly_and_waits_are_left_out)
{
    int count;
    boot("do_measured_work", (model_setup){.million_ips = 1});
    while (model_run(m, 1)) {
    }
    const model_frame *frames = model_frames(m, &count);
    assert_int_equal(count, 4);
    assert_between(frames[1].instructions, 400000, 400100);
    assert_int_equal(frames[2].instructions - frames[1].instructions, 4 * 1000);
    assert_int_equal(frames[2].bytes_read - frames[1].bytes_read, 4 * 1000);
    assert_int_equal(frames[2].bytes_written - frames[1].bytes_written, 8 * 1000);
    assert_int_equal(frames[2].float_calls, 0);
    assert_int_equal(frames[3].float_calls, 1);
    assert_between(frames[3].instructions, 1, 200);

    uint64_t total = 0;
    model_take_profile(m, note_count_down, &total);
    assert_int_equal(total, 4 * (1 + 100000 + 101000) + 3);
}

/* The stick's register, /dev/GPIO, and whether there is a touch screen. */
TEST(a_diagonal_is_one_contact_on_an_f100_and_two_on_an_f200)
{
    boot("read_buttons", (model_setup){0});
    model_hold(m, PAD_UP | PAD_RIGHT | PAD_A);
    assert_string_equal(finish(), "128 4224 0 ");
    boot("read_buttons", (model_setup){.is_f200 = true});
    model_hold(m, PAD_UP | PAD_RIGHT | PAD_A);
    assert_string_equal(finish(), "65 4224 1 ");
}

TEST(the_default_sound_queue_is_half_a_megabyte_and_the_channels_are_inherited)
{
    assert_string_equal(run("fill_the_default_queue", (model_setup){0}), "524288 -11 ");
    assert_between(model_get_sound(m).longest_queue, 5900000, 5950000);
    assert_string_equal(run("fill_the_default_queue", (model_setup){.left_mono = true}),
                        "262144 -11 ");
}

TEST(a_write_that_blocks_and_an_underrun_are_counted)
{
    run("block_and_run_dry", (model_setup){0});
    assert_int_equal(model_get_sound(m).blocked_writes, 1);
    assert_int_equal(model_get_sound(m).underruns, 1);
}

TEST(the_sound_device_takes_one_writer)
{
    assert_string_equal(run("open_sound_twice", (model_setup){0}), "-16 ");
}

/* Returns the number of ways to lose power that leave neither the old text nor the new. */
static int losses_of(const char *deed, const char *in_the_end)
{
    static const char path[] = MODEL_HOME "/save.txt";
    card *c = card_new();
    card_put(c, path, "old", 3);
    card_record_cuts(c);
    run(deed, (model_setup){.card = c});
    assert_string_equal(card_get(c, path)->bytes, "new");
    int losses = 0;
    for (int i = 0; i < card_cut_count(c); i++) {
        card *left = card_after_cut(c, i);
        const char *text = card_get(left, path)->bytes;
        losses += strcmp(text, "old") != 0 && strcmp(text, "new") != 0;
        card_free(left);
    }
    card_cut_power(c);
    assert_string_equal(card_get(c, path)->bytes, in_the_end);
    card_free(c);
    return losses;
}

TEST(a_save_that_is_safe_on_a_desktop_is_not_on_the_card)
{
    assert_true(losses_of("save_in_place", "old") > 0);
    assert_true(losses_of("save_without_fsync", "old") > 0);
    assert_true(losses_of("save_with_care", "new") > 0);
    assert_int_equal(losses_of("save_with_both_open", "new"), 0);
}

/* ENOENT twice, EROFS, and EINVAL for a name that FAT cannot hold. */
TEST(the_program_sees_no_path_of_the_hosts)
{
    assert_string_equal(run("look_outside", (model_setup){0}), "-2 -2 -30 -22 ");
}

TEST(a_mirrored_card_is_kept_in_its_folder)
{
    char folder[] = TEST_OUT "build/test/gp2x/card-XXXXXX", path[256];
    assert_non_null(mkdtemp(folder));
    card *first = card_new(), *second = card_new();
    assert_true(card_mirror(first, folder));
    run("save_with_care", (model_setup){.card = first});
    assert_true(card_mirror(second, folder));
    assert_string_equal(card_get(second, MODEL_HOME "/save.txt")->bytes, "new");
    card_free(first);
    card_free(second);

    const char *made[] = {MODEL_HOME "/save.txt", MODEL_HOME, ""};
    for (int i = 0; i < PP_COUNT(made); i++) {
        snprintf(path, sizeof path, "%s/%s", folder, made[i]);
        assert_int_equal(remove(path), 0);
    }
}

TEST(a_careless_way_out_is_noticed)
{
    assert_contains(fault_of("start_menu_elsewhere"), "cannot find its files");
    run("leave_a_mess", (model_setup){0});
    model_ending ending = model_get_ending(m);
    assert_true(ending.menu_started);
    assert_false(ending.display_restored);
    assert_false(ending.card_synced);
    assert_int_equal(ending.open_devices, 1);
}
