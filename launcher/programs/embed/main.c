/* What `make` needs to put a plugin's data into it.
 *
 * embed FOLDER WORK NAME: imports the folder as `protoplay build` does, and writes WORK/assets.c,
 * which defines NAME. A folder that does not exist has no files.
 * With --gp2x after those, it imports as for the GP2X.
 * embed --sift: copies lines of relative paths from its input, but for those of litter. */
#include "../../../sdk/src/core/litter.h"
#include "base/assets.h"
#include "base/program.h"
#include "dev/build/builder.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <string.h>

/* This program is what makes the real ones. */
const pp_embedded_file launcher_assets[] = {{0}};

static int sift(void)
{
    for (char line[PATH_SIZE]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        if (!ppi_path_is_litter(line))
            puts(line);
    }
    return fflush(stdout) == 0 ? EXIT_DONE : EXIT_FAILED;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--sift") == 0)
        return sift();
    if (argc < 4) {
        fputs("usage: embed FOLDER WORK NAME\n       embed --sift < paths\n", stderr);
        return EXIT_USAGE;
    }
    builder b = {0};
    if (argc > 4 && strcmp(argv[4], "--gp2x") == 0)
        b.machine = IMPORT_FOR_GP2X;
    pp_copy_text(b.data, sizeof b.data, argv[1]);
    pp_copy_text(b.work, sizeof b.work, argv[2]);
    const bool written = embedding_write(&b, argv[3], &b.inputs);
    if (!written)
        fputs(b.messages.bytes, stderr);
    builder_close(&b);
    return written ? EXIT_DONE : EXIT_FAILED;
}
