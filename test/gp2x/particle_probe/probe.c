/* The ARM side of ../particle_bench.c. Its argument is the text of an
 * effect. After each piece of work it prints a letter that names the work, and sleeps. */
#include "../bare/start.h"

#include <protoplay.h>

#include <string.h>

enum { WIDTH = 320, HEIGHT = 240, SAMPLES = 8, TICKS_APART = 15 };

static void have_done(const char *letter)
{
    bare_print(letter);
    kernel_nanosleep(&(kernel_time){.fraction = 50000000}, NULL);
}

int bare_main(const char *argument)
{
    static pp_effect effect;
    static pp_particles pool[PP_PARTICLE_ROOM(2000, 1)];
    static uint16_t pixels[WIDTH * HEIGHT];
    have_done("-");
    pp_reader reader;
    pp_reader_start(&reader, "effect", argument, strlen(argument), PP_EFFECT_VERSION);
    pp_effect_read(&effect, &reader);
    const pp_effect_source source = {.only = pp_effect_prepare(&effect, NULL)};
    if (!pp_reader_finish(&reader, NULL) || !source.only)
        return 1;
    have_done("l");

    pp_canvas canvas = pp_canvas_over(pixels, PP_RGB565, WIDTH, HEIGHT);
    pp_particles_init(pool, sizeof pool, 1, 1);
    pp_particles_start(pool, 0, PP_FIX(WIDTH / 2), PP_FIX(HEIGHT / 2), NULL);
    for (int i = 0; i < SAMPLES; i++) {
        pp_particles_step(pool, &source, TICKS_APART - 1, PP_TICKS_PER_SECOND, NULL);
        pp_clear(&canvas, PP_BLACK);
        have_done("-");
        pp_particles_step(pool, &source, 1, PP_TICKS_PER_SECOND, NULL);
        have_done("s");
        pp_particles_draw(&canvas, pool, &source, NULL);
        have_done("d");
    }
    return 0;
}
