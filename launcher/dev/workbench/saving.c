#include "base/log.h"
#include "bench.h"
#include "formats/own_file.h"
#include "notices.h"

#include <protoplay/format.h>

#include <string.h>

#define STATE_FILE "state.replay"
#define CRASH_FILE "crash.replay"

/* Leaves `path` empty if it fails. */
static bool write_replay(const bench *b, const char *name, uint32_t ticks, char path[PATH_SIZE])
{
    const session *s = bench_session(b);
    buffer text = {0};
    pp_error error = {"the path of the game's folder is too long"};
    if (b->reload.is_spliced)
        buffer_print(&text, "# The code or data changed on the way, so it may play differently.\n");
    replay_write(bench_past(b)->recorded, &s->info, ticks, &text);
    const bool written = path_join(path, s->start.folder, name) &&
                         own_file_may_replace(path, REPLAY_VERSION, &error) &&
                         file_write_with_folders(path, text.bytes, text.length, &error);
    if (!written) {
        log_error("%s", error.message);
        path[0] = '\0';
    }
    buffer_free(&text);
    return written;
}

void saving_write_crash(bench *b)
{
    if (write_replay(b, CRASH_FILE, session_ticks_begun(bench_session(b)), b->saving.crash_replay))
        log_info("the input that led there is in %s", b->saving.crash_replay);
}

void saving_forget_state(bench *b)
{
    replay_free(b->saving.saved.recorded);
    buffer_free(&b->saving.saved.snapshot);
    b->saving.saved = (saved_state){0};
}

void saving_save_state(bench *b)
{
    session *s = bench_session(b);
    char path[PATH_SIZE];
    saving_forget_state(b);
    session_take_snapshot(s);
    if (session_wait(s)) {
        b->saving.saved =
            (saved_state){replay_copy(bench_past(b)->recorded), s->snapshot, b->reload.is_spliced};
        s->snapshot = (buffer){0};
        replay_cut(b->saving.saved.recorded, s->tick);
    }
    notices_say(write_replay(b, STATE_FILE, s->tick, path)
                    ? "Saved the state. F9 loads it"
                    : "The state could not be written to disk");
}

static void load_from_memory(bench *b)
{
    session *s = bench_session(b);
    const saved_state *saved = &b->saving.saved;
    timeline_forget_after(bench_past(b),
                          replay_common_ticks(bench_past(b)->recorded, saved->recorded));
    replay_free(bench_past(b)->recorded);
    bench_past(b)->recorded = replay_copy(saved->recorded);
    timeline_put(bench_past(b), saved->recorded->ticks, &saved->snapshot);
    timeline_visit(bench_past(b), s, saved->recorded->ticks);
    transport_end_script(b);
    b->reload.is_spliced |= saved->is_spliced;
    b->transport.in_step = false;
    s->practice = b->transport.needs_render = true;
    notices_say("Loaded the saved state");
}

static void load_from_disk(bench *b)
{
    const session *s = bench_session(b);
    char path[PATH_SIZE];
    pp_error error;
    if (!path_join(path, s->start.folder, STATE_FILE) || !platform_file_exists(path)) {
        notices_say("No state has been saved. Shift+F9 saves one");
        return;
    }
    replay *recorded = replay_load(path, &error);
    if (recorded && recorded->plugin[0] && strcmp(recorded->plugin, s->info.id) != 0) {
        pp_fail(&error, "%s is a replay of %s", path, recorded->plugin);
        replay_free(recorded);
        recorded = NULL;
    }
    if (!recorded) {
        log_error("%s", error.message);
        notices_say("%s", error.message);
        return;
    }
    if (!recorded->has_tweaks)
        recorded->tweaks = b->tuning.on_file;
    recorded->has_tweaks = true;
    reload_begin(b, STATE_ASKED, recorded);
}

void saving_load_state(bench *b)
{
    if (b->saving.saved.recorded && !b->transport.stopped && b->reload.next.stage != REPLAYING)
        load_from_memory(b);
    else
        load_from_disk(b);
}
