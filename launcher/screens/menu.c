#include "menu.h"

#include "sound/audio.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

enum { REFRESH_INTERVAL = 250000, SCAN_INTERVAL = 10000 /* microseconds */, PAGE = 6 };

static int32_t best_score(const char *id)
{
    store *kept = must_alloc(sizeof *kept);
    store_load(kept, id);
    const int32_t best = store_best_score(kept);
    free(kept);
    return best;
}

static void choose(menu *m, int index)
{
    m->chosen = index;
    if (m->plugins.shown == 0) {
        menu_hide(m);
        return;
    }
    const catalog_entry *entry = m->plugins.entries[index];
    if (entry->state == m->chosen_state && entry->source.stamp == m->chosen_source.stamp &&
        strcmp(entry->source.path, m->chosen_source.path) == 0)
        return;
    m->chosen_source = entry->source;
    m->chosen_state = entry->state;
    m->best = entry->state == ENTRY_USABLE ? best_score(entry->info.id) : 0;
    if (entry->state == ENTRY_USABLE)
        preview_show(&m->preview, &entry->source);
    else
        preview_stop(&m->preview);
}

/* The choice stays with its file as others come and go around it. */
static void follow_catalog(menu *m)
{
    int index = m->user_has_moved ? pp_clamp(m->chosen, 0, pp_max(m->plugins.shown - 1, 0)) : 0;
    for (int i = 0; i < m->plugins.count; i++) {
        const catalog_entry *entry = m->plugins.entries[i];
        if (m->user_has_moved
                ? strcmp(entry->source.path, m->chosen_source.path) != 0
                : entry->state != ENTRY_USABLE || strcmp(entry->info.id, m->wanted_id) != 0)
            continue;
        /* It is being rebuilt or tried again, and will be back. */
        if (i >= m->plugins.shown) {
            const plugin_source kept = m->chosen_source;
            choose(m, index);
            m->chosen_source = kept;
            m->chosen_state = ENTRY_UNTRIED;
            return;
        }
        index = i;
    }
    choose(m, index);
}

void menu_open(menu *m, const char *id)
{
    pp_copy_text(m->wanted_id, sizeof m->wanted_id, id);
    catalog_refresh(&m->plugins);
    catalog_poll(&m->plugins, 0);
    m->next_refresh = platform_now() + REFRESH_INTERVAL;
    m->changes_seen = m->plugins.changes;
    follow_catalog(m);
}

void menu_hide(menu *m)
{
    preview_stop(&m->preview);
    m->chosen_state = ENTRY_UNTRIED;
}

void menu_free(menu *m)
{
    preview_free(&m->preview);
    catalog_free(&m->plugins);
}

bool menu_update(menu *m, bool animate, uint64_t *wake)
{
    const uint64_t now = platform_now();
    /* Plugins that are linked in neither come nor go. */
    if (platform.has_workers && now >= m->next_refresh) {
        catalog_refresh(&m->plugins);
        m->next_refresh = now + REFRESH_INTERVAL;
    }
    const uint64_t next = catalog_poll(&m->plugins, 0) ? now + SCAN_INTERVAL : m->next_refresh;
    if (platform.has_workers && next < *wake)
        *wake = next;
    const bool changed = m->changes_seen != m->plugins.changes;
    m->changes_seen = m->plugins.changes;
    if (changed)
        follow_catalog(m);
    const bool needs_picture = !m->preview.has_frame;
    return ((animate || needs_picture) && preview_update(&m->preview, wake)) || changed;
}

void menu_move(menu *m, int rows, bool wrap)
{
    const int count = m->plugins.shown;
    const int index =
        wrap ? pp_wrap(m->chosen + rows, count) : pp_clamp(m->chosen + rows, 0, count - 1);
    if (count == 0 || index == m->chosen)
        return;
    m->user_has_moved = true;
    audio_play_cue(CUE_MOVE);
    choose(m, index);
}

const plugin_info *menu_chosen_info(const menu *m)
{
    const catalog_entry *entry = m->plugins.shown ? m->plugins.entries[m->chosen] : NULL;
    return entry && entry->state == ENTRY_USABLE ? &entry->info : NULL;
}

static menu_action launch(menu *m)
{
    catalog_entry *entry = m->plugins.shown ? m->plugins.entries[m->chosen] : NULL;
    m->user_has_moved = entry != NULL;
    if (entry)
        m->chosen_source = entry->source;
    if (entry && entry->state == ENTRY_USABLE)
        return MENU_LAUNCH;
    audio_play_cue(CUE_DENY);
    if (entry)
        catalog_retry(&m->plugins, entry);
    return MENU_NOTHING;
}

static menu_action click(menu *m, pp_vec pointer)
{
    const int entry = menu_entry_at(m, pointer);
    if (pp_point_in_rect(pointer, m->layout.options_button))
        return MENU_OPTIONS;
    if (entry == m->chosen || pp_point_in_rect(pointer, m->layout.picture))
        return launch(m);
    if (entry >= 0)
        menu_move(m, entry - m->chosen, false);
    return MENU_NOTHING;
}

menu_action menu_press(menu *m, pp_button button, pp_vec pointer)
{
    switch (button) {
    case PP_UP: menu_move(m, -1, true); break;
    case PP_DOWN: menu_move(m, 1, true); break;
    case PP_LEFT: menu_move(m, -PAGE, false); break;
    case PP_RIGHT: menu_move(m, PAGE, false); break;
    case PP_A: return launch(m);
    case PP_START: return MENU_OPTIONS;
    case PP_MOUSE1: return click(m, pointer);
    default: break;
    }
    return MENU_NOTHING;
}
