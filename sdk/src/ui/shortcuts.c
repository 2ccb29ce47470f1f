/* The input that no widget wants, which is the tool's. */
#include "toolkit.h"

bool pp_ui_wants_keys(const pp_ui *ui) { return ui->typing.id || ui->modal_layer > 0; }

bool pp_ui_shortcut(pp_ui *ui, pp_key key, uint32_t modifiers)
{
    const bool moves_focus = ui->focus.shows && ui->input.move != PPI_NO_BUTTON;
    if (pp_ui_wants_keys(ui) || moves_focus || !ppi_ui_key_is(ui, key) ||
        ui->input.modifiers != modifiers)
        return false;
    /* Pausing for each repeat of a held key would let the queue grow. */
    if (ui->input.repeats)
        ppi_ui_consume(ui);
    else
        ppi_ui_settle(ui);
    return true;
}

bool pp_ui_pad_shortcut(pp_ui *ui, pp_button button)
{
    if (pp_ui_wants_keys(ui) || ui->input.button != (int)button)
        return false;
    ppi_ui_settle(ui);
    return true;
}

int pp_ui_zoom_shortcut(pp_ui *ui)
{
    if (pp_ui_shortcut(ui, PP_KEY_MINUS, 0) || pp_ui_shortcut(ui, PP_KEY_NUMPAD_MINUS, 0))
        return -1;
    return pp_ui_shortcut(ui, PP_KEY_EQUALS, 0) || pp_ui_shortcut(ui, PP_KEY_EQUALS, PP_SHIFT) ||
           pp_ui_shortcut(ui, PP_KEY_NUMPAD_PLUS, 0);
}

pp_vec pp_ui_arrow_shortcut(pp_ui *ui)
{
    static const struct {
        pp_key key;
        pp_vec direction;
    } arrows[] = {{PP_KEY_RIGHT, {1, 0}},
                  {PP_KEY_LEFT, {-1, 0}},
                  {PP_KEY_DOWN, {0, 1}},
                  {PP_KEY_UP, {0, -1}}};
    for (int i = 0; i < PP_COUNT(arrows); i++)
        if (pp_ui_shortcut(ui, arrows[i].key, 0))
            return arrows[i].direction;
    return (pp_vec){0, 0};
}
