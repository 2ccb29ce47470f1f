/* The tab for when, where and for how long particles are born. */
#include "controls.h"

#include <string.h>

#define MOMENT RANGE(0, 10, 0, 3600, .unit = "s", .curved = true)

static void timing(editor *e, pp_emitter *emitter)
{
    pp_ui *ui = &e->doc.ui;
    control_number(e, "Delay", &emitter->delay, MOMENT, "Seconds before the first birth");
    bool endless = emitter->duration == PP_ENDLESS;
    if (control_switch(e, "Endless", &endless, "Whether births go on until the game stops them"))
        emitter->duration = endless ? PP_ENDLESS : PP_ONE;
    if (!endless)
        control_number(e, "Duration", &emitter->duration, MOMENT,
                       "Seconds for which the rate and the bursts last, after the delay");
    const pp_ui_range most = {.high = 2000, .most = 1000000, .curved = true};
    control(e, pp_ui_slider_int(ui, "Most alive", &emitter->max_count, &most),
            "Births wait while this many are alive. 0 is no limit");
}

/* Returns whether the user removes it. */
static bool burst(editor *e, pp_burst *b, int number)
{
    pp_ui *ui = &e->doc.ui;
    const pp_ui_range count = {.high = 500, .most = 100000, .curved = true};
    pp_ui_row(ui, 2, (const int[]){0, PP_UI_ICON_WIDTH});
    control(e, pp_ui_slider_int(ui, pp_format("Burst %d", number), &b->count, &count),
            "How many are born at once");
    const bool removed = control_icon(ui, PP_ICON_REMOVE, "##burst", NULL, "Remove this burst");
    control_number(e, "At", &b->time, MOMENT, "When it comes, in seconds after the delay");
    control_number(e, "Every", &b->every, MOMENT, "Seconds until it comes again. 0 is never");
    return removed;
}

static void bursts(editor *e, pp_emitter *emitter)
{
    for (int i = 0; i < emitter->burst_count; i++)
        if (burst(e, &emitter->bursts[i], i + 1)) {
            const int later = --emitter->burst_count - i;
            memmove(emitter->bursts + i, emitter->bursts + i + 1, (size_t)later * sizeof(pp_burst));
            document_edited(e, EDIT_VALUE);
        }
    const bool full = emitter->burst_count == PP_MAX_BURSTS;
    if (control_icon(&e->doc.ui, PP_ICON_ADD, "Add a burst",
                     full ? "An emitter has at most four bursts" : NULL,
                     "Many particles at once, as for an explosion")) {
        emitter->bursts[emitter->burst_count++] = (pp_burst){.count = 30};
        document_edited(e, EDIT_VALUE);
    }
}

static void place(editor *e, pp_emitter *emitter)
{
    static const char *const shapes[] = {"Point", "Line", "Box", "Disc", "Ring", NULL};
    const int32_t before = emitter->shape;
    control_choice(e, "Shape", &emitter->shape, shapes, "The area in which particles are born");
    const bool is_line = emitter->shape == PP_EMIT_LINE;
    if (emitter->shape != before && emitter->shape != PP_EMIT_POINT) {
        /* A shape without a size would look like the one before. */
        if (!emitter->extent.x && !emitter->extent.y)
            emitter->extent.x = PP_FIX(24);
        if (!emitter->extent.y && !is_line)
            emitter->extent.y = emitter->extent.x;
    }
    if (is_line)
        control_pair(e, "End", &emitter->extent.x, &emitter->extent.y,
                     RANGE(-200, 200, -FAR, FAR, .curved = true),
                     "One end of the line, in pixels from its middle");
    else if (emitter->shape != PP_EMIT_POINT)
        control_pair(e, "Reach", &emitter->extent.x, &emitter->extent.y,
                     RANGE(0, 200, 0, FAR, .curved = true),
                     "Half the shape's width and height, in pixels");
    control_pair(e, "Offset", &emitter->offset.x, &emitter->offset.y,
                 RANGE(-200, 200, -FAR, FAR, .curved = true),
                 "Pixels from the effect's position to this emitter. Shift+drag in the preview "
                 "sets it too");
}

void birth_tab(editor *e)
{
    pp_ui *ui = &e->doc.ui;
    pp_emitter *emitter = selected_emitter(e);
    control_number(e, "Rate", &emitter->rate,
                   RANGE(0, 1000, 0, 32767, .unit = "/s", .curved = true),
                   "Births a second. Fractions count");
    control_varied(e, "Life", &emitter->life, RANGE(0, 10, 0, 120, .unit = "s", .curved = true),
                   PP_FIX(5), "Seconds that a particle lives");
    if (pp_ui_section(ui, "Place", true))
        place(e, emitter);
    if (pp_ui_section(ui, "Bursts", true))
        bursts(e, emitter);
    if (pp_ui_section(ui, "Timing", true))
        timing(e, emitter);
}
