/* The inside of the card, shared by card.c, card_power.c and card_mirror.c. */
#ifndef MODEL_CARD_PRIVATE_H
#define MODEL_CARD_PRIVATE_H

#include "disk.h"

struct card {
    card_file root;
    card_file *cached;  /* the kernel's inodes */
    card_file *removed; /* the program may still have these open */
    disk sectors;
    bool is_changed;
    buffer journal;
    buffer mirror; /* the host's folder */
    bool records_cuts;
    buffer cuts; /* of `disk` */
};

/* Adds an inode to the cache, and writes nothing. */
card_file *card_add_inode(card *c, const char *path, bool is_folder);

/* Puts the size and the first cluster of a file in its entry's buffer. */
void card_write_inode(disk *d, const card_file *file);

/* Writes everything to the card. */
void card_settle(card *c);

/* Writes the buffers, and notes what would be left if the power went meanwhile. */
void card_flush(card *c);

/* Every few seconds the kernel writes the inodes and the buffers of its own accord. Notes what
 * would be left if it did so now, and the power went. */
void card_note_cuts(card *c);

void card_export_changes(card *c);

#endif
