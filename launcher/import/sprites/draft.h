/* A sprite as an importer finds it, and the .cfg text that the SDK then reads (docs/sprites.md).
 * Add every piece before any tag or slice. */
#ifndef SPRITES_DRAFT_H
#define SPRITES_DRAFT_H

#include "../../../sdk/src/draw/sheet.h"
#include "base/buffer.h"

/* All zero is empty. */
typedef struct sprite_draft {
    ppi_piece *pieces; /* whose names are not copied, and whose origins are whole or half pixels */
    int count, room;
    buffer pages;      /* the paths of its images, as strings */
    buffer lines;      /* of animations and boxes */
    buffer animations; /* their names, as strings */
    int animation_count, box_count;
    int pivot_rank; /* of the slice that has given the origins */
} sprite_draft;

/* As Aseprite numbers them. */
typedef enum tag_direction { TAG_FORWARD, TAG_REVERSE, TAG_PING_PONG, TAG_PONG_PING } tag_direction;

typedef struct sprite_tag {
    const char *name;
    int from, to; /* both included */
    tag_direction direction;
    int repeats; /* 0 is endless */
} sprite_tag;

/* It holds from its frame until the next key. */
typedef struct slice_key {
    int frame;
    pp_rect bounds; /* empty while the slice is hidden */
    pp_rect center; /* this and the pivot count from the corner of `bounds` */
    pp_vec pivot;
    bool has_pivot;
} slice_key;

/* These fail only at a limit. Their messages do not name the file. */
bool draft_add_piece(sprite_draft *draft, const ppi_piece *piece, pp_error *error);
bool draft_add_tag(sprite_draft *draft, const sprite_tag *tag, pp_error *error);
bool draft_add_animation(sprite_draft *draft, const char *name, const int *frames, int count,
                         pp_error *error);
bool draft_add_slice(sprite_draft *draft, const char *name, const slice_key *keys, int count,
                     pp_error *error);

void draft_write(const sprite_draft *draft, buffer *out);
void draft_free(sprite_draft *draft);

#endif
