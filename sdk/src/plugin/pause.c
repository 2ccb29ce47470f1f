#include "current.h"

#include <protoplay/pause.h>

bool pp_pause_choice(const char *label, int32_t *chosen, const char *const *names)
{
    static const char *const none[] = {NULL};
    return ppi_host->pause_row(ppi_host, label, names ? names : none, chosen);
}

bool pp_pause_switch(const char *label, bool *on)
{
    static const char *const names[] = {"off", "on", NULL};
    int32_t chosen = *on;
    if (!pp_pause_choice(label, &chosen, names))
        return false;
    *on = chosen;
    return true;
}

bool pp_pause_action(const char *label) { return ppi_host->pause_row(ppi_host, label, NULL, NULL); }
