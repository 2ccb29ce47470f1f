/* The machines that a game can be packed for. */
#ifndef PACK_TARGET_H
#define PACK_TARGET_H

#include "base/importer.h"
#include "dev/build/toolchain.h"
#include "platform.h"

typedef struct target {
    const char *name;       /* as in its option, and its folder in launcher/programs/ */
    const char *packages;   /* Debian's, for its toolchain */
    import_machine machine; /* that its assets are imported for */

    bool lacks_launcher; /* the result is one object of the games, for Make to link */

    /* What the names of gcc, objcopy and size start with; NULL for WebAssembly, which has none. */
    const char *tool_prefix;
    /* For the GP2X, where `make gp2x` may change them: the compiler's last options, and whether the
     * program keeps its debug information. */
    const char *options;
    bool keeps_debug_info;

    /* Fills in `compiler` and `link_flags`, and the `compile_flags` that are for games as well. */
    bool (*describe)(const struct target *t, toolchain *tools, const char *root, pp_error *error);
    /* A source that needs all of the toolchain, to see that it is there. */
    const char *trial;
    /* For compiling a game and not the launcher; may be NULL. */
    const char *game_flags;
    /* Makes one object of several. */
    const char *merge_flags;
} target;

extern const target target_linux, target_web, target_gp2x, target_static;

/* Describes the target's toolchain and tries it, writing in `work`. If any of it is missing, the
 * error has the command that installs it. Free `tools` either way. */
bool target_find_tools(const target *t, const char *root, const char *work, toolchain *tools,
                       pp_error *error);

#endif
