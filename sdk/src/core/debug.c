#include "debug_hooks.h"

#include <protoplay/debug.h>
#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>

/* Stands before every block, tracked or not, so that debug and release objects can be mixed. */
typedef struct header {
    _Alignas(max_align_t) struct header *previous;
    struct header *next;
    const void *owner;
    const char *file;
    int line;
    size_t size;
} header;

static header tracked = {.previous = &tracked, .next = &tracked};

void (*ppi_assert_handler)(const char *message);
const void *ppi_allocation_owner;

void ppi_assert_failed(const char *condition, const char *file, int line)
{
    const char *message = pp_format("%s:%d: assertion failed: %s", file, line, condition);
    if (ppi_assert_handler)
        ppi_assert_handler(message);
    fprintf(stderr, "%s\n", message);
    abort();
}

static void track(header *block)
{
    if (!block->file)
        return;
    block->previous = tracked.previous;
    block->next = &tracked;
    block->previous->next = tracked.previous = block;
}

static void untrack(header *block)
{
    if (!block->file)
        return;
    block->previous->next = block->next;
    block->next->previous = block->previous;
}

void *ppi_realloc_at(void *block, size_t size, const char *file, int line)
{
    if (size > PTRDIFF_MAX - sizeof(header))
        return NULL;
    header *old = block ? (header *)block - 1 : NULL;
    if (old)
        untrack(old);
    header *fresh = old ? realloc(old, sizeof(header) + size) : calloc(1, sizeof(header) + size);
    if (!fresh) {
        if (old)
            track(old);
        return NULL;
    }
    *fresh = (header){.owner = ppi_allocation_owner, .file = file, .line = line, .size = size};
    track(fresh);
    return fresh + 1;
}

void pp_free(void *block)
{
    if (!block)
        return;
    untrack((header *)block - 1);
    free((header *)block - 1);
}

void ppi_take_leaks(void (*report)(void *user, const char *file, int line, size_t size), void *user)
{
    for (header *block = tracked.next; block != &tracked; block = block->next) {
        if (block->owner != ppi_allocation_owner)
            continue;
        report(user, block->file, block->line, block->size);
        untrack(block);
        block->file = NULL;
    }
}
