/* The model's SD card: a FAT file system in memory, which outlasts a boot and can lose power.
 *
 * Paths start at the card's root, as in "protoplay/settings.txt", and ignore letter case. Functions
 * that return an int give 0 or a negative errno. */
#ifndef MODEL_CARD_H
#define MODEL_CARD_H

#include "base/buffer.h"

#define CARD_PATH_SIZE 512

typedef struct card card;

card *card_new(void);
void card_free(card *c);

/* ---- As from a card reader ---- */

/* Puts a file there, with its folders. */
void card_put(card *c, const char *path, const void *bytes, size_t length);

/* A file's bytes, which are a string too, or NULL. */
const buffer *card_get(const card *c, const char *path);

/* What the program has changed, a line each: "create PATH", "write PATH", "resize PATH",
 * "fsync PATH", "rename FROM to TO", "remove PATH", "mkdir PATH", "sync". */
const char *card_journal(const card *c);

/* Copies a folder of the host's onto the card, and from then on each sync back into it. Symbolic
 * links are left out. */
bool card_mirror(card *c, const char *folder);

/* ---- Losing power ---- */

/* What has not reached the card is gone. */
void card_cut_power(card *c);

/* From now on, keeps every state that a loss of power could leave: at each step, and with any
 * choice of the sectors that were on their way (disk.h). card_after_cut makes a card of one. */
void card_record_cuts(card *c);
int card_cut_count(const card *c);
card *card_after_cut(const card *c, int number);

/* False if this name, or a folder above it, has been left without its clusters. Such a file holds
 * question marks here. */
bool card_is_intact(const card *c, const char *path);

/* ---- For the kernel ---- */

/* It lasts as long as the card. */
typedef struct card_file {
    char path[CARD_PATH_SIZE];
    bool is_folder, is_broken;
    bool is_dirty;    /* its entry is out of date */
    int entry, chain; /* see disk.h; 0 for none */
    int opens;
    buffer bytes;
    struct card_file *next;
} card_file;

card_file *card_find(const card *c, const char *path);

/* The entry of a folder with that number, from 0, or NULL. */
const card_file *card_entry(const card *c, const card_file *folder, int index);

int card_create(card *c, const char *path, bool is_folder);
void card_open(card_file *file);
void card_close(card *c, card_file *file);
void card_resize(card *c, card_file *file, size_t length);
void card_write(card *c, card_file *file, size_t position, const void *bytes, size_t length);
int card_rename(card *c, const char *from, const char *to);
int card_remove(card *c, const char *path, bool is_folder);
void card_sync_file(card *c, card_file *file);
void card_sync(card *c);
bool card_is_synced(const card *c);

#endif
