/* Reads a sprite's .cfg (docs/drawing.md) and cuts its sheet into frames. */
#include "sheet.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 65536, MAX_ANIMATIONS = 4096, MAX_STEPS = 65536, MAX_ORIGIN = 32767 };
enum { MAX_ALL_STEPS = 1 << 20 }; /* since a short range stands for many */

#define DEFAULT_FPS PP_FIX(10)
#define MIN_FPS PP_FIX(0.01)
#define MAX_FPS PP_FIX(120)

enum { IMAGE, TRANSPARENT, FRAME, ORIGIN, ANIMATION };
static const char *const keys[] = {"image", "transparent", "frame", "origin", "animation", NULL};

typedef struct {
    pp_reader *reader;
    pp_sprite *sprite;
    int lines[ANIMATION]; /* on which each of the other keys stands; 0 if on none */
    char path[PP_MAX_LINE + 1];
    pp_color key;
} description;

static void fail_for_memory(pp_reader *reader)
{
    pp_reader_fail(reader, "there is not enough memory for the sprite");
}

/* Returns what follows the number, or NULL if there is none. A huge number stays huge. */
static const char *parse_frame(const char *text, int *frame)
{
    const char *start = text;
    for (*frame = 0; *text >= '0' && *text <= '9'; text++)
        *frame = pp_min(*frame * 10 + (*text - '0'), MAX_FRAMES);
    return text > start && *frame < MAX_FRAMES ? text : NULL;
}

static void add_frames(pp_reader *reader, ppi_animation *animation, int first, int last)
{
    const int count = animation->count + pp_abs(last - first) + 1;
    if (count > MAX_STEPS) {
        pp_reader_fail(reader, "an animation can list at most %d frames", MAX_STEPS);
        return;
    }
    uint16_t *frames = realloc(animation->frames, (size_t)count * sizeof *frames);
    if (!frames) {
        fail_for_memory(reader);
        return;
    }
    animation->frames = frames;
    for (int frame = first; animation->count < count; frame += pp_sign(last - first))
        frames[animation->count++] = (uint16_t)frame;
}

/* Reads "3" or "4-7". Commas between them are allowed, since people write lists so. */
static void read_frames(pp_reader *reader, ppi_animation *animation)
{
    const char *word = pp_read_word(reader, "a frame number"), *rest = word;
    do {
        int first, last;
        rest = parse_frame(rest, &first);
        last = first;
        if (rest && *rest == '-')
            rest = parse_frame(rest + 1, &last);
        if (!rest || (*rest && *rest++ != ',')) {
            pp_reader_fail(reader,
                           "expected a frame number from 0 to %d or a range such as 4-7, "
                           "found \"%.40s\"",
                           MAX_FRAMES - 1, word);
            return;
        }
        add_frames(reader, animation, first, last);
    } while (*rest);
}

static ppi_animation *add_animation(pp_reader *reader, pp_sprite *sprite, const char *name)
{
    if (!*name || strlen(name) > PPI_MAX_ANIMATION_NAME)
        pp_reader_fail(reader, "an animation's name must have from 1 to %d bytes",
                       PPI_MAX_ANIMATION_NAME);
    if (sprite->animation_count == MAX_ANIMATIONS)
        pp_reader_fail(reader, "a sprite can have at most %d animations", MAX_ANIMATIONS);
    for (int i = 0; i < sprite->animation_count; i++)
        if (strcmp(sprite->animations[i].name, name) == 0)
            pp_reader_fail(reader, "there is already an animation \"%s\", on line %d", name,
                           sprite->animations[i].line);
    if (reader->failed)
        return NULL;
    ppi_animation *all =
        realloc(sprite->animations, ((size_t)sprite->animation_count + 1) * sizeof *all);
    if (!all) {
        fail_for_memory(reader);
        return NULL;
    }
    sprite->animations = all;
    ppi_animation *animation = &all[sprite->animation_count++];
    *animation = (ppi_animation){.line = reader->line, .fps = DEFAULT_FPS};
    pp_copy_text(animation->name, sizeof animation->name, name);
    return animation;
}

static void check_all_steps(pp_reader *reader, const pp_sprite *sprite)
{
    int32_t steps = 0;
    for (int i = 0; i < sprite->animation_count; i++)
        steps += sprite->animations[i].count;
    if (steps > MAX_ALL_STEPS)
        pp_reader_fail(reader, "a sprite's animations can list at most %d frames in all",
                       MAX_ALL_STEPS);
}

static void read_animation(pp_reader *reader, pp_sprite *sprite)
{
    enum { FPS, ONCE, FRAMES };
    static const char *const words[] = {"fps", "once", "frames", NULL};
    ppi_animation *animation = add_animation(reader, sprite, pp_read_word(reader, "a name"));
    if (!animation)
        return;
    while (pp_has_word(reader)) {
        switch (pp_read_choice(reader, words)) {
        case FPS: animation->fps = pp_read_fixed(reader, MIN_FPS, MAX_FPS); break;
        case ONCE: animation->once = true; break;
        case FRAMES:
            do
                read_frames(reader, animation);
            while (pp_has_number(reader));
            break;
        }
    }
    if (animation->count == 0)
        pp_reader_fail(reader, "the animation \"%s\" has no frames; list them as in \"frames 0-3\"",
                       animation->name);
    check_all_steps(reader, sprite);
    /* A rate such as 1.2 may have been rounded down, which would bring its frames a tick late. */
    if (animation->fps % (PP_ONE / 8))
        animation->fps++;
    const int64_t length = (int64_t)animation->count * PP_FIX(PP_TICKS_PER_SECOND);
    animation->ticks = (int32_t)((length + animation->fps - 1) / animation->fps);
}

static pp_vec read_pair(pp_reader *reader, int low, int high)
{
    const int32_t x = pp_read_int(reader, low, high);
    return (pp_vec){x, pp_read_int(reader, low, high)};
}

static void read_line(description *file)
{
    pp_reader *reader = file->reader;
    const int key = pp_read_key(reader, keys);
    if (key >= 0 && key < ANIMATION) {
        if (file->lines[key])
            pp_reader_fail(reader, "\"%s\" is already given on line %d", keys[key],
                           file->lines[key]);
        file->lines[key] = reader->line;
    }
    switch (key) {
    case IMAGE: pp_copy_text(file->path, sizeof file->path, pp_read_path(reader)); break;
    case TRANSPARENT: file->key = pp_read_color(reader) | 0xff000000; break;
    case FRAME: file->sprite->size = read_pair(reader, 1, PP_MAX_CANVAS_SIDE); break;
    case ORIGIN: file->sprite->origin = read_pair(reader, -MAX_ORIGIN, MAX_ORIGIN); break;
    case ANIMATION: read_animation(reader, file->sprite); break;
    }
}

/* Keys come in any order, so some mistakes show only after their line has been left. */
static pp_reader *at_line(pp_reader *reader, int line)
{
    reader->line = line;
    return reader;
}

static void count_frames(const description *file, const pp_pixels *sheet)
{
    pp_sprite *sprite = file->sprite;
    pp_reader *reader = at_line(file->reader, file->lines[FRAME]);
    const int width = sprite->size.x, height = sprite->size.y;
    const int64_t count = (int64_t)(sheet->width / width) * (sheet->height / height);
    if (count <= 0 || sheet->width % width || sheet->height % height)
        pp_reader_fail(reader, "a frame of %d x %d pixels %s %s, which is %d x %d", width, height,
                       count <= 0 ? "is larger than" : "does not divide", file->path,
                       (int)sheet->width, (int)sheet->height);
    else if (count > MAX_FRAMES)
        pp_reader_fail(reader, "frames of %d x %d pixels cut %s into more than the %d allowed",
                       width, height, file->path, MAX_FRAMES);
    else
        sprite->frame_count = (int)count;
}

static void check_animation(const description *file, const ppi_animation *animation)
{
    const int count = file->sprite->frame_count;
    for (int i = 0; i < animation->count && !file->reader->failed; i++)
        if (animation->frames[i] >= count)
            pp_reader_fail(at_line(file->reader, animation->line),
                           "the animation \"%s\" has frame %d, but the last frame of %s is %d",
                           animation->name, animation->frames[i], file->path, count - 1);
}

static bool cut_frames(pp_sprite *sprite, const pp_pixels *sheet, pp_color key, pp_error *error)
{
    sprite->frames = calloc((size_t)sprite->frame_count, sizeof(pp_image *));
    if (!sprite->frames)
        return pp_fail(error, "there is not enough memory for the sprite");
    pp_image_options options = {{0, 0, sprite->size.x, sprite->size.y}, key};
    for (int i = 0; i < sprite->frame_count; i++) {
        sprite->frames[i] = pp_image_create(sheet, &options, error);
        if (!sprite->frames[i])
            return false;
        options.part.x += sprite->size.x;
        if (options.part.x == sheet->width) {
            options.part.x = 0;
            options.part.y += sprite->size.y;
        }
    }
    return true;
}

static void load_sheet(const description *file, ppi_pixel_source *source, void *user)
{
    pp_reader *reader = file->reader;
    pp_sprite *sprite = file->sprite;
    pp_pixels sheet = {.size = sizeof sheet};
    pp_error error = {"the image cannot be read"};
    if (!source(user, file->path, &sheet, &error)) {
        pp_reader_fail(at_line(reader, file->lines[IMAGE]), "%s", error.message);
        return;
    }
    if (file->lines[FRAME]) {
        count_frames(file, &sheet);
    } else {
        sprite->size = (pp_vec){sheet.width, sheet.height};
        sprite->frame_count = 1;
    }
    for (int i = 0; i < sprite->animation_count; i++)
        check_animation(file, &sprite->animations[i]);
    if (!reader->failed && !cut_frames(sprite, &sheet, file->key, &error))
        pp_reader_fail(at_line(reader, file->lines[IMAGE]), "%s: %s", file->path, error.message);
}

pp_sprite *ppi_sprite_read(pp_reader *reader, ppi_pixel_source *source, void *user)
{
    description file = {.reader = reader, .sprite = calloc(1, sizeof(pp_sprite))};
    if (!file.sprite) {
        fail_for_memory(reader);
        return NULL;
    }
    while (pp_read_line(reader))
        read_line(&file);
    if (!file.lines[IMAGE])
        pp_reader_fail(reader, "the sheet is not named; add a line such as \"image hero.png\"");
    const int line = reader->line;
    if (!reader->failed)
        load_sheet(&file, source, user);
    if (!at_line(reader, line)->failed)
        return file.sprite;
    ppi_sprite_free(file.sprite);
    return NULL;
}

pp_sprite *ppi_sprite_from_pixels(const pp_pixels *pixels, pp_error *error)
{
    pp_sprite *sprite = malloc(sizeof *sprite);
    if (!sprite) {
        pp_fail(error, "there is not enough memory for the sprite");
        return NULL;
    }
    *sprite = (pp_sprite){.size = {pixels->width, pixels->height}, .frame_count = 1};
    if (cut_frames(sprite, pixels, 0, error))
        return sprite;
    ppi_sprite_free(sprite);
    return NULL;
}

void ppi_sprite_free(pp_sprite *sprite)
{
    if (!sprite)
        return;
    for (int i = 0; sprite->frames && i < sprite->frame_count; i++)
        pp_image_free(sprite->frames[i]);
    for (int i = 0; i < sprite->animation_count; i++)
        free(sprite->animations[i].frames);
    free(sprite->frames);
    free(sprite->animations);
    free(sprite);
}
