/* A page is broken into lines before any of it is typed, so no word starts on one line and jumps to
 * the next. The state counts pages and not bytes, so it suits a text that is edited as it shows. */
#include "../draw/text_layout.h"
#include "../draw/zoom.h"
#include "panel.h"

#include <protoplay/dialogue.h>
#include <protoplay/draw.h>
#include <protoplay/input.h>
#include <protoplay/palette.h>
#include <protoplay/sound.h>

#include <string.h>

enum {
    MARGIN = 8,   /* between the area and the box */
    PADDING = 11, /* between the box's edge and what is in it */
    LEADING = 2,
    USUAL_LINES = 3,
    MOST_LINES = 16,
    LINE_SIZE = 1024,
    USUAL_SPEED = 45,
    MOST_SPEED = 100000,
    SOUND_TICKS = 5,
    TICK_CYCLE = SOUND_TICKS << 16
};

/* Typing rests for as long as so many characters take. */
enum { CLAUSE_REST = 4, SENTENCE_REST = 10 };

#define ALL_TYPED INT32_MAX

typedef struct {
    pp_rect box;
    pp_vec text_at;
    pp_text_style style;
    int lines, line_height;
} box_layout;

typedef struct {
    ppi_text_line lines[MOST_LINES];
    int count;
    bool is_last;
} page;

static box_layout lay_out(const pp_dialogue_card *card)
{
    const pp_rect area = ppi_area_or_canvas(card->area);
    const pp_vec face = card->portrait ? pp_image_size(card->portrait) : (pp_vec){0, 0};
    const int indent = PADDING + (card->portrait ? face.x + PADDING : 0);
    box_layout layout = {.style = card->style};
    layout.lines = card->lines > 0 ? pp_min(card->lines, MOST_LINES) : USUAL_LINES;
    layout.line_height = pp_measure_text("", &card->style).y + LEADING;
    const int height = pp_max(layout.lines * layout.line_height - LEADING, face.y) + 2 * PADDING;
    layout.box = (pp_rect){area.x + MARGIN, area.y + area.height - MARGIN - height,
                           area.width - 2 * MARGIN, height};
    layout.text_at = (pp_vec){layout.box.x + indent, layout.box.y + PADDING};
    layout.style.wrap_width = pp_max(layout.box.width - indent - PADDING, 1);
    layout.style.max_lines = 0;
    layout.style.align = PP_ALIGN_LEFT;
    return layout;
}

static bool is_blank(const ppi_text_line *line)
{
    return line->start + strspn(line->start, " \t\r") >= line->end;
}

/* The last page stands in for any beyond it. */
static page find_page(const char *text, const box_layout *layout, int number)
{
    ppi_layout lines = ppi_layout_start(text ? text : "", &layout->style);
    page found = {.is_last = true};
    bool has_ended = false;
    for (ppi_text_line line; ppi_layout_line(&lines, &line);) {
        if (is_blank(&line)) {
            has_ended = found.count > 0;
            continue;
        }
        if (has_ended) {
            if (number-- <= 0) {
                found.is_last = false;
                break;
            }
            found.count = 0;
        }
        found.lines[found.count++] = line;
        has_ended = found.count == layout->lines;
    }
    return found;
}

/* There is none within "3.14" or "...". */
static int rest_between(uint32_t before, const char *next, const char *line_end)
{
    if (next < line_end && *next != ' ')
        return 0;
    if (before == '.' || before == '!' || before == '?')
        return SENTENCE_REST;
    return before == ',' || before == ';' || before == ':' ? CLAUSE_REST : 0;
}

/* Ends each line where the typing has got to. Returns the number of bytes that this cuts off. */
static ptrdiff_t cut_to_typed(page *shown, pp_fixed typed)
{
    int left = typed / PP_ONE;
    ptrdiff_t cut = 0;
    for (ppi_text_line *line = shown->lines; line < shown->lines + shown->count; line++) {
        const char *next = line->start;
        while (next < line->end && left > 0) {
            const uint32_t character = pp_utf8_next(&next);
            left -= 1 + rest_between(character, next, line->end);
        }
        cut += line->end - next;
        line->end = next;
    }
    return cut;
}

static ptrdiff_t bytes_to_type(page whole, pp_fixed typed) { return cut_to_typed(&whole, typed); }

static bool is_urged(int player)
{
    return pp_player_pressed(player, PP_A) || pp_player_pressed(player, PP_B) ||
           pp_player_pressed(player, PP_MOUSE1);
}

static void type_on(pp_dialogue *dialogue, const pp_dialogue_card *card, const page *shown)
{
    const int speed = card->speed > 0 ? pp_min(card->speed, MOST_SPEED) : USUAL_SPEED;
    const pp_fixed step = pp_div(speed, PP_TICKS_PER_SECOND);
    const pp_fixed lately = pp_max(dialogue->typed - SOUND_TICKS * step, 0);
    if (card->sound && dialogue->ticks % SOUND_TICKS == 0 &&
        bytes_to_type(*shown, lately) != bytes_to_type(*shown, dialogue->typed))
        pp_play(card->sound);
    dialogue->typed = pp_saturate((int64_t)dialogue->typed + step);
}

bool pp_update_dialogue(pp_dialogue *dialogue, const pp_dialogue_card *card)
{
    const box_layout layout = lay_out(card);
    const page shown = find_page(card->text, &layout, dialogue->page);
    const bool is_typing = bytes_to_type(shown, dialogue->typed) > 0;
    const bool is_open = dialogue->ticks > 0;
    dialogue->ticks = dialogue->ticks % TICK_CYCLE + 1;
    if (!is_open || !is_urged(card->player)) {
        if (is_typing)
            type_on(dialogue, card, &shown);
    } else if (is_typing) {
        dialogue->typed = ALL_TYPED;
    } else if (!shown.is_last) {
        dialogue->page++;
        dialogue->typed = 0;
    } else {
        *dialogue = (pp_dialogue){0};
        return true;
    }
    return false;
}

/* ---- Drawing ---- */

static void draw_lines(pp_canvas *canvas, const page *shown, const box_layout *layout)
{
    pp_text_style style = layout->style;
    style.wrap_width = 0;
    for (int i = 0; i < shown->count; i++) {
        const size_t length = (size_t)(shown->lines[i].end - shown->lines[i].start);
        char text[LINE_SIZE];
        pp_copy_text(text, length < sizeof text ? length + 1 : sizeof text, shown->lines[i].start);
        pp_draw_text_with(canvas, text, layout->text_at.x,
                          layout->text_at.y + i * layout->line_height, &style);
    }
}

static void draw_speaker(pp_canvas *canvas, const char *name, const box_layout *layout,
                         pp_color accent)
{
    pp_text_style style = layout->style;
    style.color = PP_INK;
    style.outline = style.shadow = 0;
    style.bold = !style.font;
    style.wrap_width = pp_max(layout->box.width - 4 * PADDING, 1);
    style.max_lines = 1;
    const pp_vec size = pp_measure_text(name, &style);
    const pp_rect tab = {layout->box.x + PADDING, layout->box.y + 3 - size.y, size.x + 12,
                         size.y + 5};
    ppi_fill_tile(canvas, tab.x - 2, tab.y - 2, tab.width + 4, tab.height + 4, PP_INK);
    ppi_draw_raised(canvas, tab, 2, accent);
    pp_draw_text_with(canvas, name, tab.x + 6, tab.y + 2, &style);
}

/* On the box's lower edge: an arrow if more is to come, and a square at the end. */
static void draw_prompt(pp_canvas *canvas, pp_rect box, bool is_last, int32_t ticks,
                        pp_color accent)
{
    enum { MARK_WIDTH = 15 };
    const int x = box.x + box.width - PADDING - MARK_WIDTH, y = box.y + box.height - 9;
    const int bob = ticks >> 4 & 1;
    ppi_fill_tile(canvas, x, y, MARK_WIDTH, 13, PP_INK);
    if (is_last)
        ppi_fill_tile(canvas, x + 4, y + 3 + bob, 6, 6, accent);
    else
        ppi_draw_arrow(canvas, (pp_vec){x + 7, y + 4 + bob}, 5, 1, accent);
}

void pp_draw_dialogue(pp_canvas *canvas, const pp_dialogue *dialogue, const pp_dialogue_card *card)
{
    const pp_canvas before = *canvas;
    const pp_color accent = card->accent ? card->accent : PP_YELLOW;
    const box_layout layout = lay_out(card);
    page shown = find_page(card->text, &layout, dialogue->page);
    const bool is_typing = cut_to_typed(&shown, dialogue->typed) > 0;
    *canvas = ppi_plain_canvas(canvas);
    ppi_draw_panel(canvas, layout.box, accent);
    if (card->portrait)
        pp_draw_image(canvas, card->portrait, layout.box.x + PADDING,
                      layout.box.y + (layout.box.height - pp_image_size(card->portrait).y) / 2);
    if (card->speaker && card->speaker[0])
        draw_speaker(canvas, card->speaker, &layout, accent);
    draw_lines(canvas, &shown, &layout);
    if (!is_typing)
        draw_prompt(canvas, layout.box, shown.is_last, dialogue->ticks, accent);
    *canvas = before;
}
