#include "draft.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NUMBERS_IN_A_LINE = 500 };

/* In quotes, cut to `most` bytes, and with '?' for what a line cannot hold. */
static void write_word(buffer *out, const char *text, size_t most)
{
    buffer_add(out, " \"", 2);
    for (const char *next = text, *start; *(start = next);) {
        const uint32_t character = pp_utf8_next(&next);
        if ((size_t)(next - text) > most)
            break;
        if (character < ' ' || character == 0x7f || character == 0xfffd)
            buffer_add(out, "?", 1);
        else
            buffer_add(out, start, (size_t)(next - start));
        if (character == '"')
            buffer_add(out, "\"", 1);
    }
    buffer_add(out, "\"", 1);
}

static pp_vec within_reach(int64_t x, int64_t y)
{
    const int64_t most = PPI_MAX_ORIGIN;
    x = x < -most ? -most : x;
    y = y < -most ? -most : y;
    return (pp_vec){(int32_t)(x > most ? most : x), (int32_t)(y > most ? most : y)};
}

static void write_rect(buffer *out, pp_rect r)
{
    buffer_print(out, " %d %d %d %d", r.x, r.y, r.width, r.height);
}

bool draft_add_piece(sprite_draft *draft, const ppi_piece *piece, pp_error *error)
{
    if (draft->count == PPI_MAX_FRAMES)
        return pp_fail(error, "a sprite can have at most %d frames", PPI_MAX_FRAMES);
    if (draft->count == draft->room) {
        draft->room = 2 * draft->room + 16;
        ppi_piece *more = must_alloc((size_t)draft->room * sizeof *more);
        if (draft->count)
            memcpy(more, draft->pieces, (size_t)draft->count * sizeof *more);
        free(draft->pieces);
        draft->pieces = more;
    }
    draft->pieces[draft->count++] = *piece;
    return true;
}

/* ---- Animations ---- */

static bool count_animation(sprite_draft *draft, pp_error *error)
{
    return ++draft->animation_count <= PPI_MAX_ANIMATIONS ||
           pp_fail(error, "a sprite can have at most %d animations", PPI_MAX_ANIMATIONS);
}

/* Of several with one name the first counts, as in Aseprite's own look-up. */
static bool begin_animation(sprite_draft *draft, const char *name)
{
    buffer word = {0};
    write_word(&word, name, PPI_MAX_SPRITE_NAME);
    const bool is_new = *name && buffer_add_new_string(&draft->animations, word.bytes);
    if (is_new)
        buffer_print(&draft->lines, "animation%s", word.bytes);
    buffer_free(&word);
    return is_new;
}

bool draft_add_tag(sprite_draft *draft, const sprite_tag *tag, pp_error *error)
{
    if (!count_animation(draft, error))
        return false;
    const int low = pp_max(tag->from, 0), high = pp_min(tag->to, draft->count - 1);
    if (low > high || !begin_animation(draft, tag->name))
        return true;
    const bool starts_high = tag->direction == TAG_REVERSE || tag->direction == TAG_PONG_PING;
    const bool turns = tag->direction >= TAG_PING_PONG && high > low;
    const int first = starts_high ? high : low, last = starts_high ? low : high;
    const int step = pp_sign(last - first);
    /* Each way is one repeat, and the frame at a turn shows once. */
    const int64_t steps =
        turns ? 1 + (int64_t)tag->repeats * (high - low) : (int64_t)tag->repeats * (high - low + 1);
    if (tag->repeats > 0)
        buffer_print(&draft->lines, " steps %d", steps < INT32_MAX ? (int)steps : INT32_MAX);
    buffer_print(&draft->lines, " frames %d-%d", first, last);
    if (turns && high - low > 1)
        buffer_print(&draft->lines, " %d-%d", last - step, first + step);
    buffer_add(&draft->lines, "\n", 1);
    return true;
}

bool draft_add_animation(sprite_draft *draft, const char *name, const int *frames, int count,
                         pp_error *error)
{
    if (!count_animation(draft, error))
        return false;
    if (count == 0 || !begin_animation(draft, name))
        return true;
    for (int i = 0; i < count; i++) {
        if (i % NUMBERS_IN_A_LINE == 0)
            buffer_print(&draft->lines, "%s frames", i ? "\nand" : "");
        buffer_print(&draft->lines, " %d", frames[i]);
    }
    buffer_add(&draft->lines, "\n", 1);
    return true;
}

/* ---- Slices ---- */

static void write_box(buffer *out, const char *name, const slice_key *key, int last_frame)
{
    const pp_vec corner = within_reach(key->bounds.x, key->bounds.y);
    const pp_rect inside = {0, 0, pp_min(key->bounds.width, PP_MAX_CANVAS_SIDE),
                            pp_min(key->bounds.height, PP_MAX_CANVAS_SIDE)};
    buffer_print(out, "box");
    write_word(out, name, PPI_MAX_SPRITE_NAME);
    write_rect(out, (pp_rect){corner.x, corner.y, inside.width, inside.height});
    buffer_print(out, " frames %d-%d", key->frame, last_frame);
    const pp_vec from = within_reach(key->center.x, key->center.y);
    const pp_vec size = within_reach(key->center.width, key->center.height);
    const pp_rect center = pp_rect_intersection((pp_rect){from.x, from.y, size.x, size.y}, inside);
    if (center.width > 0 && center.height > 0) {
        buffer_print(out, " center");
        write_rect(out, center);
    }
    buffer_add(out, "\n", 1);
}

/* The origins come from the slice that is named for it, or else from the first with a pivot. */
static bool takes_origins(sprite_draft *draft, const char *name, const slice_key *keys, int count)
{
    int rank = 0;
    for (int i = 0; i < count; i++)
        rank |= keys[i].has_pivot;
    if (rank && (strcasecmp(name, "pivot") == 0 || strcasecmp(name, "origin") == 0))
        rank++;
    if (rank <= draft->pivot_rank)
        return false;
    draft->pivot_rank = rank;
    return true;
}

bool draft_add_slice(sprite_draft *draft, const char *name, const slice_key *keys, int count,
                     pp_error *error)
{
    if (count > PPI_MAX_BOXES - draft->box_count)
        return pp_fail(error, "a sprite's slices can have at most %d keys in all", PPI_MAX_BOXES);
    draft->box_count += count;
    const bool gives_origins = takes_origins(draft, name, keys, count);
    const slice_key *pivot = NULL;
    for (int i = 0, done = 0; i < count; i++) {
        const slice_key *key = &keys[i];
        const int end = i + 1 < count ? pp_min(keys[i + 1].frame, draft->count) : draft->count;
        const bool shows = key->bounds.width > 0 && key->bounds.height > 0;
        if (*name && shows && key->frame >= 0 && key->frame < end)
            write_box(&draft->lines, name, key, end - 1);
        /* Frames without the slice keep the nearest pivot, so that the sprite does not jump. */
        if (shows && key->has_pivot)
            pivot = key;
        for (; gives_origins && pivot && done < end; done++) {
            const pp_vec at = within_reach((int64_t)pivot->bounds.x + pivot->pivot.x,
                                           (int64_t)pivot->bounds.y + pivot->pivot.y);
            draft->pieces[done].origin = (pp_vec){PP_FIX(at.x), PP_FIX(at.y)};
            draft->pieces[done].has_origin = true;
        }
    }
    return true;
}

/* ---- Writing ---- */

static void write_halves(buffer *out, pp_fixed value)
{
    buffer_print(out, " %s%d%s", value < 0 ? "-" : "", pp_abs(value) / PP_ONE,
                 value % PP_ONE ? ".5" : "");
}

static void write_piece(buffer *out, const ppi_piece *piece)
{
    buffer_print(out, "piece");
    write_rect(out, piece->part);
    buffer_print(out, "%s size %d %d at %d %d ms %d", piece->is_turned ? " turned" : "",
                 piece->size.x, piece->size.y, piece->at.x, piece->at.y,
                 piece->milliseconds ? piece->milliseconds : PPI_DEFAULT_FRAME_MS);
    if (piece->has_origin) {
        buffer_print(out, " origin");
        write_halves(out, piece->origin.x);
        write_halves(out, piece->origin.y);
    }
    if (piece->name && *piece->name) {
        buffer_print(out, " name");
        write_word(out, piece->name, PPI_MAX_SPRITE_NAME);
    }
    buffer_add(out, "\n", 1);
}

void draft_write(const sprite_draft *draft, buffer *out)
{
    int page = 0, frame = 0;
    for (const char *path = NULL; (path = buffer_next_string(&draft->pages, path)); page++) {
        buffer_print(out, "%s", page ? "page" : "image");
        write_word(out, path, PP_MAX_LINE / 3);
        buffer_add(out, "\n", 1);
        for (; frame < draft->count && draft->pieces[frame].page == page; frame++)
            write_piece(out, &draft->pieces[frame]);
    }
    buffer_append(out, &draft->lines);
}

void draft_free(sprite_draft *draft)
{
    free(draft->pieces);
    buffer_free(&draft->pages);
    buffer_free(&draft->lines);
    buffer_free(&draft->animations);
}
