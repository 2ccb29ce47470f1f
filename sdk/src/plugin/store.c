#include "current.h"

#include <protoplay/format.h>
#include <protoplay/store.h>

#include <stdlib.h>

#define BEST_SCORE_KEY "best"

const char *pp_stored_text(const char *key, const char *fallback)
{
    const char *value = ppi_host->stored(ppi_host, key);
    return value ? value : fallback;
}

int32_t pp_stored_int(const char *key, int32_t fallback)
{
    const char *text = pp_stored_text(key, "");
    char *end;
    const long long value = strtoll(text, &end, 10);
    const bool whole = end != text && !*end && value >= INT32_MIN && value <= INT32_MAX;
    return whole ? (int32_t)value : fallback;
}

void pp_store_text(const char *key, const char *value) { ppi_host->store(ppi_host, key, value); }

void pp_store_int(const char *key, int32_t value)
{
    pp_store_text(key, pp_format("%ld", (long)value));
}

int32_t pp_best_score(void) { return pp_stored_int(BEST_SCORE_KEY, 0); }

bool pp_submit_score(int32_t score)
{
    if (score <= pp_best_score())
        return false;
    pp_store_int(BEST_SCORE_KEY, score);
    return true;
}
