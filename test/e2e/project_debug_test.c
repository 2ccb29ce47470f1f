/* What is learnt from a game's debug information: where it went wrong, and its state's layout. */
#include "base/buffer.h"
#include "dev/debug/debug_info.h"
#include "support/check.h"
#include "support/compiling.h"

#include <protoplay/format.h>
#include <protoplay/random.h>

#include <stdlib.h>

/* Each is one line, so that its place in this list gives its line. */
static const struct {
    const char *name, *body, *how;
} faults[] = {
    {"null", "*nowhere = 1;", "SIGSEGV"},
    {"divide", "pp_watch(\"x\", 7 / zero);", "SIGFPE"},
    {"in_libc", "pp_watch(\"x\", (int)strlen((char *)nowhere));", "SIGSEGV"},
    {"in_sdk", "pp_clear((pp_canvas *)64, 0);", "SIGSEGV"},
    {"in_inline", "pp_watch(\"x\", pp_timer_running((pp_timer *)nowhere));", "SIGSEGV"},
    {"wild_call", "nothing();", "SIGSEGV"},
    {"recursion", "if (!zero) recursion(); zero++;", "stack overflow"},
    {"trap", "__builtin_trap();", "crashed"},
    {"aborts", "abort();", "SIGABRT"},
    {"libc_assert", "assert(zero);", "SIGABRT"},
    {"exits", "exit(4);", "called exit(4)"},
    {"endless", "for (;;);", "hung"},
    {"busy", "while (!zero) pp_watch(\"x\", twice(pp_random(0, 9)));", "hung"},
};
enum { FIRST_LINE = 10, LINES_EACH = 4 };

static const char *build_faults(void)
{
    buffer code = {0};
    buffer_print(&code,
                 "#include <assert.h>\n#include <stdlib.h>\n#include <string.h>\n"
                 "int *volatile nowhere; volatile int zero; void (*volatile nothing)(void);\n"
                 "int twice(int n) { for (volatile int i = 0; i < 9; i++); return 2 * n; }\n"
                 "void asserts(void) { PP_ASSERT(zero == 1); }\n");
    for (int i = 0; i < PP_COUNT(faults); i++)
        buffer_print(&code, "void %s(void)\n{\n%s\n}\n", faults[i].name, faults[i].body);
    buffer_print(&code, "typedef int State;\nstatic void tick(State *s) {\n");
    for (int i = 0; i < PP_COUNT(faults); i++)
        buffer_print(&code, "if (!strcmp(pp_argument(0), \"%s\")) %s();\n", faults[i].name,
                     faults[i].name);
    buffer_print(&code, "asserts(); }");
    write_trial(code.bytes);
    buffer_free(&code);
    return build_trial();
}

COMPILING_TEST(each_kind_of_fault_is_named_with_its_function_and_line)
{
    const char *library = build_faults();
    for (int i = 0; i < PP_COUNT(faults); i++) {
        const outcome run = RUN(PROGRAM, "run", library, "--headless", "--", faults[i].name);
        assert_status(run, 3);
        assert_contains(run.err, faults[i].how);
        assert_contains(run.err, pp_format(", in %s (game.c:%d)\n", faults[i].name,
                                           FIRST_LINE + i * LINES_EACH));
    }
    assert_contains(RUN(PROGRAM, "run", library, "--headless", "--", "none").err,
                    "game.c:7: assertion failed: zero == 1, in asserts\n");
}

COMPILING_TEST(a_fault_in_optimised_code_is_traced_into_the_header_that_was_inlined)
{
    write_text(scratch(TRIAL "/parts/poke.h"), "static inline void poke(int *p)\n{\n*p = 1;\n}\n");
    write_trial("#include \"parts/poke.h\"\ntypedef struct { int *p; } State;\n"
                "static void tick(State *s) { poke(s->p); }");
    setenv("CFLAGS", "-O2", 1);
    assert_contains(RUN(PROGRAM, "run", build_trial(), "--headless").err,
                    "at tick 0, in poke (parts/poke.h:3)\n");

    setenv("CFLAGS", "-g0 -O0", 1);
    assert_contains(RUN(PROGRAM, "run", build_trial(), "--headless").err,
                    "at tick 0, in poke (compile with -g for the line)\n");
    assert_true(debug_info_state_layout(build_trial()) == DEBUG_INFO_NO_LAYOUT);
}

/* Without the SDK's library, which has no part in a layout and takes time to link. */
static uint64_t layout_of(const char *types, const char *name, const char *body)
{
    write_text(scratch("state.c"),
               pp_format("#include <protoplay/plugin.h>\n%s\nstatic void tick(%s *s) { %s }\n"
                         "PP_PLUGIN(%s, .tick = tick);",
                         types, name, body, name));
    assert_status(RUN("cc", "-g", "-O1", "-shared", "-fPIC", "-Isdk/include", scratch("state.c"),
                      "-o", scratch("state.so")),
                  0);
    const uint64_t layout = debug_info_state_layout(scratch("state.so"));
    assert_true(layout != DEBUG_INFO_NO_LAYOUT);
    return layout;
}

#define TYPES(inner, outer) "typedef struct { " inner " } Part; typedef struct { " outer " } State;"
#define INNER "int32_t x, y; enum { A, B } e;"
#define OUTER "int a, b; Part p[2][3]; int f : 3, g : 5;"

COMPILING_TEST(a_layout_changes_with_the_fields_and_not_with_the_code_or_the_types_name)
{
    const uint64_t first = layout_of(TYPES(INNER, OUTER), "State", "s->a++;");
    assert_true(layout_of(TYPES(INNER, OUTER), "State", "s->b += s->p[1][1].x;") == first);
    assert_true(layout_of("typedef char State; typedef struct { " INNER " } Part;\n"
                          "struct world { " OUTER " };",
                          "struct world", "") == first);

    /* All of the same size as the first. */
    static const char *const changed[] = {
        TYPES(INNER, "int b, a; Part p[2][3]; int f : 3, g : 5;"),
        TYPES(INNER, "int a; float b; Part p[2][3]; int f : 3, g : 5;"),
        TYPES(INNER, "int a, b; Part p[3][2]; int f : 3, g : 5;"),
        TYPES(INNER, "int a, b; Part p[2][3]; int f : 4, g : 4;"),
        TYPES("int32_t y, x; enum { A, B } e;", OUTER),
        TYPES("pp_fixed x, y; enum { A, B } e;", OUTER),
        TYPES("int32_t x, y; enum { B, A } e;", OUTER),
    };
    for (int i = 0; i < PP_COUNT(changed); i++)
        if (layout_of(changed[i], "State", "s->a++;") == first)
            fail_msg("the layout stayed the same with: %s", changed[i]);
}

COMPILING_TEST(a_damaged_file_has_no_layout_or_some_layout_and_harms_no_one)
{
    const uint64_t whole = layout_of(TYPES(INNER, OUTER), "State", "");
    size_t length;
    const char *bytes = read_file(scratch("state.so"), &length), *path = scratch("damaged.so");
    assert_true(debug_info_state_layout(path) == DEBUG_INFO_NO_LAYOUT);
    write_file(path, bytes, length / 2);
    assert_true(debug_info_state_layout(path) == DEBUG_INFO_NO_LAYOUT);

    pp_rng rng = pp_rng_seeded(1);
    int noticed = 0;
    char *copy = must_alloc(length);
    for (int round = 0; round < 40; round++) {
        memcpy(copy, bytes, length);
        for (int i = 0; i < 40; i++) {
            const int32_t at = pp_rng_range(&rng, (int32_t)length / 2, (int32_t)length - 1);
            copy[at] = (char)pp_rng_next(&rng);
        }
        write_file(path, copy, length);
        noticed += debug_info_state_layout(path) != whole;
    }
    free(copy);
    assert_true(noticed > 0);
}

COMPILING_TEST(an_effect_in_a_pool_that_was_never_set_up_is_reported_once_but_not_in_a_full_one)
{
    write_text(scratch(TRIAL "/data/lost.particles"), "emitter\n");
    write_text(scratch(TRIAL "/data/late.particles"), "emitter\n");
    write_trial("typedef struct { pp_particles bare[40], full[PP_PARTICLE_ROOM(9, 1)]; } State;\n"
                "static void tick(State *s) {\n"
                "    if (pp_ticks() == 0) pp_particles_init(s->full, sizeof s->full, 1, 1);\n"
                "    pp_play_effect(s->bare, \"lost.particles\", 0, 0, NULL);\n"
                "    pp_play_effect(s->full, \"late.particles\", 0, 0, NULL);\n"
                "}");
    const outcome run = RUN(PROGRAM, "run", build_trial(), "--headless", "--ticks", "5");
    assert_status(run, 0);
    assert_contains(run.err, "Call pp_particles_init");
    assert_lacks(strstr(run.err, "pp_particles_init"), ".particles");
    assert_lacks(run.err, "late.particles");
}
