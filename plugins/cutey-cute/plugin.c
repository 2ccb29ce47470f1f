#include "cli.h"

typedef struct {
    bool has_job;
} State;

static void init(State *s) { s->has_job = cli_run(); }

PP_PLUGIN(State, .id = "cutey-cute", .title = "Cutey Cute", .kind = PP_TOOL,
          .summary = "Design particle effects, and export them as sprite sheets, frames and GIFs.",
          .usage = cli_usage, .init = init);
