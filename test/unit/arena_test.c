/* The arena, against a plain list of what has been allocated. */
#include "host/arena.h"
#include "support/check.h"

#include <protoplay.h>

#include <string.h>

enum { SLOTS = 200 };

typedef struct {
    arena memory;
    pp_rng rng;
    uint32_t offsets[SLOTS], sizes[SLOTS];
} user;

static void assert_filled(const user *u, int slot, int byte)
{
    uint32_t same = 0;
    while (same < u->sizes[slot] && u->memory.bytes[u->offsets[slot] + same] == byte)
        same++;
    assert_int_equal(same, u->sizes[slot]);
}

static void churn(user *u, int rounds)
{
    for (int i = 0; i < rounds; i++) {
        const int slot = pp_rng_range(&u->rng, 0, SLOTS - 1);
        assert_filled(u, slot, slot + 1);
        arena_release(&u->memory, u->offsets[slot]);
        u->sizes[slot] = (uint32_t)pp_rng_range(&u->rng, 0, 1 << pp_rng_range(&u->rng, 0, 13));
        u->offsets[slot] = arena_allocate(&u->memory, u->sizes[slot]);
        assert_true(u->offsets[slot] >= PP_ARENA_ROOTS && u->offsets[slot] % ARENA_ALIGNMENT == 0);
        assert_filled(u, slot, 0);
        memset(u->memory.bytes + u->offsets[slot], slot + 1, u->sizes[slot]);
    }
}

TEST(blocks_keep_apart_room_is_used_again_and_what_is_freed_is_zero)
{
    user u = {.rng = pp_rng_seeded(1)};
    churn(&u, 20000);
    uint32_t live = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        live += u.sizes[slot];
    assert_between(u.memory.length, live, 3 * live);
    for (int slot = 0; slot < SLOTS; slot++)
        arena_release(&u.memory, u.offsets[slot * 7 % SLOTS]);
    assert_between(u.memory.length, 1, 1024);
    for (uint32_t i = 0; i < u.memory.capacity; i++)
        assert_int_equal(u.memory.bytes[i], 0);
    assert_int_equal(arena_allocate(&u.memory, ARENA_LIMIT), 0);
    assert_int_equal(arena_allocate(&u.memory, UINT32_MAX), 0);
    arena_free(&u.memory);
}

TEST(a_copy_goes_on_exactly_as_the_original_does)
{
    user one = {.rng = pp_rng_seeded(2)}, used = {.rng = pp_rng_seeded(3)};
    churn(&one, 50);
    churn(&used, 3000);
    user other = one;
    other.memory = used.memory;
    assert_true(arena_restore(&other.memory, one.memory.bytes, one.memory.length));
    churn(&one, 3000);
    churn(&other, 3000);
    assert_int_equal(one.memory.length, other.memory.length);
    assert_memory_equal(one.memory.bytes, other.memory.bytes, one.memory.length);
    arena_free(&one.memory);
    arena_free(&other.memory);
}
