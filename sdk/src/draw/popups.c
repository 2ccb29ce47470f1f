#include "../core/formatting.h"

#include "zoom.h"

#include <protoplay/palette.h>
#include <protoplay/popups.h>
#include <protoplay/text.h>

enum { DEFAULT_TICKS = 50, RISE_TICKS = 12, MAX_SCALE = 8, MARGIN = 2, FAR = 1 << 28 };

static pp_text_style text_style(const pp_popup_style *style)
{
    return (pp_text_style){
        .color = style->color, .outline = PP_INK, .scale = style->scale, .bold = true};
}

static bool is_showing(const pp_popups *popups, int index)
{
    return popups->items[index].age < popups->items[index].style.ticks;
}

/* Where it rests, as far as it has drifted. */
static pp_rect box_of(const pp_popups *popups, int index)
{
    pp_rect box = popups->items[index].box;
    box.x +=
        pp_clamp(pp_mul(popups->items[index].age, popups->items[index].style.drift), -FAR, FAR);
    return box;
}

/* Each step goes above one of them for good, so there are no more steps than popups. */
static pp_rect above_the_others(const pp_popups *popups, pp_rect box)
{
    for (int step = 0; step < PP_MAX_POPUPS; step++)
        for (int i = 0; i < PP_MAX_POPUPS; i++)
            if (is_showing(popups, i) && pp_rects_overlap(box, box_of(popups, i)))
                box.y = popups->items[i].box.y - box.height;
    return box;
}

void pp_show_popup(pp_popups *popups, const char *text, int x, int y, const pp_popup_style *style)
{
    const int index = pp_wrap(popups->next, PP_MAX_POPUPS);
    pp_popup_style chosen = style ? *style : (pp_popup_style){0};
    chosen.scale = pp_clamp(chosen.scale, 1, MAX_SCALE);
    chosen.ticks = chosen.ticks ? chosen.ticks : DEFAULT_TICKS;
    popups->next = index + 1;
    popups->items[index].style.ticks = popups->items[index].age = 0;
    ppi_copy_shortened(popups->items[index].text, sizeof popups->items[index].text,
                       text ? text : "");

    const pp_text_style look = text_style(&chosen);
    const pp_vec size = pp_measure_text(popups->items[index].text, &look);
    const pp_rect box = {pp_clamp(x, -FAR, FAR) - size.x / 2, pp_clamp(y, -FAR, FAR), size.x,
                         size.y};
    popups->items[index].box = above_the_others(popups, box);
    popups->items[index].style = chosen;
}

void pp_tick_popups(pp_popups *popups)
{
    for (int i = 0; i < PP_MAX_POPUPS; i++)
        popups->items[i].age += is_showing(popups, i);
}

/* By no more than `most`, so that one whose place scrolls away follows it out of view. */
static int moved_inside(int at, int low, int high, int most)
{
    return pp_clamp(pp_max(pp_min(at, high), low), at - most, at + most);
}

void pp_draw_popups(pp_canvas *canvas, const pp_popups *popups)
{
    const pp_rect sight = ppi_unzoomed_clip(canvas);
    const int left = canvas->camera.x + sight.x + MARGIN;
    const int right = left + sight.width - 2 * MARGIN;
    const int top = canvas->camera.y + sight.y;
    for (int i = 0; i < PP_MAX_POPUPS; i++) {
        if (!is_showing(popups, i))
            continue;
        const pp_rect box = box_of(popups, i);
        const pp_text_style look = text_style(&popups->items[i].style);
        const int to_rise = pp_max(RISE_TICKS - popups->items[i].age, 0);
        const int x = moved_inside(box.x, left, right - box.width, box.width / 2 + MARGIN + 1);
        const int y = moved_inside(box.y + to_rise * to_rise / 16, top, FAR, 2 * box.height);
        pp_draw_text_with(canvas, popups->items[i].text, x, y, &look);
    }
}
