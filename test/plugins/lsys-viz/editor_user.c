#include "editor_user.h"

void user_start(const char *text)
{
    user_start_editor(offsetof(editor, doc), "test.lsys", text);
    user_counts();
}

int user_counts(void)
{
    for (int ticks = 0; stage_is_busy(&now()->stage); ticks++) {
        assert_true(ticks < 1000);
        harness_tick(1);
    }
    return now()->stage.figure.extent.segments;
}

void user_types_rules(const char *rules)
{
    user_click(((pp_vec){200, user_scrolls_to("Axiom").y + 40}));
    user_key(PP_KEY_A, PP_CTRL);
    user_type(rules);
}

int user_sees_ink(void)
{
    const pp_rect area = now()->view.area;
    const pp_color paper = now()->scene.look.background;
    const pp_canvas *screen = harness_render();
    int count = 0;
    /* Below where a banner or a progress bar may be. */
    for (int y = area.y + 60; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += pp_get_pixel(screen, x, y) != paper;
    return count;
}
