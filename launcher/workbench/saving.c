#include "bench.h"
#include "kept.h"
#include "log.h"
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
    tape_write(bench_past(b)->tape, &s->info, ticks, &text);
    const bool written = path_join(path, s->start.folder, name) &&
                         kept_file_may_replace(path, REPLAY_VERSION, &error) &&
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
    replay_free(b->saving.saved.tape);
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
            (saved_state){tape_copy(bench_past(b)->tape), s->snapshot, b->reload.is_spliced};
        s->snapshot = (buffer){0};
        tape_cut(b->saving.saved.tape, s->tick);
    }
    notices_say(write_replay(b, STATE_FILE, s->tick, path)
                    ? "Saved the state. F9 loads it"
                    : "The state could not be written to disk");
}

static void load_from_memory(bench *b)
{
    session *s = bench_session(b);
    const saved_state *saved = &b->saving.saved;
    timeline_forget_after(bench_past(b), tape_common_ticks(bench_past(b)->tape, saved->tape));
    replay_free(bench_past(b)->tape);
    bench_past(b)->tape = tape_copy(saved->tape);
    timeline_put(bench_past(b), saved->tape->ticks, &saved->snapshot);
    timeline_visit(bench_past(b), s, saved->tape->ticks);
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
    replay *tape = replay_load(path, &error);
    if (tape && tape->plugin[0] && strcmp(tape->plugin, s->info.id) != 0) {
        pp_fail(&error, "%s is a replay of %s", path, tape->plugin);
        replay_free(tape);
        tape = NULL;
    }
    if (!tape) {
        log_error("%s", error.message);
        notices_say("%s", error.message);
        return;
    }
    if (!tape->has_tweaks)
        tape->tweaks = b->tuning.on_file;
    tape->has_tweaks = true;
    reload_begin(b, STATE_ASKED, tape);
}

void saving_load_state(bench *b)
{
    if (b->saving.saved.tape && !b->transport.stopped && b->reload.next.stage != REPLAYING)
        load_from_memory(b);
    else
        load_from_disk(b);
}
