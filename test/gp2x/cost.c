#include "cost.h"

#include "platform.h"
#include "replay.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An instruction in each cycle: no frame near the budget is skipped, so each has one tick. */
enum { MILLION_IPS = 200 };

/* The flip to a black screen, and the first picture. */
enum { LOADING_FLIPS = 2 };

enum {
    START_FRAMES = 1200,
    IDLE_TICKS = 600,
    PICTURE_FRAMES = 30,
    MENU_PRESSES = 20,
    PRESS_FRAMES = 2
};

static int compare_counts(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

cost cost_of_frames(const model_frame *frames, int count)
{
    cost c = {.frames = count};
    if (count <= 0)
        return c;
    uint32_t *sorted = must_alloc(count * sizeof *sorted);
    uint64_t instructions = 0, bytes_read = 0, bytes_written = 0;
    for (int i = 0; i < count; i++) {
        instructions += sorted[i] = frames[i].instructions;
        bytes_read += frames[i].bytes_read;
        bytes_written += frames[i].bytes_written;
        c.float_calls += frames[i].float_calls;
        c.worst_frame = sorted[i] > sorted[c.worst_frame] ? i : c.worst_frame;
    }
    qsort(sorted, count, sizeof *sorted, compare_counts);
    c.mean = instructions / count;
    c.usual = sorted[(count * 99 + 99) / 100 - 1];
    c.worst = sorted[count - 1];
    c.bytes_read = bytes_read / count;
    c.bytes_written = bytes_written / count;
    free(sorted);
    return c;
}

const char *cost_excess(const cost *c)
{
    if (c->usual > BUDGET_USUAL)
        return pp_format("the 99th percentile is %u, over %d", c->usual, BUDGET_USUAL);
    if (c->worst > BUDGET_WORST)
        return pp_format("frame %d takes %u, over %d", c->worst_frame, c->worst, BUDGET_WORST);
    return c->float_calls ? pp_format("its frames call soft-float %u times", c->float_calls) : NULL;
}

static model *give_up(model *m, const char *why, pp_error *error)
{
    pp_fail(error, "%s\n%s", model_fault(m) ? model_fault(m) : why, model_output(m));
    model_free(m);
    return NULL;
}

bool cost_list_games(model_setup setup, buffer *ids, pp_error *error)
{
    setup.arguments = (const char *const[]){"list", NULL};
    model *m = model_boot(&setup);
    if (model_run(m, START_FRAMES) || model_fault(m))
        return give_up(m, "`list` does not end", error) != NULL;
    char id[64], kind[8];
    for (const char *line = model_output(m); strchr(line, '\n'); line = strchr(line, '\n') + 1)
        if (sscanf(line, "%63s %7s", id, kind) == 2 && strcmp(kind, "game") == 0)
            buffer_add_string(ids, id);
    model_free(m);
    return true;
}

static model *load(model_setup setup)
{
    setup.million_ips = MILLION_IPS;
    model *m = model_boot(&setup);
    for (int frame = 0, flips = 0; frame < START_FRAMES && flips < LOADING_FLIPS && model_run(m, 1);
         frame++)
        model_frames(m, &flips);
    model_take_profile(m, NULL, NULL);
    return m;
}

static void measure(const model *m, int loading_flips, cost *c)
{
    int count;
    const model_frame *frames = model_frames(m, &count);
    *c = (cost){0};
    if (count < loading_flips)
        return;
    *c = cost_of_frames(frames + loading_flips, count - loading_flips);
    for (int i = 0; i < loading_flips; i++)
        c->loading += frames[i].instructions;
}

/* Returns its length in ticks, or 0. */
static int put_replay(card *sd, const char *path, pp_error *error)
{
    buffer text = {0};
    if (!path)
        buffer_print(&text, "%d end\n", IDLE_TICKS - 1);
    replay *script = NULL;
    if (!path || platform_read_file(path, &text, error) == FILE_READ)
        script = replay_parse(path ? path : "", text.bytes, text.length, error);
    int ticks = script ? (int)script->ticks : 0;
    if (script && !ticks)
        pp_fail(error, "%s is empty", path);
    card_put(sd, MODEL_HOME "/bench.replay", text.bytes ? text.bytes : "", text.length);
    replay_free(script);
    buffer_free(&text);
    return ticks;
}

model *cost_of_game(model_setup setup, const char *id, const char *replay_path, cost *c,
                    pp_error *error)
{
    setup.card = card_new();
    setup.takes_card = true;
    int ticks = put_replay(setup.card, replay_path, error);
    if (!ticks) {
        card_free(setup.card);
        return NULL;
    }
    char tick_text[16];
    snprintf(tick_text, sizeof tick_text, "%d", ticks);
    setup.arguments =
        (const char *const[]){"run", id, "--replay", "bench.replay", "--ticks", tick_text, NULL};
    model *m = load(setup);
    model_run(m, 10 * ticks);
    measure(m, LOADING_FLIPS, c);
    if (!model_get_ending(m).has_ended || !c->frames || strstr(model_output(m), "crashed"))
        return give_up(m, "the replay did not play to its end", error);
    if (!cost_excess(c) && c->frames < ticks * 98 / 100 - LOADING_FLIPS)
        return give_up(m, pp_format("only %d of %d ticks were shown", c->frames, ticks), error);
    return m;
}

/* The menu is drawn only when something happens, so a button that does nothing there is tapped.
 * Fetching a game's picture is loading. */
model *cost_of_menu(model_setup setup, cost *c, pp_error *error)
{
    model *m = load(setup);
    int loading_flips;
    model_run(m, PICTURE_FRAMES);
    model_frames(m, &loading_flips);
    model_take_profile(m, NULL, NULL);
    for (int i = 0; i < 2 * MENU_PRESSES; i++) {
        model_hold(m, i % 2 ? 0 : PAD_X);
        model_run(m, PRESS_FRAMES);
    }
    measure(m, loading_flips, c);
    return c->frames && !model_fault(m) ? m : give_up(m, "the menu drew nothing", error);
}
