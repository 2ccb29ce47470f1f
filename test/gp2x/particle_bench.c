/* `make gp2x-particles`: particle_bench PROBE PRESET... counts the ARM instructions that effects
 * take to load, to step and to draw. A step or a drawing is the dearest of the probe's samples. */
#include "model/model.h"

#include "base/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define THREE_HUNDRED                                                                              \
    "emitter\nrate 0\nburst 0 300\nlife 9\nshape box 120 70\nspeed 0\ngravity 0 9\n"

static void add(void *total, const char *function, uint64_t instructions)
{
    (void)function;
    *(uint64_t *)total += instructions;
}

static bool measure(const char *probe, const char *name, const char *text)
{
    static const char works[] = "-lsd";
    uint64_t most[sizeof works] = {0};
    model *m = model_boot(&(model_setup){.program = probe,
                                         .symbols = probe,
                                         .arguments = (const char *const[]){text, NULL},
                                         .skips_reads = true});
    for (size_t seen = 0; model_run(m, 1);) {
        const char *work = strchr(works, model_output(m)[seen]);
        if (!work || !*work)
            continue;
        uint64_t total = 0;
        model_take_profile(m, add, &total);
        most[work - works] = total > most[work - works] ? total : most[work - works];
        seen++;
    }
    const bool ran = !model_fault(m) && model_get_ending(m).status == 0;
    if (ran)
        printf("%-48s %9llu %8llu %8llu\n", name, (unsigned long long)most[1],
               (unsigned long long)most[2], (unsigned long long)most[3]);
    else
        fprintf(stderr, "%s: %s\n", name, model_fault(m) ? model_fault(m) : "it did not load");
    model_free(m);
    return ran;
}

static bool measure_file(const char *probe, const char *path)
{
    buffer text = {0};
    pp_error error;
    if (platform_read_file(path, &text, &error) != FILE_READ) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    buffer_add(&text, "", 1);
    const bool ran = measure(probe, path_base_name(path), (const char *)text.bytes);
    buffer_free(&text);
    return ran;
}

int main(int argc, char **argv)
{
    static const char *const cases[][2] = {
        {"300 additive dots under gravity", THREE_HUNDRED "blend add"},
        {"  with alpha blending", THREE_HUNDRED},
        {"  additive, radial, tangential, varied sizes",
         THREE_HUNDRED "blend add\nradial -5\ntangential 5\nsize 8 2"},
        {"300 spinning squares", THREE_HUNDRED "texture square\nrotation 0 180\nspin 90"}};
    if (argc < 2) {
        fprintf(stderr, "Usage: particle_bench PROBE PRESET...\n");
        return 2;
    }
    printf("%-48s %9s %8s %8s\n", "ARM instructions", "load", "step", "draw");
    bool ran = true;
    for (int i = 0; i < PP_COUNT(cases); i++)
        ran &= measure(argv[1], cases[i][0], cases[i][1]);
    for (int i = 2; i < argc; i++)
        ran &= measure_file(argv[1], argv[i]);
    return !ran;
}
