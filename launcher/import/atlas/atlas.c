/* Atlases in the JSON that Aseprite and TexturePacker export. The result is a sprite's .cfg that
 * names the atlas's own images. */
#include "base/files.h"
#include "import/common/json.h"
#include "import/common/others.h"
#include "import/import.h"
#include "import/sprites/draft.h"
#include "numbered.h"

#include <protoplay/format.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const import_source *source;
    pp_error *error; /* whose message does not name the file */
    sprite_draft draft;
    int page_count;
    json_t *numbers; /* of the frames, by name */
    json_t *files;   /* all that were parsed, as the pieces' names point into them */
} atlas;

bool atlas_recognises(const pp_bytes *file)
{
    return (json_file_has_key(file, 1, "frames") && json_file_has_key(file, 3, "frame") &&
            json_file_has_key(file, 4, "w")) ||
           (json_file_has_key(file, 1, "textures") && json_file_has_key(file, 5, "frame"));
}

/* ---- Values ---- */

static const char *text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int rounded(double value, int most)
{
    return (int)floor(fmin(fmax(value, -most), most) + 0.5);
}

/* Some numbers come as strings. One that is missing is 0. */
static int number_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const double number = json_is_string(value) ? (double)strtol(json_string_value(value), NULL, 10)
                                                : json_number_value(value);
    return rounded(number, 1000000);
}

static pp_rect rect_in(const json_t *object, const char *key)
{
    const json_t *rect = json_object_get(object, key);
    return (pp_rect){number_in(rect, "x"), number_in(rect, "y"), number_in(rect, "w"),
                     number_in(rect, "h")};
}

/* ---- Images ---- */

static bool may_fetch(const atlas *a, const char *path, char name[PATH_SIZE])
{
    char tidy[PATH_SIZE];
    import_name_beside(name, a->source->name, path);
    return *path && !platform_is_full_path(path) &&
           (!a->source->is_confined || path_tidy(tidy, name));
}

static bool take_image(atlas *a, const char *path)
{
    char name[PATH_SIZE];
    pp_bytes bytes;
    if (!may_fetch(a, path, name) || !a->source->fetch(a->source->user, name, &bytes, NULL))
        return false;
    buffer_add_string(&a->draft.pages, path);
    return true;
}

/* The path that was exported is often another machine's, or an old one, or missing. So the image is
 * also looked for beside the JSON: by that name, and then by the JSON's own. */
static bool find_image(atlas *a, const char *exported, const char *json_name)
{
    char path[PATH_SIZE], own[PATH_SIZE];
    pp_copy_text(path, sizeof path, exported);
    for (char *c = path; (c = strchr(c, '\\'));)
        *c = '/';
    if (take_image(a, path) || take_image(a, path_base_name(path)))
        return true;
    pp_copy_text(own, sizeof own - strlen(".png"), path_base_name(json_name));
    for (char *dot; (dot = strrchr(own, '.')); *dot = '\0') {
        memcpy(dot, ".png", sizeof ".png");
        if (take_image(a, own))
            return true;
    }
    return pp_fail(a->error, "the atlas's image is missing; put %.200s%s beside it",
                   *path ? path_base_name(path) : own, *path ? "" : ".png");
}

/* ---- Frames ---- */

static bool is_within(int value, int most) { return value >= 0 && value <= most; }

/* To the nearest half pixel, since a pivot is a share of the side with only a few digits. */
static pp_fixed origin_along(const json_t *share, int side)
{
    return rounded(json_number_value(share) * side * 2, 2 * PPI_MAX_ORIGIN) * PP_HALF;
}

static bool add_frame(atlas *a, const char *name, const json_t *frame)
{
    const pp_rect part = rect_in(frame, "frame"), kept = rect_in(frame, "spriteSourceSize");
    const pp_rect whole = rect_in(frame, "sourceSize");
    ppi_piece piece = {
        .part = part,
        .size = {whole.width ? whole.width : part.width, whole.height ? whole.height : part.height},
        .at = {kept.x, kept.y},
        .name = (char *)name,
        .milliseconds = (uint16_t)pp_clamp(number_in(frame, "duration"), 0, PPI_MAX_FRAME_MS),
        .page = (uint8_t)(a->page_count - 1),
        .is_turned = json_is_true(json_object_get(frame, "rotated"))};
    const int lengths[] = {part.x,       part.y,       part.width,     part.height,
                           piece.size.x, piece.size.y, pp_abs(kept.x), pp_abs(kept.y)};
    bool is_sound = json_is_object(json_object_get(frame, "frame"));
    for (int i = 0; i < PP_COUNT(lengths); i++)
        is_sound &= is_within(lengths[i], PP_MAX_CANVAS_SIDE);
    if (!is_sound)
        return pp_fail(a->error, "frame %d, \"%.100s\", has no place on the image; export it again",
                       a->draft.count, name);

    const json_t *pivot = json_object_get(frame, "anchor");
    if (!pivot)
        pivot = json_object_get(frame, "pivot");
    piece.has_origin = json_is_object(pivot);
    piece.origin = (pp_vec){origin_along(json_object_get(pivot, "x"), piece.size.x),
                            origin_along(json_object_get(pivot, "y"), piece.size.y)};
    if (!json_object_get(a->numbers, name))
        json_object_set_new(a->numbers, name, json_integer(a->draft.count));
    return draft_add_piece(&a->draft, &piece, a->error);
}

static bool add_page(atlas *a, json_t *frames, const char *image, const char *json_name)
{
    if (++a->page_count > PPI_MAX_PAGES)
        return pp_fail(a->error, "an atlas can have at most %d images", PPI_MAX_PAGES);
    size_t i;
    const char *name;
    json_t *frame;
    json_array_foreach(frames, i,
                       frame) if (!add_frame(a, text_in(frame, "filename"), frame)) return false;
    json_object_foreach(frames, name, frame) if (!add_frame(a, name, frame)) return false;
    return a->draft.count == 0 || find_image(a, image, json_name);
}

static bool add_pages(atlas *a, const json_t *root, const char *json_name)
{
    json_t *frames = json_object_get(root, "frames");
    if (frames)
        return add_page(a, frames, text_in(json_object_get(root, "meta"), "image"), json_name);
    size_t i;
    const json_t *page;
    json_array_foreach(json_object_get(root, "textures"), i, page)
    {
        frames = json_object_get(page, "frames");
        if (json_array_size(frames) && !add_page(a, frames, text_in(page, "image"), json_name))
            return false;
    }
    return true;
}

/* ---- Animations ---- */

/* The name of a frame that the animations list and the atlas lacks, or NULL. */
static const char *missing_frame(const atlas *a, json_t *animations)
{
    size_t i;
    const char *name;
    const json_t *list, *frame;
    json_object_foreach(animations, name, list) json_array_foreach(
        list, i,
        frame) if (json_is_string(frame) &&
                   !json_object_get(a->numbers,
                                    json_string_value(frame))) return json_string_value(frame);
    return NULL;
}

/* TexturePacker may spread one animation over several atlases. Only then are they read. */
static bool add_related(atlas *a, const json_t *root)
{
    json_t *animations = json_object_get(root, "animations");
    const json_t *related = json_object_get(json_object_get(root, "meta"), "related_multi_packs");
    const char *missing = missing_frame(a, animations);
    for (size_t i = 0; missing && i < json_array_size(related) && i < PPI_MAX_PAGES; i++) {
        char name[PATH_SIZE];
        pp_bytes bytes;
        const char *path = json_string_value(json_array_get(related, i));
        if (!path || !may_fetch(a, path_base_name(path), name))
            continue;
        if (!a->source->fetch(a->source->user, name, &bytes, a->error))
            return false;
        json_t *other = json_read(name, &bytes, a->error);
        if (json_array_append_new(a->files, other) != 0 || !add_pages(a, other, name))
            return false;
        missing = missing_frame(a, animations);
    }
    return !missing ||
           pp_fail(a->error, "an animation lists \"%.100s\", which is not among the frames",
                   missing);
}

static bool add_listed_animations(atlas *a, json_t *animations)
{
    const char *name;
    const json_t *list;
    json_object_foreach(animations, name, list)
    {
        const size_t count = json_array_size(list);
        int *frames = must_alloc(count * sizeof *frames);
        for (size_t i = 0; i < count; i++) {
            const json_t *frame = json_array_get(list, i);
            if (json_is_string(frame))
                frame = json_object_get(a->numbers, json_string_value(frame));
            frames[i] = rounded(json_number_value(frame), PPI_MAX_FRAMES);
        }
        const bool well = draft_add_animation(&a->draft, name, frames, (int)count, a->error);
        free(frames);
        if (!well)
            return false;
    }
    return true;
}

static bool add_tags(atlas *a, const json_t *tags)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    size_t i;
    const json_t *entry;
    json_array_foreach(tags, i, entry)
    {
        sprite_tag tag = {text_in(entry, "name"), number_in(entry, "from"), number_in(entry, "to"),
                          TAG_FORWARD, number_in(entry, "repeat")};
        for (int way = 0; way < PP_COUNT(directions); way++)
            if (strcmp(text_in(entry, "direction"), directions[way]) == 0)
                tag.direction = (tag_direction)way;
        if (!draft_add_tag(&a->draft, &tag, a->error))
            return false;
    }
    return true;
}

static bool add_slice(atlas *a, const json_t *slice)
{
    const json_t *entries = json_object_get(slice, "keys"), *entry;
    slice_key *keys = must_alloc(json_array_size(entries) * sizeof *keys);
    size_t i;
    json_array_foreach(entries, i, entry)
    {
        const pp_rect pivot = rect_in(entry, "pivot");
        keys[i] = (slice_key){.frame = number_in(entry, "frame"),
                              .bounds = rect_in(entry, "bounds"),
                              .center = rect_in(entry, "center"),
                              .pivot = {pivot.x, pivot.y},
                              .has_pivot = json_object_get(entry, "pivot") != NULL};
    }
    const bool well = draft_add_slice(&a->draft, text_in(slice, "name"), keys, (int)i, a->error);
    free(keys);
    return well;
}

static bool read_atlas(atlas *a, const json_t *root)
{
    const json_t *meta = json_object_get(root, "meta"), *slice;
    if (!add_pages(a, root, a->source->name))
        return false;
    if (a->draft.count == 0)
        return pp_fail(a->error, "it lists no frames, so it is not an atlas; export one from "
                                 "Aseprite or TexturePacker as JSON");
    if (!add_related(a, root) || !add_listed_animations(a, json_object_get(root, "animations")) ||
        !add_tags(a, json_object_get(meta, "frameTags")))
        return false;
    if (a->draft.animation_count == 0)
        atlas_add_numbered_animations(&a->draft);
    size_t i;
    json_array_foreach(json_object_get(meta, "slices"), i,
                       slice) if (!add_slice(a, slice)) return false;
    return true;
}

bool atlas_import(const import_source *source, buffer *out, pp_error *error)
{
    json_t *root = json_read(source->name, &source->bytes, error);
    if (!root)
        return false;
    pp_error why = {"there is not enough memory for it"};
    atlas a = {.source = source, .error = &why, .numbers = json_object(), .files = json_array()};
    const bool well = read_atlas(&a, root);
    if (well)
        draft_write(&a.draft, out);
    draft_free(&a.draft);
    json_decref(a.numbers);
    json_decref(a.files);
    json_decref(root);
    return well || pp_fail(error, "%s: %s", source->name, why.message);
}
