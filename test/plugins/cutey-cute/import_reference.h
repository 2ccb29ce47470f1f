/* A .pex or .plist played in plain floating point, as its own engine defines it. It shares no code
 * with the importer, not even the XML parser. */
#ifndef TEST_IMPORT_REFERENCE_H
#define TEST_IMPORT_REFERENCE_H

#include <protoplay.h>

/* Sums over live particles, with y down. `color` is red, green and blue times alpha, then alpha. */
typedef struct census {
    double count, place[2], squared[2], color[4];
} census;

void census_add_place(census *sums, double x, double y);

/* A field by its .plist key; 0 if the file has none. */
double reference_field(const char *file, const char *key);

/* Adds the particles that are alive after `ticks` to `sums`. */
void reference_play(const char *file, int ticks, uint32_t seed, census *sums);

#endif
