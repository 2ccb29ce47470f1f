/* The keyboard on the screen, for a pad, a stick's cursor or a stylus. */
#include "toolkit.h"

enum { COLUMNS = 12, ROWS = 5, KEY_WIDTH = 22, KEY_HEIGHT = 16, BORDER = 4, HINT_HEIGHT = 13 };

/* The last row's keys, each two columns wide. */
enum { SHIFT, SPACE, LEFT, RIGHT, ERASE, DONE };

static char character_of(const pp_ui *ui, pp_vec key)
{
    static const char *const rows[2][ROWS - 1] = {
        {"1234567890-.", "qwertyuiop[]", "asdfghjkl;'=", "zxcvbnm,/+*_"},
        {"!@#$%^&*()-.", "QWERTYUIOP{}", "ASDFGHJKL:\"|", "ZXCVBNM<>?\\~"}};
    const bool is_last = key.x == COLUMNS - 1 && key.y == ROWS - 2;
    return is_last && ui->typing.many_lines ? '\n' : rows[ui->typing.shifted][key.y][key.x];
}

static void strike_special(pp_ui *ui, int special)
{
    ppi_ui_consume(ui);
    ui->input.modifiers = 0;
    switch (special) {
    case SHIFT: ui->typing.shifted = !ui->typing.shifted; break;
    case SPACE: pp_copy_text(ui->input.text, sizeof ui->input.text, " "); break;
    case LEFT: ui->input.key = PP_KEY_LEFT; break;
    case RIGHT: ui->input.key = PP_KEY_RIGHT; break;
    case ERASE: ui->input.key = PP_KEY_BACKSPACE; break;
    default: ui->input.commit = true; ppi_ui_settle(ui);
    }
}

static void strike(pp_ui *ui, pp_vec key)
{
    if (key.y == ROWS - 1) {
        strike_special(ui, key.x / 2);
        return;
    }
    ppi_ui_consume(ui);
    ui->input.text[0] = character_of(ui, key);
    ui->input.text[1] = '\0';
}

static void follow_pad(pp_ui *ui)
{
    pp_vec *key = &ui->typing.screen_key;
    const int stride = key->y == ROWS - 1 ? 2 : 1;
    switch (ui->input.button) {
    case PP_UP: key->y = pp_wrap(key->y - 1, ROWS); break;
    case PP_DOWN: key->y = pp_wrap(key->y + 1, ROWS); break;
    case PP_LEFT: key->x = pp_wrap(key->x - stride, COLUMNS); break;
    case PP_RIGHT: key->x = pp_wrap(key->x + stride, COLUMNS); break;
    case PP_A: strike(ui, *key); break;
    case PP_X: strike_special(ui, ERASE); break;
    case PP_Y: strike_special(ui, SHIFT); break;
    case PP_L: strike_special(ui, LEFT); break;
    case PP_R: strike_special(ui, RIGHT); break;
    case PP_B:
    case PP_SELECT: strike_special(ui, DONE); break;
    default: break;
    }
}

static void draw_key(pp_ui *ui, pp_vec key, pp_rect box, bool is_hovered)
{
    static const char *const names[] = {"Shift", "Space", "", "", "Erase", "Done"};
    const int special = key.y == ROWS - 1 ? key.x / 2 : -1;
    const pp_vec chosen = ui->typing.screen_key;
    const bool is_chosen = ui->input.uses_pad && chosen.y == key.y &&
                           (special < 0 ? chosen.x == key.x : chosen.x / 2 == special);
    const bool is_lit = special == DONE || (special == SHIFT && ui->typing.shifted);
    const pp_color unlit = is_hovered ? PP_STONE : PP_SLATE,
                   idle = is_lit ? PPI_CHOSEN_COLOR : unlit;
    const pp_color ink = is_chosen ? PP_INK : PP_WHITE;
    ppi_ui_face(ui, box, is_chosen ? PPI_FOCUS_COLOR : idle, is_hovered && ui->input.held);
    const char character[] = {special < 0 ? character_of(ui, key) : '\0', '\0'};
    if (special == LEFT || special == RIGHT)
        ppi_ui_icon(ui, special == LEFT ? PP_ICON_LEFT : PP_ICON_RIGHT, box, ink);
    else if (character[0] == '\n')
        ppi_ui_icon(ui, PP_ICON_DOWN, box, ink);
    else
        ppi_ui_write(ui, ppi_whole(special < 0 ? character : names[special]), box, ink,
                     PP_ALIGN_CENTER);
}

void ppi_ui_screen_keyboard(pp_ui *ui)
{
    const int hint = ui->input.uses_pad ? HINT_HEIGHT : 0;
    pp_rect box = {0, 2, COLUMNS * KEY_WIDTH + 2 * BORDER, ROWS * KEY_HEIGHT + 2 * BORDER + hint};
    box.x = (ui->size.x - box.width) / 2;
    /* On whichever side leaves the field in sight. */
    if (2 * ui->typing.box.y + ui->typing.box.height < ui->size.y)
        box.y = ui->size.y - box.height - 3;
    ppi_ui_push(ui, PPI_POPUP, ppi_ui_id(0, "##keyboard"), box, PPI_LAYER_KEYBOARD);
    ppi_ui_window(ui, box);
    follow_pad(ui);
    for (pp_vec key = {0, 0}; key.y < ROWS; key.y++) {
        const int stride = key.y == ROWS - 1 ? 2 : 1;
        for (key.x = 0; key.x < COLUMNS; key.x += stride) {
            const pp_rect place = {box.x + BORDER + key.x * KEY_WIDTH,
                                   box.y + BORDER + key.y * KEY_HEIGHT, stride * KEY_WIDTH,
                                   KEY_HEIGHT};
            const bool is_hovered = ppi_ui_hovers(ui, place);
            if (is_hovered && ui->input.pressed & PPI_LEFT_CLICK)
                strike(ui, key);
            draw_key(ui, key, ppi_inset(place, 1, 1), is_hovered);
        }
    }
    if (hint)
        ppi_ui_write(ui, ppi_whole("A: type   X: erase   Y: shift   L, R: move   B: done"),
                     (pp_rect){box.x, box.y + box.height - hint - 2, box.width, hint}, PP_STEEL,
                     PP_ALIGN_CENTER);
    ppi_ui_pop(ui);
}
