#include "presets.h"

#include "names.h"

const preset presets[PRESET_COUNT] = {
    {"fire", "Fire"},         {"smoke", "Smoke"}, {"explosion", "Explosion"}, {"sparks", "Sparks"},
    {"rain", "Rain"},         {"snow", "Snow"},   {"fountain", "Fountain"},   {"magic", "Magic"},
    {"confetti", "Confetti"}, {"trail", "Trail"}};

const char *preset_asset(int index)
{
    return pp_format("presets/%s.particles", presets[index].name);
}

const char *preset_standing_for(const char *argument)
{
    int index = 0;
    while (index < PRESET_COUNT && !names_equal(argument, presets[index].name))
        index++;
    char *file = index < PRESET_COUNT ? pp_read_file(argument, NULL, NULL) : NULL;
    const bool is_preset = index < PRESET_COUNT && !file;
    pp_free(file);
    return is_preset ? preset_asset(index) : NULL;
}
