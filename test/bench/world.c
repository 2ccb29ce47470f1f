/* What a game does besides drawing, small and large: bodies, rays, ways and mixing. Only mixing has
 * a peer. */
#include "sound/mixer.h"
#include "support/check.h"
#include "support/harness.h"
#include "support/process.h"
#include "timing.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

PP_PLUGIN(int, .id = "world");

enum { ROUNDS = 15, THINGS = 1000, SIDE = 256, CELL = 16, WAYS = 20, RATE = 44100, FRAMES = 512 };

static pp_tilemap map;
static pp_rng dice;
static int size; /* of the row's work */

static void print_row(const char *name, int small, int large, void (*prepare)(void),
                      const timing_side *sides, int count)
{
    printf("| %s | %d, %d |", name, small, large);
    for (int i = 0; i < 2; i++) {
        size = i ? large : small;
        dice = pp_rng_seeded(1);
        prepare();
        timing_print_cell(sides, count, ROUNDS);
    }
    putchar('\n');
}

/* ---- A tile map with a wall round it, and one cell in 200 solid ---- */

static void load_map(void)
{
    pp_writer text = {0};
    pp_write_text(&text, "size %d %d\ntileset tile.png\ntile 1 solid\nlayer walls numbers\n", SIDE,
                  SIDE);
    dice = pp_rng_seeded(2);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const bool is_edge = (i + 1) % SIDE < 2 || (i / SIDE + 1) % SIDE < 2;
        pp_write_text(&text, "%d%c", is_edge || pp_rng_range(&dice, 1, 200) == 1,
                      (i + 1) % SIDE ? ' ' : '\n');
    }
    pp_write_text(&text, "end\n");
    write_text(scratch("walls.tilemap"), text.bytes);
    pp_free(text.bytes);
    uint32_t colors[CELL * CELL] = {0};
    const pp_pixels tile = {sizeof tile, PP_ARGB, CELL, CELL, CELL * 4, 0, colors, NULL};
    size_t length;
    void *file = pp_encode_image(&tile, PP_PNG, &length, NULL);
    write_file(scratch("tile.png"), file, length);
    pp_free(file);
    assert_true(pp_reload_tilemap(&map, "walls.tilemap", NULL));
}

static pp_vec starts[THINGS], steps[THINGS];

static void scatter(void)
{
    for (int i = 0; i < THINGS; i++) {
        starts[i].x = pp_rng_range(&dice, PP_FIX(4 * CELL), PP_FIX((SIDE - 4) * CELL));
        starts[i].y = pp_rng_range(&dice, PP_FIX(4 * CELL), PP_FIX((SIDE - 4) * CELL));
        steps[i] = pp_vec_from_angle(pp_rng_range(&dice, 0, PP_ONE), size * PP_ONE);
    }
}

static double time_bodies(void *unused)
{
    (void)unused;
    int stopped = 0;
    const double start = timing_cpu_seconds();
    for (int i = 0; i < THINGS; i++) {
        pp_body body = pp_body_at(starts[i], size, size);
        body.velocity = (pp_vec){steps[i].x / 3, steps[i].y / 3};
        stopped += pp_move_body(&map, &body);
    }
    const double seconds = timing_cpu_seconds() - start;
    assert_between(stopped, 1, THINGS - 1);
    return seconds / THINGS;
}

static double time_rays(void *unused)
{
    (void)unused;
    int hits = 0;
    const double start = timing_cpu_seconds();
    for (int i = 0; i < THINGS; i++)
        hits += pp_cast_ray(&map, starts[i], pp_vec_add(starts[i], steps[i])).hit;
    const double seconds = timing_cpu_seconds() - start;
    assert_between(hits, 1, THINGS - 1);
    return seconds / THINGS;
}

/* ---- A lattice of `size` nodes each way, of whose edges across a third are missing ---- */

static pp_paths *graph;
static pp_way_scratch search_room[PP_WAY_ROOM(SIDE * SIDE)];

static void build_graph(void)
{
    pp_paths_free(graph);
    graph = NULL;
    assert_true(pp_paths_reserve(
        &graph, (pp_paths_counts){.nodes = size * size, .edges = 2 * size * size}, NULL));
    for (int i = 0; i < size * size; i++) {
        const pp_vec at = {PP_FIX(i % size * CELL), PP_FIX(CELL) * (i / size)};
        const pp_node_id id = pp_paths_add_node(graph, at);
        if (i % size && (i < size || pp_rng_chance(&dice, 67)))
            pp_paths_link(graph, &(pp_edge){.from = id - 1, .to = id});
        if (i >= size)
            pp_paths_link(graph, &(pp_edge){.from = id - size, .to = id});
    }
}

static double time_ways(void *unused)
{
    (void)unused;
    pp_rng ends = pp_rng_seeded(3);
    int found = 0;
    const double start = timing_cpu_seconds();
    for (int i = 0; i < WAYS; i++) {
        const pp_node_id from = pp_rng_range(&ends, 1, size * size);
        const pp_node_id to = pp_rng_range(&ends, 1, size * size);
        found += pp_find_way(graph, from, to, NULL, 0, search_room, sizeof search_room).count > 0;
    }
    const double seconds = timing_cpu_seconds() - start;
    assert_int_equal(found, WAYS);
    return seconds / WAYS;
}

/* ---- `size` stereo recordings at the device's rate: all that SDL can mix ---- */

static int16_t noise[2 * RATE], mixed[2 * FRAMES];
static mixer *mix;
static clip *sound;

static void play(int pitch)
{
    if (mix)
        mixer_free(mix);
    clip_free(sound);
    for (int i = 0; i < PP_COUNT(noise); i++)
        noise[i] = (int16_t)pp_rng_range(&dice, -2000, 2000);
    sound = clip_from_recording(&(recording){.format = RECORDING_SAMPLES,
                                             .channels = 2,
                                             .rate = RATE,
                                             .course = course_plain(RATE, 0, RATE),
                                             .data = noise,
                                             .length = sizeof noise});
    mix = mixer_create(RATE);
    for (int i = 0; i < size; i++)
        mixer_play(mix, i, sound, (mixer_levels){50, pitch, 0}, true);
}

static void play_plain(void) { play(100); }
static void play_pitched(void) { play(131); }

static double time_mixing(void *is_sdl)
{
    enum { BUFFERS = 40 };
    const double start = timing_cpu_seconds();
    for (int i = 0; i < BUFFERS; i++) {
        memset(mixed, 0, sizeof mixed);
        for (int k = 0; is_sdl && k < size; k++)
            SDL_MixAudioFormat((Uint8 *)mixed, (const Uint8 *)(noise + 2 * FRAMES * i),
                               AUDIO_S16SYS, sizeof mixed, SDL_MIX_MAXVOLUME / 2);
        if (!is_sdl)
            mixer_mix(mix, mixed, FRAMES);
    }
    const double seconds = timing_cpu_seconds() - start;
    assert_true(mixed[0] || mixed[1] || mixed[2]);
    return seconds / BUFFERS;
}

SCRATCH_TEST(each_kind_of_work)
{
    harness_start(1, scratch("."));
    load_map();
    puts("| one call | sizes | small | large |\n|---|---|---|---|");
    print_row("a body so many pixels wide moves a third of that", 12, 96, scatter,
              &(timing_side){"Protoplay", time_bodies, NULL}, 1);
    print_row("a ray so many pixels long", 64, 2000, scatter,
              &(timing_side){"Protoplay", time_rays, NULL}, 1);
    print_row("a way through a lattice so many nodes wide", 12, 140, build_graph,
              &(timing_side){"Protoplay", time_ways, NULL}, 1);
    const timing_side mixers[] = {{"Protoplay", time_mixing, NULL}, {"SDL2", time_mixing, mixed}};
    print_row("512 frames of so many recordings", 1, 8, play_plain, mixers, 2);
    print_row("512 frames of so many recordings, at another pitch", 1, 8, play_pitched, mixers, 1);
    harness_stop();
}
