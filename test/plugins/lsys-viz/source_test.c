/* Changing a text's values and nothing else. */
#include "plugins/lsys-viz/source.h"
#include "support/check.h"

static void check_set(const char *before, const char *key, const char *values, const char *after)
{
    pp_writer text = source_copy(before);
    assert_true(source_set(&text, key, values));
    assert_string_equal(text.bytes, after);
    pp_free(text.bytes);
}

static const char three[] =
    "# top\nrule A -> B # a\n# about b\n  B -> C\t# b\nangle 1\nRULE: C -> D\n";

TEST(a_value_is_replaced_and_its_spelling_and_comment_stay)
{
    check_set("Angle = 60   # sixty\r\naxiom F", "angle", "22.5",
              "Angle = 22.5   # sixty\r\naxiom F");
    check_set("angle # none\n", "angle", "1", "angle 1 # none\n");
}

TEST(a_new_key_goes_at_the_end_with_the_files_own_line_endings)
{
    check_set("axiom F\r\n# end", "seed", "3", "axiom F\r\n# end\r\nseed 3\r\n");
    check_set("", "rule", "A -> B\n\n B -> A ", "rule A -> B\nrule B -> A\n");
}

TEST(each_comment_keeps_to_its_rule_as_others_come_and_go)
{
    check_set(three, "rule", "A -> B\nB -> C\nC -> D", three);
    check_set(
        three, "rule", "Z -> Z\nA -> B\nB -> C\nC -> D",
        "# top\nrule Z -> Z\nrule A -> B # a\n# about b\n  B -> C\t# b\nangle 1\nRULE: C -> D\n");
    check_set(three, "rule", "B -> C\nC -> D",
              "# top\n# a\n# about b\n  B -> C\t# b\nangle 1\nRULE: C -> D\n");
    check_set(three, "rule", "A -> B\nB",
              "# top\nrule A -> B # a\n# about b\n  rule B\t# b\nangle 1\n");
}

TEST(a_rule_on_several_lines_is_one_value)
{
    static const char text[] = "rule A -> BB\nmore CC # c\nmore DD\nrule B -> A\n";
    char *values = source_values(text, "rule");
    assert_string_equal(values, "A -> BBCCDD\nB -> A");
    assert_int_equal(source_find(text, (int)(strstr(text, "DD") - text), "rule", values), 9);
    check_set(text, "rule", values, text);
    check_set(text, "rule", "A -> X\nB -> A", "rule A -> X\n# c\nrule B -> A\n");
    pp_free(values);
}

TEST(any_rules_read_back_as_they_were_set_and_no_comment_is_lost)
{
    pp_rng rng = pp_rng_seeded(6);
    pp_writer text = source_copy(three);
    for (int round = 0; round < 300; round++) {
        pp_writer rules = source_copy("");
        for (int left = pp_rng_range(&rng, 0, 5); left > 0; left--)
            pp_write_text(&rules, "%c -> F%s", 'A' + pp_rng_range(&rng, 0, 2),
                          left > 1 ? "\n" : "");
        assert_true(source_set(&text, "rule", rules.bytes));
        char *values = source_values(text.bytes, "rule");
        assert_string_equal(values, rules.bytes);
        pp_free(values);
        pp_free(rules.bytes);
    }
    static const char *const kept[] = {"# top\n", "# a\n", "# about b\n", "# b\n", "angle 1\n"};
    for (int i = 0; i < PP_COUNT(kept); i++)
        assert_contains(text.bytes, kept[i]);
    pp_free(text.bytes);
}

TEST(pasted_directives_go_above_the_formulas_and_remarks_stay_remarks)
{
    char pasted[] = "#define R 1.5 /* ratio */\n#define S R\n#define T 3\n#ignore: +\n#ignore: F\n"
                    "#ignore this\nA -> F(S)\n";
    pp_writer text = source_copy("# top\naxiom A\ndefine T 1 # t\nrule A -> B\n");
    assert_true(source_take_settings(pasted, &text) && source_set(&text, "rule", pasted));
    assert_string_equal(text.bytes,
                        "# top\ndefine R 1.5 /* ratio */\ndefine S R\naxiom A\n"
                        "define T 3 # t\n#ignore this\nrule A -> F(S)\nignore +\nignore F\n");
    pp_free(text.bytes);
    assert_string_equal(source_title("#define R 2\naxiom F\n"), "");
}
