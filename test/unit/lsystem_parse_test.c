/* The .lsys parser: what it takes, and where it says a mistake is. */
#include "lsystem_stage.h"

#include <protoplay/random.h>

#define KOCH "F+F--F+F"

TEST(rules_pasted_from_a_web_page_mean_the_same_as_typed_ones)
{
    static const char *const rules[] = {
        "F->F+F--F+F",
        "rule F -> F+F--F+F",
        "F = F+F--F+F",
        "F → F + F − − F + F",
        "F=F+F−−F+F",
        "RULE: F ⇒ F+F––F+F",
        "F --> F+F--F+F",
        "F => F+F--F+F",
        "rules : (F → F+F−−F+F)",
        "F\u00a0→\u2009F+F--F+F",
        "p1: F → F+F--F+F",
        "p12 : F = F+F--F+F",
        "rule rules : (F → F+F−−F+F)",
        "F := F+F--F+F",
        "F ::= F+F--F+F",
        "Ｆ\u3000＝\u3000Ｆ＋Ｆ－－F+F",
        "F ➝ F+F--F+F",
        "F -> F+F\nmore --F+F",
        "* < F > * : * -> F+F--F+F  # any",
    };
    for (int i = 0; i < PP_COUNT(rules); i++)
        assert_string_equal(string_of(pp_format("axiom F\ngenerations 1\n%s", rules[i])), KOCH);
    assert_string_equal(string_of("start : A\n(A → AB), (B → A)\ngenerations = 4"), "ABAABABA");
    assert_string_equal(string_of("axiom +-\n+ -> -\n-->+\ngenerations 1"), "-+");
    assert_string_equal(string_of("axiom A(0)\nA(t) : t = 0 = B\ngenerations 1"), "B");
    assert_string_equal(string_of("axiom p\np : 1 -> B\ngenerations 1"), "B");
    assert_string_equal(string_of("axiom ωAω\nω -> β\nA ->\ngenerations 1"), "ββ");
    assert_true(pp_lsystem_describe(parsed("axiom F\nF → FF (0.5)\nF → F (0.5)"))->is_random);
}

TEST(numbers_are_read_as_people_write_them)
{
    static const char *const angles[] = {"22.5", "22,5", "22.5°", "= 45/2", ": 2.25e1", "−(−22.5)"};
    for (int i = 0; i < PP_COUNT(angles); i++) {
        const pp_lsystem *system = parsed(pp_format("axiom F\nAngle %s", angles[i]));
        assert_true(pp_lsystem_describe(system)->settings.angle == 22.5);
    }
}

TEST(formulas_follow_the_usual_precedence)
{
    assert_string_equal(string_of("define k 3\naxiom A(1+2*k, 2^3^2, -2^2, 7%4, 8/4/2, 1<2, !3)"),
                        "A(7,512,-4,3,1,1,0)");
    assert_string_equal(string_of("axiom A(0 && 1/0, 2 || 1/0, 1 || 0 && 0, min(3,2), ceil(-.5))"),
                        "A(0,1,1,2,0)");
    assert_string_equal(string_of("axiom A(sin(30), cos(90), tan(45), exp(1), log(10), 2^1.5)"),
                        "A(0.5,0,1,2.718281828,2.302585093,2.828427125)");
}

TEST(a_mistake_is_reported_with_its_line_and_column)
{
    static const char *const cases[][2] = {
        {"axiom F\n  F -> F[+F[-F]", "2:9: this \"[\" is never closed"},
        {"axiom F]", "1:8: this \"]\" has no \"[\""},
        {"axiom F\nF → {F−F", "2:5: this \"{\" is never closed"},
        {"# nothing\nF -> FF", "1:1: there is no axiom"},
        {"axiom", "1:6: expected the axiom's symbols"},
        {"axiom F(1/0)", "1:10: division by zero"},
        {"axiom A(2)\n\n\tA(x) → F(1/x)A(x−1)", "3:12: division by zero"},
        {"axiom A(0)\nA(x) : 1/x > 1 -> F", "2:9: division by zero"},
        {"axiom BA(0)\nB < A(x) -> F(1%x)", "2:16: division by zero"},
        {"axiom F(sqrt(-1))", "1:9: the square root of a negative"},
        {"axiom F(9)\nF(x) -> F(x^x)", "2:12: the result is too large"},
        {"axiom F\nF -> @(1e60)F", "2:6: the step grows too large"},
        {"axiom F(y)", "1:9: \"y\" is neither"},
        {"axiom F(1", "1:10: expected \")\""},
        {"axiom F\nF -> F : -1", "2:1: this rule's weight is negative"},
        {"axiom F\nFF -> F", "2:2: a rule rewrites one symbol"},
        {"axiom F\nF FF", "2:1: expected a rule with an arrow"},
        {"axiom F\nF -> G G -> F", "2:10: an arrow cannot stand here"},
        {"axiom F\n[ -> F", "2:1: \"[\" cannot be rewritten"},
        {"axiom F\naxiom G", "2:1: \"axiom\" is already given on line 1"},
        {"axiom F\ngenerations 2.5", "2:13: expected a whole number"},
        {"axiom F\ncolor 1 2 300", "2:7: expected a whole number from 0 to 255"},
        {"axiom F\nangle random(1,2)", "2:7: \"random\" can only"},
        {"axiom F\ndraw A +", "2:8: \"+\" already has a meaning"},
        {"axiom F\nangle 3\nmore F", "3:1: \"more\" must come straight after"},
        {"axiom F\ncolor 1 2 3\npalette", "3:1: this palette has 0 colours"},
        {"axiom F\nversion 2", "2:1: format version 2 needs a newer"},
        {"axiom F\r\n\r\nF -> \xff", "3:1: expected text"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++)
        assert_contains(mistake_in(cases[i][0]), cases[i][1]);
}

TEST(a_whole_system_pasted_from_a_web_page_gives_no_warning)
{
    static const char text[] = "variables : X F\nConstants : + − [ ]\nstart : X\n"
                               "rules : (X → F[+X]−X), (F → FF)\nangle : 25°\n";
    pp_lsystem_report report;
    pp_lsystem *system = pp_lsystem_parse(text, sizeof text - 1, &report);
    assert_non_null(system);
    assert_int_equal(report.warning_count, 0);
    pp_lsystem_free(system);
}

TEST(likely_slips_are_warnings)
{
    static const char text[] = "axiom A\n  angel 30\nA -> AB\nA -> B\n";
    pp_lsystem_report report;
    pp_lsystem *system = pp_lsystem_parse(text, sizeof text - 1, &report);
    assert_non_null(system);
    pp_lsystem_free(system);
    assert_int_equal(report.warning_count, 3);
    pp_error error;
    pp_lsystem_explain(&error, "a.lsys", &report.warnings[0]);
    assert_string_equal(error.message,
                        "a.lsys:2:3: unknown key \"angel\"; did you mean \"angle\"?");
    assert_contains(report.warnings[1].message, "no symbol draws");
    assert_contains(report.warnings[2].message, "never used, as the one on line 3");
}

TEST(statements_are_found_to_the_byte_even_when_wrong)
{
    static const char text[] =
        "\xef\xbb\xbf# top\r\n\tAxiom:\u00a0F[  # why\r\nF → F−F\rfrob 1\nangle";
    static const char *const expected[] = {"axiom 2 Axiom:\u00a0|F[", "rule 3 |F → F−F",
                                           "? 4 |frob 1", "angle 5 angle|"};
    pp_lsystem_statement found[5];
    assert_int_equal(pp_lsystem_statements(text, sizeof text - 1, NULL, 0), 4);
    assert_int_equal(pp_lsystem_statements(text, sizeof text - 1, found, 5), 4);
    for (int i = 0; i < 4; i++) {
        const pp_lsystem_statement *s = &found[i];
        assert_string_equal(pp_format("%s %d %.*s|%.*s", s->key ? s->key : "?", s->line,
                                      s->value - s->start, text + s->start, s->end - s->value,
                                      text + s->value),
                            expected[i]);
    }
}

TEST(utf_16_from_notepad_keeps_its_places)
{
    static const uint16_t text[] = u"\ufeffaxiom F\r\n F → F]";
    for (int is_big = 0; is_big < 2; is_big++) {
        uint8_t bytes[sizeof text];
        for (size_t i = 0; i < sizeof text; i++)
            bytes[i] = (uint8_t)(text[i / 2] >> ((i + (size_t)is_big) % 2 * 8));
        pp_lsystem_report report;
        assert_null(pp_lsystem_parse(bytes, sizeof bytes - 2, &report));
        assert_int_equal(report.mistake.line, 2);
        assert_int_equal(report.mistake.column, 7);
        assert_int_equal(report.mistake.offset, 32);
    }
}

static const char *mistake_in_repeated(const char *head, const char *part, int times)
{
    growing_text text = {0};
    append(&text, head, strlen(head));
    for (int i = 0; i < times; i++)
        append(&text, part, strlen(part));
    const char *mistake = mistake_in(text.bytes);
    free(text.bytes);
    return mistake;
}

TEST(a_file_past_a_limit_is_refused_with_that_limit)
{
    assert_contains(mistake_in_repeated("axiom F(", "(", 4000), "nested too deeply");
    assert_contains(mistake_in_repeated("axiom F(", "-", 4000), "nested too deeply");
    assert_contains(mistake_in_repeated("axiom F(1", ",1", 8), "at most 8 parameters");
    assert_contains(mistake_in_repeated("axiom F", "\nF -> F", 1025), "at most 1024 rules");
    assert_contains(mistake_in_repeated("axiom F", "\nmore FFFFFFFFFFFFFFFF", 4096),
                    "65536 symbols");
    assert_contains(mistake_in_repeated("axiom F", "\ncolor 1 2 3", 257), "at most 256 colours");
    assert_contains(mistake_in_repeated("axiom F", "\n# a comment that takes up room", 40000),
                    "1 MB");
}

/* The editor parses at every key, so it meets all sorts of half-written text. */
TEST(any_slip_of_the_keyboard_gives_a_drawing_or_a_place_inside_the_text)
{
    static const char good[] = "define k 2\naxiom B(1)A(2,3)\nwidth 1\ncolor 1 2 3\nignore +\n"
                               "(A(x,y) : x>0 && y → F(x/k)[+A(x-1,y)]{.f.+f.} : 2), (F = FF)\n"
                               "B(a) < A(x,y) > F --> !'(a)@A(a,random(0,x))\nmore ~F\n";
    static const char keys[] = "()[]{}<>:,=-># \n\"*1Fx\xe2";
    pp_rng rng = pp_rng_seeded(6);
    int drawn = 0;
    for (int round = 0; round < 3000; round++) {
        char text[sizeof good];
        memcpy(text, good, sizeof good);
        for (int slips = 1 + round % 3; slips > 0; slips--) {
            const int at = pp_rng_range(&rng, 0, sizeof good - 2);
            text[at] = keys[pp_rng_range(&rng, 0, sizeof keys - 1)];
        }
        pp_lsystem_report report;
        pp_lsystem_extent extent;
        pp_lsystem *system = pp_lsystem_parse(text, strlen(text), &report);
        if (system && pp_lsystem_bounds(system, NULL, &extent, &report.mistake)) {
            drawn++;
        } else {
            assert_between(report.mistake.line, 1, 12);
            assert_between(report.mistake.offset, 0, (int64_t)strlen(text));
        }
        pp_lsystem_free(system);
    }
    assert_between(drawn, 100, 2000);
}

TEST(a_system_may_be_laid_out_as_in_a_book)
{
    static const char *const layouts[] = {
        "n=2, δ=22.5°\nX\nX→F−X\nF→FF",
        "n = 2 , δ = 22,5◦\nω : X\np1 : X → F−X\np₂ : F → FF",
        "δ=45/2, n=2\naxiom X\nX→F−X\nF→FF",
        "ω: X\np1: X → F−X\np2: F → FF\nδ = 22.5\nn = 2",
    };
    for (int i = 0; i < PP_COUNT(layouts); i++) {
        assert_string_equal(string_of(layouts[i]), "FF-F-X");
        assert_true(pp_lsystem_describe(parsed(layouts[i]))->settings.angle == 22.5);
    }
    assert_contains(mistake_in("n=2, δ=1/0\nF"), "1:9: division by zero");
    assert_contains(mistake_in("axiom F\nn=2\nFF"), "3:1: expected a rule with an arrow");
}

TEST(a_books_letters_can_still_be_symbols_with_rules)
{
    assert_string_equal(string_of("axiom nδω\nn=nF\nδ = G\nω : 1 -> X\ngenerations 1"), "nFGX");
    assert_string_equal(string_of("axiom n\nn -> 5\ngenerations 1"), "5");
}

TEST(a_weight_may_stand_before_the_arrow)
{
    assert_string_equal(string_of("axiom FFFFFFFF\np1 : F 0.0 → A\np2 : F .5−→ B\nn=1"),
                        "BBBBBBBB");
}
