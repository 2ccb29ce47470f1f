/* The program that `make gp2x` ships, under qemu-arm and as a file. */
#include "gp2x-fixtures/building.h"

#include <unistd.h>

static const char *const program = GP2X_PROGRAM, *const desktop = PROGRAM;
static const char *const elf = GP2X_FOLDER "/protoplay.elf";

#define COMPARE(...)                                                                               \
    assert_same_report(RUN_ARM(program, "run", __VA_ARGS__, "--headless", "--report"),             \
                       RUN(desktop, "run", __VA_ARGS__, "--headless", "--report"))

static void compare_demo(const char *id, const char *demo)
{
    print_message("%s\n", demo);
    COMPARE(id, "--replay", demo);
    /* Only the last frame is drawn, so some on the way get runs of their own. */
    static const char *const stops[] = {"1", "200", "700"};
    for (int i = 0; i < PP_COUNT(stops); i++)
        COMPARE(id, "--replay", demo, "--ticks", stops[i]);
}

SCRATCH_TEST(every_demo_gives_the_frame_state_and_values_of_the_desktop)
{
    for_each_game(compare_demo);
}

static void compare_seed(const char *id, const char *demo)
{
    (void)demo;
    COMPARE(id, "--seed", "4000000000", "--ticks", "90");
}

SCRATCH_TEST(a_seed_gives_the_run_that_it_gives_on_the_desktop) { for_each_game(compare_seed); }

SCRATCH_TEST(it_lists_a_plugin_for_every_folder)
{
    const outcome listed = RUN_ARM(program, "list");
    assert_status(listed, 0);
    assert_string_equal(listed.err, "");
    glob_t folders;
    assert_int_equal(glob("plugins/*/", GLOB_ONLYDIR, NULL, &folders), 0);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const char *id = folders.gl_pathv[i] + strlen("plugins/");
        assert_contains(listed.out, pp_format("%.*s ", (int)strcspn(id, "/"), id));
    }
    globfree(&folders);
}

SCRATCH_TEST(a_file_that_is_not_built_in_is_refused_with_the_reason)
{
    const outcome result = RUN_ARM(program, "run", "other.so", "--headless");
    assert_status(result, 1);
    assert_contains(result.err, "other.so: this program runs only its built-in plugins");
}

/* Were the guard broken, qemu would open the stand-ins under -L and not this machine's devices. */
static void check_opens_no_device(const char *command, const char *id)
{
    static const char *const devices[] = {
        "mem", "fb0", "fb1", "dsp", "mixer", "GPIO", "touchscreen/wm97xx"};
    assert_int_not_equal(access("/usr/gp2x", F_OK), 0);
    for (int i = 0; i < PP_COUNT(devices); i++)
        write_text(scratch(pp_format("root/dev/%s", devices[i])), "");
    const char *copy = scratch("card/protoplay.gpe");
    assert_status(RUN("install", "-D", program, copy), 0);
    const outcome result = RUN_ARM("-L", scratch("root"), "-strace", copy, command, id);
    assert_status(result, 1);
    assert_contains(result.err, "this is not a GP2X");
    assert_contains(result.err, "access(\"/usr/gp2x\"");
    assert_lacks(result.err, "\"/dev/");
    assert_lacks(result.err, "execve");
}

static void check_game_opens_no_device(const char *id, const char *demo)
{
    (void)demo;
    check_opens_no_device("run", id);
}

SCRATCH_TEST(off_a_gp2x_it_opens_no_device_and_says_so)
{
    check_opens_no_device(NULL, NULL);
    for_each_game(check_game_opens_no_device);
}

SCRATCH_TEST(every_system_call_is_an_old_abi_one)
{
    const outcome code = RUN("arm-none-eabi-objdump", "-d", "--no-show-raw-insn", elf);
    assert_status(code, 0);
    int calls = 0;
    for (const char *call = code.out; (call = strstr(call + 1, ":\tsvc")); calls++)
        assert_between(strtol(strchr(call + 2, '\t'), NULL, 0), 0x900001, 0x900000 + 217);
    assert_true(calls >= 10);
}

SCRATCH_TEST(it_is_static_armv4t_code_without_thumb)
{
    const outcome headers = RUN("arm-none-eabi-readelf", "-A", "-l", program);
    assert_status(headers, 0);
    assert_contains(headers.out, "Tag_CPU_arch: v4T\n");
    assert_lacks(headers.out, "Tag_FP_arch");
    assert_lacks(headers.out, "INTERP");
    assert_lacks(headers.out, "DYNAMIC");
    /* These symbols mark where each kind of code begins. */
    const outcome symbols = RUN("arm-none-eabi-nm", "--special-syms", elf);
    assert_contains(symbols.out, " $a\n");
    assert_lacks(symbols.out, " $t\n");
}

SCRATCH_TEST(the_zip_has_the_program_a_32_pixel_icon_and_a_readme)
{
    const char *zip = GP2X_FOLDER "/protoplay.zip";
    assert_string_equal(RUN("unzip", "-Z1", zip).out,
                        "protoplay/protoplay.gpe\nprotoplay/protoplay.png\nprotoplay/readme.txt\n");
    assert_status(RUN("unzip", "-q", zip, "-d", scratch("card")), 0);
    assert_status(RUN_ARM(scratch("card/protoplay/protoplay.gpe"), "list"), 0);
    size_t length;
    const char *icon = read_file(scratch("card/protoplay/protoplay.png"), &length);
    assert_true(length > 24);
    assert_memory_equal(icon + 12, "IHDR\0\0\0\x20\0\0\0\x20", 12);
    assert_contains(read_file(scratch("card/protoplay/readme.txt"), NULL), "L+R+Start");
}
