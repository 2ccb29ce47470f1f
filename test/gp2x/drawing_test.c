/* The plain loops, which unit/image_paths_test.c holds to a reference, against the tuned ones. */
#include "drawing/scenes.h"
#include "model/model.h"
#include "support/check.h"

#include "sdk/src/vector/widths.h"

#include <stdlib.h>

enum { PATIENCE_FRAMES = 2000 };

TEST(the_armv4_loops_draw_the_plain_loops_bits)
{
    static const char program[] = TEST_OUT "build/test/gp2x/drawing.elf";
    model *m = model_boot(&(model_setup){.program = program,
                                         .symbols = program,
                                         .arguments = (const char *const[]){"scenes", NULL}});
    assert_false(model_run(m, PATIENCE_FRAMES));
    if (model_fault(m))
        fail_msg("%s", model_fault(m));
    ppi_limit_vectors(0);
    const char *rest = model_output(m);
    for (int scene = 0; scene < SCENES; scene++) {
        char *end;
        if (strtoul(rest, &end, 16) != scene_hash(scene))
            fail_msg("scene %d differs", scene);
        rest = end;
    }
    model_free(m);
}
