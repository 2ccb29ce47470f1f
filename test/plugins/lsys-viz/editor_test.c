/* Editing and viewing. Koch's rule makes four segments of one, so the counts are powers of four. */
#include "editor_user.h"

static const char koch[] = "# Koch\naxiom F\nrule F -> F+F--F+F  # the bump\nangle 60\n"
                           "heading 0\ngenerations 3\n";

/* As the launcher does, it draws only those that may differ; and checks that the rest do not. */
static int count_frames(int ticks)
{
    static uint32_t shown[960 * 720];
    int count = 0;
    memcpy(shown, harness_render()->pixels, sizeof shown);
    while (ticks-- > 0) {
        harness_tick(1);
        const bool is_kept = harness_session()->is_drawn;
        if (is_kept && ticks % 8 == 0)
            assert_int_equal(memcmp(shown, harness_render()->pixels, sizeof shown), 0);
        if (!is_kept)
            memcpy(shown, harness_render()->pixels, sizeof shown);
        count += !is_kept;
    }
    return count;
}

USER_TEST(it_opens_on_a_drawing_and_then_rests)
{
    user_start(NULL);
    assert_true(user_sees_ink() > 20000);
    assert_false(pp_document_is_unsaved(&now()->doc));
    assert_between(count_frames(120), 0, 4);
    user_key(PP_KEY_SPACE, 0);
    assert_int_equal(count_frames(30), 30);
}

USER_TEST(the_drawing_follows_each_key_and_a_visit_to_a_field_is_one_step_of_undo)
{
    user_start(koch);
    assert_true(user_sees("148 symbols   64 segments"));
    user_types_rules("F -> F+F");
    assert_int_equal(user_counts(), 8);
    user_type("-F");
    assert_int_equal(user_counts(), 27);
    user_key(PP_KEY_Z, PP_CTRL);
    assert_int_equal(user_counts(), 64);
    assert_string_equal(user_saves(), koch);
}

USER_TEST(a_mistake_is_marked_where_it_stands_and_the_last_good_drawing_stays)
{
    static const struct {
        const char *rules, *from_the_mark, *message;
    } cases[] = {{"G -> GG\n\n  F -> F+[F", "[F", "never closed"},
                 {"F -> F]F", "]F", "\"]\""},
                 {"F -> G(2)\nG(x) -> G(1/(x-2))", "/(x-2))", "division by zero"}};
    user_start(koch);
    const int ink = user_sees_ink();
    for (int i = 0; i < PP_COUNT(cases); i++) {
        user_types_rules(cases[i].rules);
        const field *rules = &now()->fields[FIELD_RULES];
        assert_true(rules->mistake_at >= 0);
        assert_string_equal(rules->text + rules->mistake_at, cases[i].from_the_mark);
        assert_true(user_sees(cases[i].message));
        assert_int_equal(user_sees_ink(), ink);
    }
    user_types_rules("F -> FF");
    assert_int_equal(user_counts(), 8);
    assert_int_equal(now()->fields[FIELD_RULES].mistake_at, -1);
}

USER_TEST(a_wiped_axiom_is_marked_and_comes_back_in_its_place)
{
    user_start(koch);
    user_click_beside("Axiom");
    user_key(PP_KEY_A, PP_CTRL);
    user_key(PP_KEY_BACKSPACE, 0);
    assert_int_equal(now()->fields[FIELD_AXIOM].mistake_at, 0);
    assert_true(user_sees("axiom"));
    user_type("FF");
    assert_int_equal(user_counts(), 128);
    assert_contains(user_saves(), "# Koch\naxiom FF\nrule");
}

USER_TEST(rules_pasted_from_a_web_page_draw_the_same)
{
    static const char *const pasted[] = {"F → F + F − − F + F", "F = F+F−−F+F\r\n",
                                         " F->F+F--F+F "};
    user_start(koch);
    const int ink = user_sees_ink();
    for (int i = 0; i < PP_COUNT(pasted); i++) {
        user_types_rules("F -> FF");
        user_types_rules(pasted[i]);
        assert_int_equal(user_counts(), 64);
        assert_int_equal(user_sees_ink(), ink);
    }
}

USER_TEST(too_many_generations_are_refused_with_the_size_and_the_limit_and_nothing_is_lost)
{
    user_start("axiom F\nrule F -> FF\ngenerations 3\n");
    user_set("Generations", "40");
    assert_true(user_sees("1,099,511,627,776") && user_sees("300,000,000"));
    assert_int_equal(user_counts(), 8);
    assert_contains(user_saves(), "generations 40\n");
    user_set("Generations", "60");
    user_types_rules("F -> XX\nX -> XX");
    assert_true(user_sees("the limit is"));
    user_types_rules("F -> F");
    user_set("Generations", "2000000000");
    assert_int_equal(user_counts(), 1);
    assert_false(now()->mistake.message[0]);
}

USER_TEST(a_large_drawing_appears_bit_by_bit_and_can_be_stopped)
{
    user_start(koch);
    user_set("Generations", "11");
    for (int ticks = 0; !now()->stage.is_tracing || now()->stage.trace_ticks < 9; ticks++) {
        assert_true(ticks < 1000);
        harness_tick(1);
    }
    assert_true(user_sees("Drawing 4,194,304 segments"));
    const int early = user_sees_ink();
    harness_tick(8);
    user_key(PP_KEY_ESCAPE, 0);
    const int later = user_sees_ink();
    assert_true(early > 0 && later > early);
    assert_true(user_sees("Stopped"));
    harness_tick(20);
    assert_int_equal(user_sees_ink(), later);
    user_key(PP_KEY_F5, 0);
    user_counts();
    assert_true(user_sees_ink() > later);
}

static pp_color pixel_of_view(int right, int down)
{
    const pp_rect area = now()->view.area;
    return pp_get_pixel(harness_render(), area.x + area.width / 2 + right,
                        area.y + area.height / 2 + down);
}

USER_TEST(the_wheel_zooms_about_the_pointer_a_drag_pans_and_f_fits)
{
    /* A T, whose stem is in the middle. */
    user_start("axiom F[+F][-F]\nwidth 0.02\ngenerations 0\n");
    const pp_rect area = now()->view.area;
    const pp_vec middle = {area.x + area.width / 2, area.y + area.height / 2};
    assert_int_not_equal(pixel_of_view(0, 0), PP_INK);
    user_drag(PP_MOUSE1, middle, (pp_vec){middle.x + 100, middle.y});
    assert_int_equal(pixel_of_view(0, 0), PP_INK);
    assert_int_not_equal(pixel_of_view(100, 0), PP_INK);
    assert_int_equal(pixel_of_view(110, 0), PP_INK);
    user_wheel(8);
    assert_int_not_equal(pixel_of_view(110, 0), PP_INK);
    assert_int_not_equal(pixel_of_view(90, 0), PP_INK);
    user_key(PP_KEY_F, 0);
    assert_int_not_equal(pixel_of_view(0, 0), PP_INK);
    assert_false(pp_document_is_unsaved(&now()->doc));
}

USER_TEST(growth_runs_along_the_branches_or_through_the_generations)
{
    user_start(koch);
    const int whole = user_sees_ink();
    user_set("Growth", "50");
    assert_between(user_sees_ink(), whole * 48 / 100, whole * 52 / 100);
    user_click_text("Branches");
    user_click_text("Generations");
    assert_int_equal(user_counts(), 16);
    user_key(PP_KEY_SPACE, 0);
    harness_tick(120);
    assert_false(now()->is_growing);
    assert_int_equal(user_sees_ink(), whole);
}

USER_TEST(a_new_seed_goes_into_the_file_and_grows_another_plant)
{
    user_start(NULL);
    const int ink = user_sees_ink();
    user_key(PP_KEY_N, 0);
    user_counts();
    assert_int_not_equal(user_sees_ink(), ink);
    user_key(PP_KEY_Z, PP_CTRL);
    user_counts();
    assert_int_equal(user_sees_ink(), ink);
}

USER_TEST(the_look_and_the_text_tabs_edit_the_same_file)
{
    user_start(koch);
    user_click_text("Look");
    user_click_text("+ turns clockwise");
    user_click_icon(PP_ICON_ADD);
    assert_true(now()->stage.figure.extent.bottom < -1);
    user_click_text("Text");
    user_click(((pp_vec){200, 500}));
    user_type("draw G\n");
    assert_int_equal(user_counts(), 0);
    user_click_text("Rules");
    assert_string_equal(now()->fields[FIELD_DRAW].text, "G");
    const char *saved = user_saves();
    assert_string_equal(saved, pp_format("%sclockwise yes\ncolor 125 74 51\ndraw G\n", koch));
}

/* Figure 1.24 f of The Algorithmic Beauty of Plants. */
USER_TEST(a_plant_pasted_from_a_book_into_the_rules_of_a_new_system_sets_all_of_it)
{
    user_start(NULL);
    user_key(PP_KEY_N, PP_CTRL);
    assert_int_equal(user_counts(), 5 * 5 * 5 * 5);
    user_types_rules("n=5, δ=22.5°\nω : X\np1 : X → F−[[X]+X]+F[+FX]−X\np2 : F → FF");
    assert_int_equal(user_counts(), 1488);
    assert_true(now()->settings.angle == 22.5);
    user_type("]");
    const field *rules = &now()->fields[FIELD_RULES];
    assert_int_equal(rules->mistake_at, strlen(rules->text) - 1);
    user_key(PP_KEY_BACKSPACE, 0);
    user_click_text("Look");
    assert_string_equal(now()->fields[FIELD_AXIOM].text, "X");
    assert_null(strstr(now()->fields[FIELD_RULES].text, "δ"));
}

USER_TEST(a_books_directives_count_when_they_are_pasted_into_the_rules)
{
    user_start("axiom F\nrule F -> FF\n");
    user_types_rules("n=1, δ=30°\n#define R 2 /* ratio */\n#ignore: +\n#ignore this\n"
                     "A+B(R)\nA < B(x) : x = R → FFF");
    assert_int_equal(user_counts(), 3);
    user_click_text("Look");
    assert_contains(user_saves(), "#ignore this\n");
}
