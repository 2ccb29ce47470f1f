/* The public headers and the library, as they meet a user's compiler and a user's names. */
#include "support/check.h"
#include "support/process.h"

#include <protoplay.h>

#include <glob.h>

#define LIBRARY TEST_OUT "build/libprotoplay.a"
#define STRICT                                                                                     \
    "-Isdk/include", "-Werror", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion",      \
        "-Wcast-qual", "-Wundef"

/* A compiler takes each file by itself, so one call does for them all. */
static void compile_each_header(const char *compiler, const char *language, const char *standard)
{
    const char *words[128] = {compiler, language, standard, "-fsyntax-only", STRICT};
    int count = 0;
    while (words[count])
        count++;
    glob_t headers;
    assert_int_equal(glob("sdk/include/protoplay/*.h", 0, NULL, &headers), 0);
    assert_int_equal(glob("sdk/include/*.h", GLOB_APPEND, NULL, &headers), 0);
    assert_between(headers.gl_pathc, 40, PP_COUNT(words) - count - 1);
    for (size_t i = 0; i < headers.gl_pathc; i++) {
        const char *name = headers.gl_pathv[i] + strlen("sdk/include/");
        words[count] = scratch(pp_format("%s.source", name));
        /* ISO C forbids a file without a declaration. */
        write_text(words[count++], pp_format("#include <%s>\nextern int declared;\n", name));
    }
    globfree(&headers);
    assert_status(finish(start_arguments(words)), 0);
}

SCRATCH_TEST(each_header_compiles_alone_as_c11)
{
    compile_each_header("gcc", "-xc", "-std=c11");
    compile_each_header("clang", "-xc", "-std=c11");
}

SCRATCH_TEST(each_header_compiles_alone_as_cpp11)
{
    compile_each_header("g++", "-xc++", "-std=c++11");
    compile_each_header("clang++", "-xc++", "-std=c++11");
}

SCRATCH_TEST(hello_builds_as_cpp20_and_plays_as_it_does_in_c)
{
    static const char hello[] = "test/fixtures/hello.c", library[] = LIBRARY;
    static const char in_c[] = FIXTURE("hello");
    const char *in_cpp = scratch("hello.so"), *replay = scratch("walk.replay");
    write_text(scratch("constants.cc"),
               "#include <protoplay.h>\nstatic_assert(PP_FIX(-1.5) == -98304 && PP_FIX(2) == 131072"
               " && PP_DEGREES(22.5) == 4096 && PP_SECONDS(0.5) == 30);\n");
    assert_status(RUN("clang++", "-std=c++20", STRICT, "-fsyntax-only", "-xc++", hello,
                      scratch("constants.cc")),
                  0);
    assert_status(RUN("g++", "-std=c++20", STRICT, "-shared", "-fPIC", "-fvisibility=hidden",
                      TEST_SANITIZED ? "-fsanitize=address,undefined" : "-Wl,-z,defs", "-xc++",
                      hello, scratch("constants.cc"), "-xnone", library, "-o", in_cpp),
                  0);
    write_text(replay, "0 press right\n9 end\n");
    const outcome run = RUN(PROGRAM, "run", in_cpp, "--headless", "--report", "--replay", replay);
    assert_int_equal(reported_number(run.out, "x"), 160);
    assert_string_equal(
        run.out, RUN(PROGRAM, "run", in_c, "--headless", "--report", "--replay", replay).out);
}

static bool starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *line) { return line + strcspn(line, "\n") + 1; }

SCRATCH_TEST(the_library_defines_only_declared_public_names_and_internal_ones)
{
    static const char library[] = LIBRARY;
    const outcome symbols = RUN("nm", "-g", "--defined-only", "--format=posix", library);
    const char *reference = RUN("cat", "docs/reference.md", "docs/reference-editors.md").out;
    int count = 0;
    for (const char *line = symbols.out; *line; line = next_line(line)) {
        const char *name = pp_format("%.*s", (int)strcspn(line, " \n"), line);
        /* A member's heading, and what a compiler adds. */
        if (!*name || strchr(name, ':') || starts(name, "__") || starts(name, "ppi_"))
            continue;
        if (!starts(name, "pp_") || !(strstr(reference, pp_format("%s(", name)) ||
                                      strstr(reference, pp_format("%s[", name))))
            fail_msg("%s is neither public nor ppi_", name);
        count++;
    }
    assert_true(count > 300);
}

SCRATCH_TEST(the_headers_define_only_macros_with_our_prefixes)
{
    write_text(scratch("standard.c"),
               "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n");
    const char *standard = RUN("gcc", "-E", "-dM", scratch("standard.c")).out;
    const char *all = RUN("gcc", "-E", "-dM", "-Isdk/include", "sdk/include/protoplay.h").out;
    assert_contains(all, "#define PP_PLUGIN(");
    for (const char *line = all; *line; line = next_line(line)) {
        const char *name = line + strlen("#define ");
        const int length = (int)strcspn(name, " (\n");
        if (!starts(name, "PP_") && !starts(name, "PPI_") && !starts(name, "pp_") &&
            !starts(name, "PROTOPLAY_") &&
            !strstr(standard, pp_format("#define %.*s", length + 1, name)))
            fail_msg("the headers define %.*s", length, name);
    }
}
