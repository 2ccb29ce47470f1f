/* The reference against the headers. The compiler is the judge, and not the pages' generator. */
#include "base/buffer.h"
#include "platform.h"
#include "support/check.h"
#include "support/process.h"

#include <protoplay/format.h>

#include <ctype.h>

#define GAMES "reference.md"
#define EDITORS "reference-editors.md"
#define ROW "\n| `"

static bool is_in_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

static int name_length(const char *text)
{
    int length = 0;
    while (is_in_name(text[length]))
        length++;
    return length;
}

static const char *both_pages(void) { return RUN("cat", "docs/" GAMES, "docs/" EDITORS).out; }

/* What each row declares, a line each. The caller frees it. */
static buffer declarations(void)
{
    buffer list = {0};
    buffer_print(&list, "\n");
    for (const char *row = both_pages(); (row = strstr(row, ROW));) {
        row += strlen(ROW);
        buffer_print(&list, "%.*s\n", (int)strcspn(row, "`"), row);
    }
    return list;
}

static bool has_name(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++)
        if (!is_in_name(at[-1]) && !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

static const char *preprocessed(const char *option)
{
    const outcome result = RUN("cc", "-E", option, "-Isdk/include", "sdk/include/protoplay.h");
    assert_status(result, 0);
    return result.out;
}

static void assert_fresh(const char *page)
{
    if (strcmp(read_file(scratch(page), NULL), read_file(pp_format("docs/%s", page), NULL)) != 0)
        fail_msg("docs/%s is stale: run `make reference`", page);
}

SCRATCH_TEST(the_pages_are_what_make_reference_writes)
{
    assert_status(RUN("env", "MAKEFLAGS=", "make", "-s", "reference",
                      pp_format("REFERENCE_FOLDER=%s", scratch("."))),
                  0);
    assert_fresh(GAMES);
    assert_fresh(EDITORS);
}

SCRATCH_TEST(a_new_header_goes_by_its_first_sentence_and_by_what_it_includes)
{
    write_text(scratch("dial.h"), "/* A knob that turns. */\n#include \"grid.h\"\n");
    write_text(scratch("grid.h"), "/* The grid that editors snap to. */\n#include \"rope.h\"\n");
    write_text(scratch("rope.h"), "/* Ropes that swing and tear. Tools may use them too. */\n");
    assert_status(RUN("awk", "-v", pp_format("folder=%s", scratch(".")), "-f",
                      "sdk/tools/reference.awk", scratch("dial.h"), scratch("grid.h"),
                      scratch("rope.h")),
                  0);
    const char *games = read_file(scratch(GAMES), NULL);
    const char *editors = read_file(scratch(EDITORS), NULL);
    assert_contains(games, "## rope.h");
    assert_contains(editors, "## dial.h");
    assert_contains(editors, "## grid.h");
    assert_lacks(games, "## dial.h");
    assert_lacks(games, "## grid.h");
    assert_lacks(editors, "## rope.h");
}

SCRATCH_TEST(every_public_function_and_type_has_a_row)
{
    buffer listed = declarations();
    int names = 0;
    for (const char *at = preprocessed("-P"); (at = strstr(at, "pp_")); at += name_length(at)) {
        const char *name = pp_format("%.*s", name_length(at), at);
        if (!is_in_name(at[-1]) && !has_name(listed.bytes, name))
            fail_msg("the reference lacks %s", name);
        names++;
    }
    assert_true(names > 500);
    buffer_free(&listed);
}

SCRATCH_TEST(every_public_macro_is_named)
{
    const char *page = both_pages();
    int macros = 0;
    for (const char *at = preprocessed("-dM"); (at = strstr(at, "#define "));) {
        at += strlen("#define ");
        if (strncmp(at, "PP_", 3) != 0 && strncmp(at, "pp_", 3) != 0)
            continue;
        const char *name = pp_format("%.*s", name_length(at), at);
        if (at[strlen(name)] == '(' ? !strstr(page, pp_format(ROW "%s(", name))
                                    : !has_name(page, name))
            fail_msg("the reference lacks %s", name);
        macros++;
    }
    assert_true(macros > 100);
}

/* C that compiles only if the headers have what a row declares, with the same type. */
static void print_proof(buffer *proof, const char *row)
{
    const char *bracket = row + strcspn(row, "(["), *name = bracket;
    while (name > row && is_in_name(name[-1]))
        name--;
    const int length = name_length(name);
    if (name == row)
        buffer_print(proof, "#ifndef %.*s\n#error %s is gone\n#endif\n", length, name, row);
    else if (!*bracket && strncmp(row, "typedef ", 8) != 0)
        buffer_print(proof, "_Static_assert(sizeof(%s), \"\");\n", row);
    else
        buffer_print(proof, "_Static_assert(sizeof(__typeof__(%.*s) *), \"\");\n%s;\n", length,
                     name, row);
}

SCRATCH_TEST(every_row_is_in_the_headers_with_the_same_signature)
{
    buffer listed = declarations(), proof = {0};
    buffer_print(&proof, "#include <protoplay.h>\n");
    int rows = 0;
    for (char *row = strtok(listed.bytes, "\n"); row; row = strtok(NULL, "\n"), rows++)
        print_proof(&proof, row);
    assert_true(rows > 400);
    write_text(scratch("proof.c"), proof.bytes);
    assert_status(RUN("cc", "-std=c11", "-fsyntax-only", "-Isdk/include", scratch("proof.c")), 0);
    buffer_free(&listed);
    buffer_free(&proof);
}
