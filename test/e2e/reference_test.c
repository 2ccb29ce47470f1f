/* docs/reference.md against the headers. The compiler is the judge, and not the page's generator.
 */
#include "base/buffer.h"
#include "platform.h"
#include "support/check.h"
#include "support/process.h"

#include <protoplay/format.h>

#include <ctype.h>

#define PAGE "docs/reference.md"
#define ROW "\n| `"

static bool is_in_name(char c) { return isalnum((unsigned char)c) || c == '_'; }

static int name_length(const char *text)
{
    int length = 0;
    while (is_in_name(text[length]))
        length++;
    return length;
}

/* What each row declares, a line each. The caller frees it. */
static buffer declarations(void)
{
    buffer list = {0};
    buffer_print(&list, "\n");
    for (const char *row = read_file(PAGE, NULL); (row = strstr(row, ROW));) {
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

SCRATCH_TEST(the_page_is_what_make_reference_writes)
{
    assert_status(RUN("env", "MAKEFLAGS=", "make", "-s", "reference",
                      pp_format("REFERENCE=%s", scratch("fresh.md"))),
                  0);
    if (strcmp(read_file(scratch("fresh.md"), NULL), read_file(PAGE, NULL)) != 0)
        fail_msg(PAGE " is stale: run `make reference`");
}

SCRATCH_TEST(every_public_function_and_type_has_a_row)
{
    buffer listed = declarations();
    int names = 0;
    for (const char *at = preprocessed("-P"); (at = strstr(at, "pp_")); at += name_length(at)) {
        const char *name = pp_format("%.*s", name_length(at), at);
        if (!is_in_name(at[-1]) && !has_name(listed.bytes, name))
            fail_msg(PAGE " lacks %s", name);
        names++;
    }
    assert_true(names > 500);
    buffer_free(&listed);
}

SCRATCH_TEST(every_public_macro_is_named)
{
    const char *page = read_file(PAGE, NULL);
    int macros = 0;
    for (const char *at = preprocessed("-dM"); (at = strstr(at, "#define "));) {
        at += strlen("#define ");
        if (strncmp(at, "PP_", 3) != 0 && strncmp(at, "pp_", 3) != 0)
            continue;
        const char *name = pp_format("%.*s", name_length(at), at);
        if (at[strlen(name)] == '(' ? !strstr(page, pp_format(ROW "%s(", name))
                                    : !has_name(page, name))
            fail_msg(PAGE " lacks %s", name);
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
