/* In a deterministic system a symbol's last few generations always draw the same figure, only
 * moved, turned and scaled. Each such figure is walked once and kept as a stamp. Not public. */
#ifndef PPI_LSYSTEM_STAMPS_H
#define PPI_LSYSTEM_STAMPS_H

#include "rewrite.h"
#include "turtle.h"

/* Symbols in a stamp's family tree, so also the most segments that it has. */
enum { PPI_LSYS_STAMP_SYMBOLS = 1024 };

typedef struct ppi_lsys_stamp ppi_lsys_stamp;
typedef struct ppi_lsys_stamps ppi_lsys_stamps;

/* Sets the stream's cut to where stamps take over. Returns NULL if they would be of no use. */
ppi_lsys_stamps *ppi_lsys_stamps_create(ppi_lsys_stream *stream,
                                        const pp_lsystem_settings *settings, double symbols);
void ppi_lsys_stamps_free(ppi_lsys_stamps *stamps);

/* The stamp for a symbol at the cut, or NULL if it does more than move, turn, scale and branch. */
ppi_lsys_stamp *ppi_lsys_stamp_of(ppi_lsys_stamps *stamps, const ppi_lsys_item *item);

/* Does to the turtle what the symbol's descendants would. Returns false after a mistake. */
bool ppi_lsys_stamp_apply(ppi_lsys_stamps *stamps, ppi_lsys_stamp *stamp, const ppi_lsys_item *item,
                          ppi_lsys_turtle *turtle);

#endif
