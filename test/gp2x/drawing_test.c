/* The plain loops, which unit/image_paths_test.c holds to a reference, against the tuned ones. */
#include "drawing/scenes.h"
#include "model/model.h"
#include "support/check.h"

#include "sdk/src/draw/avx2.h"

#include <stdlib.h>

enum { PATIENCE_FRAMES = 2000, DESKTOP_SCENES = 20000 };

static uint32_t hash_with(bool avx2, int scene)
{
    ppi_allow_avx2(avx2);
    return scene_hash(scene);
}

TEST(the_armv4_loops_draw_the_plain_loops_bits)
{
    static const char program[] = TEST_OUT "build/test/gp2x/drawing.elf";
    model *m = model_boot(&(model_setup){.program = program,
                                         .symbols = program,
                                         .arguments = (const char *const[]){"scenes", NULL}});
    assert_false(model_run(m, PATIENCE_FRAMES));
    if (model_fault(m))
        fail_msg("%s", model_fault(m));
    const char *rest = model_output(m);
    for (int scene = 0; scene < SCENES; scene++) {
        char *end;
        if (strtoul(rest, &end, 16) != hash_with(false, scene))
            fail_msg("scene %d differs", scene);
        rest = end;
    }
    model_free(m);
}

TEST(the_avx2_loops_draw_the_plain_loops_bits)
{
    ppi_allow_avx2(true);
    if (!ppi_may_use_avx2())
        skip();
    for (int scene = 0; scene < DESKTOP_SCENES; scene++)
        if (hash_with(true, scene) != hash_with(false, scene))
            fail_msg("scene %d differs", scene);
}
