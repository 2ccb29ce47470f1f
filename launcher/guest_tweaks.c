/* The host table's tweaks. */
#include "guest_private.h"

#include <protoplay/format.h>

#include <string.h>

static void note_offer(guest *g, const char *name, int32_t standard, int32_t low, int32_t high)
{
    tweak_offers *offers = &g->offers;
    for (int i = 0; i < offers->count; i++)
        if (strcmp(offers->items[i].name, name) == 0)
            return;
    if (offers->count == MAX_TWEAKS || !tweak_name_fits(name) || low > high) {
        guest_log(g, PP_LOG_WARNING,
                  pp_format("cannot tweak \"%.40s\": there is room for %d names of 1 to %d bytes, "
                            "and the range goes from low to high",
                            name, MAX_TWEAKS, TWEAK_NAME_SIZE - 1));
        return;
    }
    tweak_offer *offer = &offers->items[offers->count++];
    *offer = (tweak_offer){.standard = standard, .low = low, .high = high};
    pp_copy_text(offer->name, sizeof offer->name, name);
}

int32_t guest_tweak(const pp_host *host, const char *name, int32_t value, int32_t low, int32_t high)
{
    guest *g = guest_of(host);
    /* Only such a machine has sliders to show. */
    if (platform.has_workers)
        note_offer(g, name, value, low, high);
    const int32_t *changed = g->start.tweaks.count ? tweaks_get(&g->start.tweaks, name) : NULL;
    return changed && low <= high ? pp_clamp(*changed, low, high) : value;
}

void guest_load_tweaks(guest *g)
{
    data_head data = {.is_loose = g->source.loose[0] != '\0'};
    pp_bytes bytes;
    pp_error error;
    if (guest_find_asset(g, TWEAKS_FILE, &bytes, NULL) &&
        !tweaks_parse(&data.tweaks, bytes.data, bytes.length, &error)) {
        data.tweaks_are_unreadable = true;
        guest_log(g, PP_LOG_ERROR, error.message);
    }
    if (!g->start.has_tweaks)
        g->start.tweaks = data.tweaks;
    guest_reply(g, (message){REPLY_DATA, &data, .head_length = sizeof data});
}
