/* No workbench: no play is ever `on_bench`, and nothing is watched, kept or drawn. */
#include "workbench/workbench.h"

#include "input.h"
#include "screens/play.h"

void workbench_attach(play *p, const input *devices) { (void)p, (void)devices; }
void workbench_begin(play *p) { (void)p; }
void workbench_detach(play *p) { (void)p; }

/* NOLINTNEXTLINE(readability-non-const-parameter): the real one changes it */
unsigned workbench_poll(play *p, uint64_t *wake)
{
    (void)p, (void)wake;
    return 0;
}

bool workbench_await(const plugin_source *source, const char *problem)
{
    (void)source, (void)problem;
    return false;
}

bool workbench_present(const play *p)
{
    (void)p;
    return false;
}

bool workbench_is_in_use(const play *p)
{
    (void)p;
    return false;
}

bool workbench_take(play *p, const pp_event *raw, bool has_dialog)
{
    (void)p, (void)raw, (void)has_dialog;
    return false;
}

bool workbench_admits(play *p, const pp_event *event)
{
    (void)p, (void)event;
    return true;
}

bool workbench_advance(play *p, int ticks_due)
{
    (void)p, (void)ticks_due;
    return false;
}

const pp_canvas *workbench_frame(const play *p) { return &p->run.session->canvas; }
pp_rect workbench_room(void) { return (pp_rect){0}; }
