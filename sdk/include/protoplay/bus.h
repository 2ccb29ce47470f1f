/* A message bus: the parts of a game tell each other what happened without calling each other.
 * It never allocates and holds no pointers, so in a game's state it is rewound with the rest.
 *
 *     typedef struct { pp_bus bus[PP_BUS_ROOM(64, sizeof(Message))]; } State;
 *
 *     init:  pp_bus_init(s->bus, sizeof s->bus, sizeof(Message));
 *            pp_bus_subscribe(s->bus, SOUNDS, 1u << JUMPED | 1u << LANDED);
 *     tick:  pp_bus_send(s->bus, JUMPED, &message, sizeof message);
 *            for (int type; (type = pp_bus_read(s->bus, SOUNDS, &message, sizeof message)) >= 0;)
 *                ...
 *
 * Readers and types are numbers that you choose. Each reader gets each message of its types once,
 * in the order of sending. A number out of range, or a message larger than a slot, fails a
 * PP_ASSERT; without assertions such a call does nothing. */
#ifndef PROTOPLAY_BUS_H
#define PROTOPLAY_BUS_H

#include "base.h"

PPI_BEGIN_C

#define PP_BUS_READERS 16
#define PP_BUS_TYPES 32
#define PP_BUS_MAX_SLOTS 65535

/* A bus is an array of these. One that is all zero has no slots and no readers, and is safe. */
typedef struct pp_bus {
    uint32_t opaque;
} pp_bus;

/* The length of the array for so many waiting messages, the largest of which has so many bytes. */
#define PP_BUS_ROOM(slots, message_bytes) (32 + (slots) * (2 + ((message_bytes) + 3) / 4))

/* Empties the bus, forgets its readers, and cuts its `bytes` into slots for `message_bytes`. */
void pp_bus_init(pp_bus *bus, size_t bytes, size_t message_bytes);

/* From now on `reader` gets the types whose bits are set, and no others. What was sent to it before
 * still waits for it. A reader that stops reading keeps its messages' slots taken. */
void pp_bus_subscribe(pp_bus *bus, int reader, uint32_t types);

/* Copies a message into a slot; `message` may be NULL if `size` is 0. One that has no reader takes
 * no slot. If no slot is free this returns false and counts a refusal, and no waiting message is
 * disturbed. It may be called between two reads. */
bool pp_bus_send(pp_bus *bus, int type, const void *message, size_t size);

/* Copies the oldest message that waits for `reader` into `size` bytes, cut short or followed by
 * zeros, and returns its type; or returns -1 if none waits. The last of a message's readers to read
 * it frees its slot. */
int pp_bus_read(pp_bus *bus, int reader, void *message, size_t size);

typedef struct pp_bus_counts {
    int waiting, capacity; /* slots */
    int most_waiting;      /* at any one time since pp_bus_init */
    uint32_t refused;      /* messages, for want of a slot */
} pp_bus_counts;

/* How full the bus is and has been. */
pp_bus_counts pp_bus_count(const pp_bus *bus);

PPI_END_C

#endif
