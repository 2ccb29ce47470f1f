#include "support/check.h"

#include <protoplay/bus.h>
#include <protoplay/random.h>

enum { SLOTS = 6, APPLES = 0, PEARS = 1, LAST_TYPE = 31, ANN = 0, BOB = 15 };

static pp_bus bus[PP_BUS_ROOM(SLOTS, sizeof(int32_t))];

static void start(void)
{
    pp_bus_init(bus, sizeof bus, sizeof(int32_t));
    pp_bus_subscribe(bus, ANN, 1u << APPLES | 1u << PEARS);
    pp_bus_subscribe(bus, BOB, 1u << PEARS | 1u << LAST_TYPE);
}

static bool post(int type, int32_t value) { return pp_bus_send(bus, type, &value, sizeof value); }

static void assert_next(int reader, int type, int32_t expected)
{
    int32_t value = -1;
    assert_int_equal(pp_bus_read(bus, reader, &value, sizeof value), type);
    assert_int_equal(value, expected);
}

static void assert_nothing_for(int reader) { assert_next(reader, -1, -1); }

TEST(each_reader_gets_its_own_types_once_in_the_order_of_sending)
{
    start();
    post(PEARS, 1), post(APPLES, 2), post(LAST_TYPE, 3), post(PEARS, 4);
    assert_next(BOB, PEARS, 1);
    assert_next(BOB, LAST_TYPE, 3);
    assert_next(BOB, PEARS, 4);
    assert_nothing_for(BOB);
    assert_next(ANN, PEARS, 1);
    assert_next(ANN, APPLES, 2);
    assert_next(ANN, PEARS, 4);
    assert_nothing_for(ANN);
}

TEST(a_slot_is_freed_by_the_last_of_its_readers)
{
    start();
    post(PEARS, 1);
    assert_next(ANN, PEARS, 1);
    assert_int_equal(pp_bus_count(bus).waiting, 1);
    assert_next(BOB, PEARS, 1);
    assert_int_equal(pp_bus_count(bus).waiting, 0);
}

TEST(a_slow_reader_holds_only_the_slots_of_its_own_messages)
{
    start();
    post(LAST_TYPE, 99);
    for (int i = 0; i < 10 * SLOTS; i++) {
        assert_true(post(APPLES, i));
        assert_next(ANN, APPLES, i);
    }
    assert_next(BOB, LAST_TYPE, 99);
    assert_int_equal(pp_bus_count(bus).most_waiting, 2);
}

TEST(a_full_bus_refuses_and_counts_and_loses_nothing)
{
    start();
    assert_int_equal(pp_bus_count(bus).capacity, SLOTS);
    for (int i = 0; i < SLOTS + 2; i++)
        assert_int_equal(post(APPLES, i), i < SLOTS);
    assert_int_equal(pp_bus_count(bus).refused, 2);
    for (int i = 0; i < SLOTS; i++)
        assert_next(ANN, APPLES, i);
    assert_nothing_for(ANN);
    assert_true(post(APPLES, 7));
}

TEST(a_message_without_a_reader_takes_no_slot)
{
    start();
    assert_true(post(9, 1));
    assert_int_equal(pp_bus_count(bus).waiting, 0);
}

TEST(a_subscription_applies_to_what_is_sent_after_it)
{
    start();
    post(APPLES, 1);
    pp_bus_subscribe(bus, ANN, 0);
    pp_bus_subscribe(bus, BOB, 1u << APPLES);
    post(APPLES, 2);
    assert_next(ANN, APPLES, 1);
    assert_nothing_for(ANN);
    assert_next(BOB, APPLES, 2);
}

TEST(a_message_is_cut_short_or_followed_by_zeros)
{
    char text[] = "xxxxxxx";
    start();
    post(APPLES, -1);
    assert_int_equal(pp_bus_read(bus, ANN, NULL, 0), APPLES);
    pp_bus_send(bus, APPLES, "abcd", 4);
    pp_bus_send(bus, APPLES, "e", 1);
    pp_bus_send(bus, APPLES, NULL, 0);
    pp_bus_read(bus, ANN, text, 2);
    assert_string_equal(text, "abxxxxx");
    pp_bus_read(bus, ANN, text, 6);
    assert_memory_equal(text, "e\0\0\0\0\0x", 8);
    assert_next(ANN, APPLES, 0);
}

TEST(a_copy_of_its_bytes_rewinds_it)
{
    pp_bus snapshot[PP_COUNT(bus)];
    start();
    post(APPLES, 1);
    memcpy(snapshot, bus, sizeof bus);
    assert_next(ANN, APPLES, 1);
    post(APPLES, 2);
    memcpy(bus, snapshot, sizeof bus);
    assert_next(ANN, APPLES, 1);
    assert_nothing_for(ANN);
}

TEST(a_bus_of_zeros_is_safe)
{
    memset(bus, 0, sizeof bus);
    assert_true(post(APPLES, 1));
    pp_bus_subscribe(bus, ANN, 1u << APPLES);
    assert_false(post(APPLES, 1));
    assert_nothing_for(ANN);
}

TEST(room_past_the_most_slots_is_left_unused)
{
    static pp_bus large[PP_BUS_ROOM(70000, 0)];
    pp_bus_init(large, sizeof large, 0);
    pp_bus_subscribe(large, ANN, 1u << PEARS);
    int sent = 0, received = 0;
    while (pp_bus_send(large, PEARS, NULL, 0))
        sent++;
    while (pp_bus_read(large, ANN, NULL, 0) == PEARS)
        received++;
    assert_int_equal(sent, 65535);
    assert_int_equal(received, 65535);
}

/* ---- Against a plain version: a log of all that was ever sent ---- */

enum { STEPS = 600, READERS = 4, TYPES = 5 };

typedef struct {
    uint32_t types[READERS];
    struct {
        int type;
        uint32_t unread_by;
    } log[STEPS];
    int sent, waiting;
} model;

static void send_to_both(model *plain, int type)
{
    uint32_t readers = 0;
    for (int reader = 0; reader < READERS; reader++)
        readers |= (plain->types[reader] >> type & 1) << reader;
    const bool fits = !readers || plain->waiting < SLOTS;
    assert_int_equal(post(type, plain->sent), fits);
    plain->log[plain->sent].type = type;
    plain->log[plain->sent++].unread_by = fits ? readers : 0;
    plain->waiting += fits && readers;
}

static void read_from_both(model *plain, int reader)
{
    for (int i = 0; i < plain->sent; i++) {
        if (plain->log[i].unread_by >> reader & 1) {
            assert_next(reader, plain->log[i].type, i);
            plain->log[i].unread_by ^= 1u << reader;
            plain->waiting -= !plain->log[i].unread_by;
            return;
        }
    }
    assert_nothing_for(reader);
}

TEST(any_mix_of_calls_agrees_with_a_plain_log)
{
    uint32_t refused = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        pp_rng rng = pp_rng_seeded(seed);
        model plain = {0};
        pp_bus_init(bus, sizeof bus, sizeof(int32_t));
        for (int step = 0; step < STEPS; step++) {
            const int reader = pp_rng_range(&rng, 0, READERS - 1);
            const int choice = pp_rng_range(&rng, 0, 19);
            if (choice == 0) {
                plain.types[reader] = pp_rng_next(&rng);
                pp_bus_subscribe(bus, reader, plain.types[reader]);
            } else if (choice < 7) {
                send_to_both(&plain, pp_rng_range(&rng, 0, TYPES - 1));
            } else {
                read_from_both(&plain, reader);
            }
            assert_int_equal(pp_bus_count(bus).waiting, plain.waiting);
        }
        refused += pp_bus_count(bus).refused;
    }
    assert_true(refused > 0);
}
