#include "current.h"

#include <protoplay/format.h>
#include <protoplay/input.h>

static const pp_pad *pad_of(int player)
{
    static const pp_pad idle;
    return player >= 0 && player < PP_MAX_PLAYERS ? &ppi_host->context->pads[player] : &idle;
}

static bool has(uint32_t buttons, pp_button button)
{
    return (unsigned)button < PP_BUTTON_COUNT && (buttons >> button & 1);
}

pp_buttons pp_player_buttons(int player)
{
    const pp_pad *pad = pad_of(player);
    return (pp_buttons){pad->down | pad->pressed, pad->pressed, pad->released};
}

bool pp_player_held(int player, pp_button button)
{
    return has(pp_player_buttons(player).held, button);
}

bool pp_player_pressed(int player, pp_button button)
{
    return has(pad_of(player)->pressed, button);
}

bool pp_player_released(int player, pp_button button)
{
    return has(pad_of(player)->released, button);
}

pp_fixed pp_player_axis(int player, pp_axis axis)
{
    const int16_t *axes = pad_of(player)->axes;
    if ((unsigned)axis >= PP_AXIS_COUNT)
        return 0;
    if (axis <= PP_LEFT_Y && axes[PP_LEFT_X] == 0 && axes[PP_LEFT_Y] == 0) {
        const bool across = axis == PP_LEFT_X;
        return PP_ONE * (pp_player_held(player, across ? PP_RIGHT : PP_DOWN) -
                         pp_player_held(player, across ? PP_LEFT : PP_UP));
    }
    /* Doubling alone would stop two short of PP_ONE. */
    return axes[axis] * 2 + axes[axis] / (PP_AXIS_MAX / 2);
}

pp_vec pp_player_direction(int player)
{
    const pp_vec way = {pp_player_axis(player, PP_LEFT_X), pp_player_axis(player, PP_LEFT_Y)};
    return pp_point_in_circle(way, (pp_vec){0, 0}, PP_ONE) ? way : pp_vec_with_length(way, PP_ONE);
}

pp_vec pp_pointer(void)
{
    return (pp_vec){ppi_host->context->pointer_x, ppi_host->context->pointer_y};
}

bool pp_key_held(pp_key key)
{
    return (unsigned)key < PP_KEY_COUNT && (ppi_host->context->keys[key / 32] >> key % 32 & 1);
}

const char *pp_prompt(const char *text)
{
    /* Cards are also drawn by tests, with no host. */
    const pp_labels_table *table =
        ppi_host ? ppi_host->extension(ppi_host, PP_LABELS_EXTENSION) : NULL;
    if (!table || !text)
        return text;
    static char result[2048];
    table->apply(ppi_host, text, result, sizeof result);
    return pp_format("%s", result);
}
