/* A map's history: the changes that its list of recent ones has had no room for. It is a chain of
 * pages in the arena, each on top of an earlier one. What a page stands for never changes, so a
 * copy of a pp_tilemap stays as it was, and a game need not say when it drops one. Instead, once
 * enough has been written, the state is searched for the pages that it still holds. Each of those
 * takes in the ones beneath it, and the rest are freed. */
#include "../plugin/current.h"
#include "map.h"

#include <stdlib.h>
#include <string.h>

#define TAG 0x9e7a11c5u /* what the search looks for */

enum { LEAST_TO_COLLECT = 64 << 10 };

/* A run is its place in two words, its count, and its codes. */
enum { RUN_HEAD = 3 };

/* At the start of the arena. */
typedef struct {
    uint32_t first_page, new_bytes, kept_bytes;
} books;

typedef struct {
    uint32_t seal[2]; /* a hash of all the changes that it stands for */
    uint32_t earlier, next;
    uint32_t runs, words;
    uint32_t is_held;
} page;

static void fail_for_memory(void)
{
    ppi_host->fail(ppi_host, "there is not enough memory for a map's changed tiles");
}

void *ppi_memory_for_changes(size_t size)
{
    void *memory = calloc(1, size + 1);
    if (!memory)
        fail_for_memory();
    return memory;
}

/* Every pointer into the arena is stale after this. */
static uint32_t allocate(size_t size)
{
    const uint32_t offset = ppi_host->arena_allocate(ppi_host, (uint32_t)size);
    if (!offset)
        fail_for_memory();
    return offset;
}

static void *at(uint32_t offset)
{
    uint32_t length;
    return (uint8_t *)ppi_host->arena(ppi_host, &length) + offset;
}

static page *page_at(uint32_t offset) { return at(offset); }

static bool is_there(const struct ppi_map_history *history)
{
    uint32_t length;
    const uint8_t *bytes = ppi_host->arena(ppi_host, &length);
    return history->page < length && length - history->page >= sizeof(page) &&
           memcmp(bytes + history->page, history->seal, sizeof history->seal) == 0;
}

void ppi_check_history(const pp_tilemap *changes)
{
    if (changes->history.page && !is_there(&changes->history))
        ppi_host->fail(ppi_host,
                       "a pp_tilemap in which more than 1,024 cells have changed was kept "
                       "outside the State, and its changes are gone");
}

/* ---- Runs ---- */

/* With no `words` it only counts them. */
typedef struct {
    uint16_t *words;
    uint32_t length, head, next_place;
} run_writer;

/* Takes places in rising order. */
static void put(run_writer *w, uint32_t place, ppi_code code)
{
    if (w->length == 0 || place != w->next_place) {
        w->head = w->length;
        w->length += RUN_HEAD;
        if (w->words) {
            w->words[w->head] = (uint16_t)place;
            w->words[w->head + 1] = (uint16_t)(place >> 16);
        }
    }
    if (w->words) {
        w->words[w->head + 2]++;
        w->words[w->length] = code;
    }
    w->length++;
    w->next_place = place + 1;
}

/* Puts what `write` gives into the arena. Returns its offset, and its length in `words`. */
static uint32_t keep_runs(void (*write)(run_writer *, const void *), const void *from,
                          uint32_t *words)
{
    run_writer counter = {0};
    write(&counter, from);
    const uint32_t runs = allocate(counter.length * sizeof(uint16_t));
    write(&(run_writer){.words = at(runs)}, from);
    *words = counter.length;
    return runs;
}

static void read_page(const page *p, ppi_run_visitor *visit, void *user)
{
    for (const uint16_t *word = at(p->runs), *end = word + p->words; word < end;) {
        const uint32_t place = word[0] | (uint32_t)word[1] << 16;
        const ppi_run run = {(int)(place >> 24), (int)(place & 0xfff), (int)(place >> 12 & 0xfff),
                             word[2], word + RUN_HEAD};
        visit(user, &run);
        word += RUN_HEAD + run.count;
    }
}

void ppi_read_history(uint32_t newest, uint32_t since, ppi_run_visitor *visit, void *user)
{
    size_t count = 0;
    for (uint32_t p = newest; p != since; p = page_at(p)->earlier)
        count++;
    uint32_t *chain = ppi_memory_for_changes(count * sizeof *chain);
    for (uint32_t p = newest, i = 0; p != since; p = page_at(p)->earlier)
        chain[i++] = p;
    while (count > 0)
        read_page(page_at(chain[--count]), visit, user);
    free(chain);
}

/* ---- Collecting ---- */

/* The last code of each changed cell, plus one. Only rows that have any take memory. */
typedef struct {
    int layers, rows, columns;
    uint32_t **cells;
} sheet;

static void measure_run(void *user, const ppi_run *run)
{
    sheet *s = user;
    s->layers = pp_max(s->layers, run->layer + 1);
    s->rows = pp_max(s->rows, run->row + 1);
    s->columns = pp_max(s->columns, run->column + run->count);
}

static void enter_run(void *user, const ppi_run *run)
{
    const sheet *s = user;
    uint32_t **row = &s->cells[run->layer * s->rows + run->row];
    if (!*row)
        *row = ppi_memory_for_changes((size_t)s->columns * sizeof **row);
    for (int i = 0; i < run->count; i++)
        (*row)[run->column + i] = run->codes[i] + 1u;
}

static void write_sheet(run_writer *w, const void *from)
{
    const sheet *s = from;
    for (int layer = 0; layer < s->layers; layer++) {
        for (int y = 0; y < s->rows; y++) {
            const uint32_t *row = s->cells[layer * s->rows + y];
            for (int x = 0; row && x < s->columns; x++)
                if (row[x])
                    put(w, ppi_place_of(layer, x, y), (ppi_code)(row[x] - 1));
        }
    }
}

/* Has a page take in those beneath it, down to one that is held too. */
static void merge(uint32_t top)
{
    uint32_t base = page_at(top)->earlier;
    while (base && !page_at(base)->is_held)
        base = page_at(base)->earlier;
    if (base == page_at(top)->earlier)
        return;
    sheet s = {0};
    ppi_read_history(top, base, measure_run, &s);
    s.cells = ppi_memory_for_changes((size_t)s.layers * (size_t)s.rows * sizeof *s.cells);
    ppi_read_history(top, base, enter_run, &s);
    uint32_t words;
    const uint32_t runs = keep_runs(write_sheet, &s, &words);
    for (int i = 0; i < s.layers * s.rows; i++)
        free(s.cells[i]);
    free(s.cells);
    page *p = page_at(top);
    ppi_host->arena_release(ppi_host, p->runs);
    p->earlier = base;
    p->runs = runs;
    p->words = words;
}

static void mark_held(const uint8_t *state, size_t size)
{
    struct ppi_map_history found;
    state = __builtin_assume_aligned(state, sizeof found.tag);
    for (size_t i = 0; i + sizeof found <= size; i += sizeof found.tag) {
        memcpy(&found.tag, state + i, sizeof found.tag);
        if (found.tag != TAG)
            continue;
        memcpy(&found, state + i, sizeof found);
        if (is_there(&found))
            page_at(found.page)->is_held = true;
    }
}

static uint32_t bytes_of(const page *p) { return sizeof *p + p->words * sizeof(uint16_t); }

static void free_unheld(books *b)
{
    b->new_bytes = b->kept_bytes = 0;
    for (uint32_t *link = &b->first_page; *link;) {
        const uint32_t offset = *link;
        page *p = page_at(offset);
        if (p->is_held) {
            p->is_held = false;
            b->kept_bytes += bytes_of(p);
            link = &p->next;
        } else {
            *link = p->next;
            ppi_host->arena_release(ppi_host, p->runs);
            ppi_host->arena_release(ppi_host, offset);
        }
    }
}

/* It waits until as much is new as it would have to go through, so a change costs the same in a
 * game of any size. */
static void collect(const void *state, size_t size)
{
    const books *b = at(0);
    if (b->new_bytes < LEAST_TO_COLLECT + b->kept_bytes + size / 16)
        return;
    mark_held(state, size);
    for (uint32_t p = b->first_page; p; p = page_at(p)->next)
        if (page_at(p)->is_held)
            merge(p);
    free_unheld(at(0));
}

/* ---- Adding ---- */

static void write_recent(run_writer *w, const void *from)
{
    const pp_tilemap *changes = from;
    for (int i = 0; i < changes->change_count; i++)
        put(w, changes->places[i], changes->tiles[i]);
}

static void seal(page *p, const uint32_t earlier[2])
{
    uint64_t hash = ((uint64_t)earlier[1] << 32 | earlier[0]) + p->words;
    const uint16_t *words = at(p->runs);
    for (uint32_t i = 0; i < p->words; i++) {
        hash = (hash ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    p->seal[0] = (uint32_t)hash | 1;
    p->seal[1] = (uint32_t)(hash >> 32);
}

void ppi_turn_page(pp_tilemap *changes)
{
    page fresh = {.earlier = changes->history.page};
    fresh.runs = keep_runs(write_recent, changes, &fresh.words);
    seal(&fresh, changes->history.seal);
    const uint32_t offset = allocate(sizeof fresh);
    books *b = at(0);
    fresh.next = b->first_page;
    b->first_page = offset;
    b->new_bytes += bytes_of(&fresh);
    *page_at(offset) = fresh;

    changes->history = (struct ppi_map_history){TAG, offset, {fresh.seal[0], fresh.seal[1]}};
    changes->change_count = 0;
    memset(changes->marks, 0, sizeof changes->marks);
    ppi_collector = collect;
}
