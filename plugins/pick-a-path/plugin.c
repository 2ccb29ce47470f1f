#include "cli.h"

typedef struct {
    bool has_job;
} State;

static void init(State *s) { s->has_job = cli_run(); }

PP_PLUGIN(State, .id = "pick-a-path", .title = "Pick-a-Path", .kind = PP_TOOL,
          .summary = "Draw the paths that a game's characters walk, and try them out.",
          .usage = cli_usage, .init = init);
