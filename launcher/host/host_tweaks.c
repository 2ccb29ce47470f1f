/* The host table's tweaks. */
#include "host_private.h"

#include <protoplay/format.h>

#include <string.h>

static void note_offer(plugin_host *h, const char *name, int32_t standard, int32_t low,
                       int32_t high)
{
    tweak_offers *offers = &h->offers;
    for (int i = 0; i < offers->count; i++)
        if (strcmp(offers->items[i].name, name) == 0)
            return;
    if (offers->count == MAX_TWEAKS || !tweak_name_fits(name) || low > high) {
        host_log(h, PP_LOG_WARNING,
                 pp_format("cannot tweak \"%.40s\": there is room for %d names of 1 to %d bytes, "
                           "and the range goes from low to high",
                           name, MAX_TWEAKS, TWEAK_NAME_SIZE - 1));
        return;
    }
    tweak_offer *offer = &offers->items[offers->count++];
    *offer = (tweak_offer){.standard = standard, .low = low, .high = high};
    pp_copy_text(offer->name, sizeof offer->name, name);
}

int32_t host_tweak(const pp_host *host, const char *name, int32_t value, int32_t low, int32_t high)
{
    plugin_host *h = host_of(host);
    /* Only such a machine has sliders to show. */
    if (platform.has_workers)
        note_offer(h, name, value, low, high);
    const int32_t *changed = h->start.tweaks.count ? tweaks_get(&h->start.tweaks, name) : NULL;
    return changed && low <= high ? pp_clamp(*changed, low, high) : value;
}

void host_load_tweaks(plugin_host *h)
{
    data_head data = {.is_loose = h->source.loose[0] != '\0'};
    pp_bytes bytes;
    pp_error error;
    if (host_find_asset(h, TWEAKS_FILE, &bytes, NULL) &&
        !tweaks_parse(&data.tweaks, bytes.data, bytes.length, &error)) {
        data.tweaks_are_unreadable = true;
        host_log(h, PP_LOG_ERROR, error.message);
    }
    if (!h->start.has_tweaks)
        h->start.tweaks = data.tweaks;
    host_reply(h, (message){REPLY_DATA, &data, .head_length = sizeof data});
}
