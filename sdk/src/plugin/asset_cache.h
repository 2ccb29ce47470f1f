/* How a kind of asset joins the cache. Only plugins that ask for a kind link its code. Not public.
 */
#ifndef PPI_ASSET_CACHE_H
#define PPI_ASSET_CACHE_H

#include <protoplay/abi.h>

typedef struct ppi_asset ppi_asset;

typedef struct ppi_asset_kind {
    /* Sets `value`. If it returns false, the error goes to the log. */
    bool (*load)(ppi_asset *entry, pp_error *error);
    void (*release)(void *value); /* which may be NULL */
} ppi_asset_kind;

/* `value` is NULL for an asset that failed, so that it is tried and reported only once. */
struct ppi_asset {
    ppi_asset *next;
    const ppi_asset_kind *kind;
    void *value;
    size_t length;
    char name[];
};

enum { PPI_ASSET_BUCKETS = 128 };

/* What the host's `cache` points to. */
typedef struct ppi_asset_cache {
    ppi_asset *buckets[PPI_ASSET_BUCKETS];
} ppi_asset_cache;

/* The entry for a name, loaded on first use. Never NULL. */
const ppi_asset *ppi_fetch_asset(const char *name, const ppi_asset_kind *kind);

/* The pixels of an image that the asset `user`, a name, refers to from its own folder. */
bool ppi_pixels_beside(void *user, const char *path, pp_pixels *pixels, pp_error *error);

/* For a reader's `warn`. */
void ppi_log_warning(void *user, const char *message);

#endif
