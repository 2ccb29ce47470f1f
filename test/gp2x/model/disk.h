/* What lies under the card's files: the sectors of a FAT file system, and Linux 2.4's buffers.
 *
 * A file is in three places: its folder's entry, its chain of clusters in the FAT, and its data.
 * The worst is assumed, which is that no two of these share a sector. A sector is written whole or
 * not at all, and those that wait together reach the card in any order. */
#ifndef MODEL_DISK_H
#define MODEL_DISK_H

#include "card.h"

typedef enum sector_kind { SECTOR_ENTRY, SECTOR_FAT, SECTOR_DATA } sector_kind;

typedef struct sector {
    sector_kind kind;
    int number;                /* of the entry, or of the chain; from 1 */
    char path[CARD_PATH_SIZE]; /* an entry's; "" once it is deleted */
    bool is_folder;            /* an entry's */
    int chain;                 /* an entry's; 0 if it has none */
    size_t size;               /* of an entry's file, or of a chain, which is free at 0 */
    buffer data;
    struct sector *next;
} sector;

typedef struct disk {
    sector *written; /* on the card */
    sector *waiting; /* in the kernel's buffers */
} disk;

void disk_free(disk *d);

/* What the kernel would read there, or NULL if it has never been written. */
const sector *disk_read(const disk *d, sector_kind kind, int number);

/* Copies a sector into the buffers. */
void disk_write(disk *d, const sector *from);

/* Writes the buffers to the card. */
void disk_flush(disk *d);

/* The first entry or chain that is not in use. */
int disk_first_free(const disk *d, sector_kind kind);

/* Adds to `to` what is on the card, and those waiting sectors whose bits are set in `arrived`. */
void disk_copy_written(disk *to, const disk *from, uint32_t arrived);
int disk_waiting_count(const disk *d);

/* Whether the two cards hold the same. */
bool disk_equals(const disk *a, const disk *b);

#endif
