/* The last lines of the log, as the panel shows them. */
#include "screens/theme.h"
#include "view.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>
#include <protoplay/palette.h>

enum { LOG_LINES = 200, LOG_LINE_SIZE = 256 };

typedef struct {
    pp_log_level level;
    char text[LOG_LINE_SIZE];
} log_entry;

static log_entry entries[LOG_LINES]; /* a ring */
static int logged, scroll;

void log_view_add(pp_log_level level, const char *text)
{
    log_entry *entry = &entries[logged++ % LOG_LINES];
    entry->level = level;
    pp_copy_text(entry->text, sizeof entry->text, text);
    if (logged == 2 * LOG_LINES)
        logged = LOG_LINES;
    /* Someone who has scrolled back is reading. */
    scroll += scroll > 0;
}

void log_view_scroll(int lines_back)
{
    scroll = pp_clamp(scroll + lines_back, 0, pp_max(pp_min(logged, LOG_LINES) - 1, 0));
}

void log_view_draw(pp_canvas *layer, pp_rect box)
{
    static const pp_color colors[] = {PP_MIST, PP_YELLOW, PP_CORAL};
    const int kept = pp_min(logged, LOG_LINES);
    pp_fill_round_rect(layer, box.x, box.y, box.width, box.height, 3, PP_INK);
    if (kept == 0)
        theme_row_text(layer, "What pp_log writes shows here", box,
                       (pp_text_style){.color = PP_STONE, .align = PP_ALIGN_CENTER});

    const int lines = (box.height - 2) / PP_LINE_HEIGHT, bottom = box.y + box.height - 2;
    const pp_rect before = pp_set_clip(layer, (pp_rect){box.x, bottom - lines * PP_LINE_HEIGHT,
                                                        box.width, lines * PP_LINE_HEIGHT});
    for (int back = scroll, y = bottom; back < kept && y > box.y; back++) {
        const log_entry *entry = &entries[(logged - 1 - back) % LOG_LINES];
        const pp_text_style style = {.color = colors[pp_clamp((int)entry->level, 0, PP_LOG_ERROR)],
                                     .wrap_width = box.width - 10,
                                     .max_lines = 3};
        y -= pp_measure_text(entry->text, &style).y;
        pp_draw_text_with(layer, entry->text, box.x + 5, y, &style);
    }
    pp_set_clip(layer, before);
}
