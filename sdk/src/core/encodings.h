/* The values of a pp_reader's `encoding`. Not public. */
#ifndef PPI_ENCODINGS_H
#define PPI_ENCODINGS_H

enum { PPI_UTF8, PPI_UTF16_LITTLE, PPI_UTF16_BIG };

#endif
