#include "session.h"

#include "audio.h"
#include "log.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

enum {
    SECOND = 1000000,
    WAIT_SLICE_MS = 50,
    /* A longer gap between polls means that the launcher itself stood still, perhaps with its
     * worker: Ctrl+Z, or a sleeping laptop. It does not count against the plugin. */
    LONGEST_COUNTED_GAP = 300000,
};

static bool has_ended(const session *s) { return s->status >= SESSION_REFUSED; }

static void end(session *s, session_status status, const char *problem)
{
    if (has_ended(s))
        return;
    s->status = status;
    pp_fail(&s->problem, "%s", problem);
}

static void crash(session *s, const char *how)
{
    if (!s->info.id[0])
        end(s, SESSION_CRASHED, pp_format("it %s while loading", how));
    else if (s->started)
        end(s, SESSION_CRASHED,
            pp_format("it %s at tick %lu%s", how, (unsigned long)s->tick,
                      s->drawing ? ", while drawing" : ""));
    else
        end(s, SESSION_CRASHED, pp_format("it %s", how));
}

static void name_fault(session *s)
{
    if (!s->conduit->find_fault || !s->conduit->find_fault(s->conduit, &s->fault))
        return;
    const char *line = s->fault.line > 0 ? pp_format("%s:%ld", s->fault.file, (long)s->fault.line)
                                         : "compile with -g for the line";
    /* A failed assertion has given its line already. */
    const bool is_given = strstr(s->problem.message, pp_format("%s:", line)) != NULL;
    pp_fail(&s->problem, is_given ? "%s, in %s" : "%s, in %s (%s)", s->problem.message,
            s->fault.function, line);
}

/* ---- Replies ---- */

void session_save(session *s)
{
    if (s->unsaved_keys.length == 0)
        return;
    pp_error error;
    s->saves = store_save_keys(&s->start.stored, &s->unsaved_keys, s->info.id, &error);
    buffer_set_length(&s->unsaved_keys, 0);
    s->last_save = platform_now();
    if (!s->saves)
        log_warning("%s; scores and saved games will not be kept", error.message);
}

static bool named_head_of(const message *m, named_head *head)
{
    const bool fits = message_head(m, head, sizeof *head);
    head->name[sizeof head->name - 1] = '\0';
    return fits;
}

/* A run that keeps no stored data must not replace the player's own files either. */
static bool is_forgotten(const session *s, const char *path)
{
    return !s->saves && path_is_inside(path, s->start.folder) &&
           strcmp(path_base_name(path), "leaks.txt") != 0;
}

static void note_change(session *s, const char *key)
{
    for (const char *known = NULL; (known = buffer_next_string(&s->unsaved_keys, known));)
        if (strcmp(known, key) == 0)
            return;
    buffer_add_string(&s->unsaved_keys, key);
}

static void carry_out(session *s, const message *m)
{
    pp_sound_command command;
    named_head named;
    write_head write;
    pp_error error;
    if (s->muted && m->type != REPLY_STORE)
        return;
    if (m->type == REPLY_SOUND && message_head(m, &command, sizeof command)) {
        audio_command(&command);
    } else if (m->type == REPLY_LAUNCH) {
        buffer_set_length(&s->launch, 0);
        buffer_add(&s->launch, m->body, m->body_length);
    } else if (m->type == REPLY_CLIPBOARD) {
        platform_set_clipboard(message_text(m));
    } else if (m->type == REPLY_STORE && named_head_of(m, &named)) {
        store_set(&s->start.stored, named.name, m->body_length ? message_text(m) : NULL, NULL);
        if (s->saves && !s->muted && !(s->practice && store_key_is_best(named.name)))
            note_change(s, named.name);
    } else if (m->type == REPLY_WRITE && message_head(m, &write, sizeof write)) {
        write.path[sizeof write.path - 1] = '\0';
        const pp_bytes bytes = {m->body, (uint32_t)m->body_length};
        if (!is_forgotten(s, write.path) &&
            !guest_write_file(s->start.folder, write.path, &bytes, &error))
            log_line(s->info.id, PP_LOG_ERROR, error.message);
    }
}

static void hear_done(session *s, const message *m)
{
    done_head done;
    if (!message_head(m, &done, sizeof done) || s->unanswered == 0)
        return;
    if (--s->unanswered == 0)
        s->status = SESSION_READY;
    if (s->has_progress)
        platform_show_progress(NULL);
    s->silent_for = 0;
    s->has_progress = false;
    s->stops_asked = 0;
    s->drawing &= done.request != REQUEST_RENDER;
    s->tick = done.tick;
    s->is_drawn = done.is_drawn != 0;
    if (done.request == REQUEST_TICK)
        s->tick_time = done.microseconds;
    if (done.request == REQUEST_RENDER)
        s->render_time = done.microseconds;
    s->quit = done.quit != 0;
    s->quit_status = done.status;
    if (s->mode != SESSION_QUIET &&
        (done.request == REQUEST_START || done.request == REQUEST_TICK)) {
        message effect;
        for (size_t offset = 0; message_unpack(&s->effects, &offset, &effect);)
            carry_out(s, &effect);
        if (!s->muted)
            audio_follow(&done.music, done.loops);
        /* A game that stores something every tick must not sync a file every tick. */
        if (s->unsaved_keys.length && (!s->last_save || platform_now() - s->last_save >= SECOND))
            session_save(s);
    }
    buffer_set_length(&s->effects, 0);
}

/* A warning from a tick would otherwise come sixty times a second. */
static void hear_log(session *s, const message *m)
{
    pp_log_level level;
    if (s->mode == SESSION_QUIET || !message_head(m, &level, sizeof level) ||
        (s->muted && level == PP_LOG_INFO))
        return;
    const uint32_t hash = pp_hash_text(message_text(m));
    for (int i = 0; level != PP_LOG_INFO && i < PP_COUNT(s->recent_complaints); i++)
        if (s->recent_complaints[i] == hash)
            return;
    if (level != PP_LOG_INFO)
        s->recent_complaints[s->complaints++ % PP_COUNT(s->recent_complaints)] = hash;
    log_line(s->info.id, level, message_text(m));
}

static void call_waiting_hook(session *s)
{
    const uint64_t now = platform_now();
    if (!s->hooks.waiting || now - s->last_waiting < WAIT_SLICE_MS * UINT64_C(1000))
        return;
    s->last_waiting = now;
    const bool carry_on =
        s->hooks.waiting(s->hooks.user, s->has_progress ? s->progress_label : NULL,
                         s->progress.done, s->progress.total);
    if (s->has_progress && (!carry_on || platform_interrupted())) {
        s->stops_asked++;
        s->conduit->cancel(s->conduit);
    }
}

static void hear_progress(session *s, const message *m)
{
    s->has_progress = message_head(m, &s->progress, sizeof s->progress);
    pp_copy_text(s->progress_label, sizeof s->progress_label, message_text(m));
    if (s->stops_asked < 2)
        s->silent_for = 0;
    call_waiting_hook(s);
}

static void hear_info(session *s, const message *m)
{
    pp_error error = {"its description is damaged"};
    if (s->info.id[0])
        return;
    if (!message_head(m, &s->info, sizeof s->info) || !plugin_info_check(&s->info, &error))
        end(s, SESSION_REFUSED, error.message);
}

static void hear_watches(session *s, const message *m)
{
    message_head(m, &s->watches, sizeof s->watches);
    s->watches.count = pp_clamp(s->watches.count, 0, MAX_WATCHES);
    for (int i = 0; i < MAX_WATCHES; i++)
        s->watches.items[i].name[WATCH_NAME_SIZE - 1] = '\0';
}

static void hear_block(session *s, const message *m)
{
    hear_watches(s, m);
    buffer_set_length(&s->block, 0);
    buffer_add(&s->block, m->body, m->body_length);
}

static void hear_glance(session *s, const message *m)
{
    hear_watches(s, m);
    if (m->body_length == sizeof s->offers)
        memcpy(&s->offers, m->body, sizeof s->offers);
    s->offers.count = pp_clamp(s->offers.count, 0, MAX_TWEAKS);
    for (int i = 0; i < s->offers.count; i++)
        s->offers.items[i].name[TWEAK_NAME_SIZE - 1] = '\0';
}

static void hear_data(session *s, const message *m)
{
    message_head(m, &s->data, sizeof s->data);
    tweaks_check(&s->data.tweaks);
    if (!s->start.has_tweaks)
        s->start.tweaks = s->data.tweaks;
}

static void hear_failure(session *s, const message *m)
{
    crash(s, "failed");
    pp_fail(&s->problem, "%s: %s", s->problem.message, message_text(m));
    /* In this process there is no afterwards in which to say it. */
    if (s->mode == SESSION_IN_PROCESS)
        log_line(s->info.id, PP_LOG_ERROR, s->problem.message);
}

static void hear(void *user, const message *m)
{
    session *s = user;
    named_head named;
    if (has_ended(s) || (s->hooks.overheard && s->hooks.overheard(s->hooks.user, m)))
        return;
    switch (m->type) {
    case REPLY_DONE: hear_done(s, m); break;
    case REPLY_INFO: hear_info(s, m); break;
    case REPLY_REFUSED: end(s, SESSION_REFUSED, message_text(m)); break;
    case REPLY_FAILED: hear_failure(s, m); break;
    case REPLY_ALIVE: s->silent_for = 0; break;
    case REPLY_HOST_WORKS:
    case REPLY_HOST_RESTS: s->host_is_working = m->type == REPLY_HOST_WORKS; break;
    case REPLY_DATA: hear_data(s, m); break;
    case REPLY_LOG: hear_log(s, m); break;
    case REPLY_PROGRESS: hear_progress(s, m); break;
    case REPLY_WATCHES: hear_block(s, m); break;
    case REPLY_GLANCE: hear_glance(s, m); break;
    case REPLY_SNAPSHOT: message_pack(&s->snapshot, m); break;
    case REPLY_REFUSE_CLOSE: s->refusals++; break;
    case REPLY_ASSET:
        s->has_asset = true;
        buffer_add(&s->asset, m->body, m->body_length);
        break;
    case REPLY_SOUND_DATA:
        if (named_head_of(m, &named))
            audio_load(s->info.id, named.number, named.name, m->body, m->body_length);
        break;
    case REPLY_FILE_READ:
        if (named_head_of(m, &named) && s->hooks.file_read)
            s->hooks.file_read(s->hooks.user, named.name, named.number);
        break;
    default: message_pack(&s->effects, m); break;
    }
}

/* ---- Requests ---- */

void session_request(session *s, message m)
{
    if (has_ended(s))
        return;
    if (m.type != REQUEST_EVENT && s->unanswered++ == 0) {
        s->status = SESSION_BUSY;
        s->last_poll = s->last_waiting = platform_now();
    }
    s->conduit->send(s->conduit, &m);
}

session *session_open(const plugin_source *source, session_mode mode)
{
    session *s = must_alloc(sizeof *s);
    const conduit_listener listener = {hear, s};
    pp_error error;
    s->mode = mode == SESSION_WORKER && !platform.has_workers ? SESSION_IN_PROCESS : mode;
    if (mode == SESSION_IN_PROCESS || !platform.has_workers)
        s->conduit = conduit_open_direct(&listener);
    else
        s->conduit = platform_start_worker(&listener, mode == SESSION_QUIET, &error);
    if (!s->conduit)
        end(s, SESSION_REFUSED, error.message);
    session_request(s, (message){REQUEST_LOAD, source, .head_length = sizeof *source});
    return s;
}

bool session_close(session *s, pp_error *error)
{
    bool well = true;
    if (s->started && s->mode != SESSION_QUIET) {
        well = s->status != SESSION_READY || session_notify(s, PP_EVENT_SHUTDOWN);
        session_save(s);
        audio_forget_plugin();
    }
    if (!well)
        pp_fail(error, "%s", s->problem.message);
    if (s->conduit)
        s->conduit->close(s->conduit);
    buffer_free(&s->asset);
    buffer_free(&s->block);
    buffer_free(&s->snapshot);
    buffer_free(&s->launch);
    buffer_free(&s->unsaved_keys);
    buffer_free(&s->events);
    buffer_free(&s->effects);
    free(s);
    return well;
}

void session_fetch_asset(session *s, const char *name)
{
    s->has_asset = false;
    buffer_set_length(&s->asset, 0);
    session_request(s, message_with_text(REQUEST_ASSET, NULL, 0, name));
}

void session_start(session *s, const session_setup *setup)
{
    session_setup chosen = *setup;
    if (s->hooks.starting)
        s->hooks.starting(s->hooks.user, &chosen);
    start_head *start = &s->start;
    start->seed = chosen.seed;
    start->width = s->info.is_tool ? chosen.width : s->info.width;
    start->height = s->info.is_tool ? chosen.height : s->info.height;
    start->ui_scale = s->info.is_tool ? chosen.ui_scale : 1;
    start->is_preview = s->mode == SESSION_QUIET;
    start->is_silent = start->is_preview && !chosen.is_examined;
    start->may_launch = chosen.may_launch && s->info.is_tool;
    start->autosaves = chosen.autosaves && s->info.is_tool;
    store_folder(start->folder, s->info.id);
    if (chosen.stored)
        start->stored = *chosen.stored;
    start->has_tweaks = chosen.tweaks != NULL;
    if (chosen.tweaks)
        start->tweaks = *chosen.tweaks;
    s->saves = chosen.saves;
    s->started = true;
    const buffer arguments = chosen.arguments ? *chosen.arguments : (buffer){0};
    session_request(
        s, (message){REQUEST_START, start, arguments.bytes, sizeof *start, arguments.length});
}

void session_render(session *s)
{
    if (has_ended(s))
        return;
    const int32_t width = s->start.width, height = s->start.height;
    const size_t size = (size_t)guest_canvas_pitch(s->info.is_tool, width) * (size_t)height;
    void *memory = s->conduit->canvas(s->conduit, size);
    s->canvas = (pp_canvas){0};
    if (!memory) {
        end(s, SESSION_REFUSED, "there is not enough memory for its canvas");
        return;
    }
    s->canvas = pp_canvas_over(memory, guest_canvas_format(s->info.is_tool), width, height);
    s->drawing = true;
    session_request(s, (message){.type = REQUEST_RENDER});
}

void session_inspect(session *s) { session_request(s, (message){.type = REQUEST_INSPECT}); }

/* A busy machine is no hang of the plugin's. Asking costs a little, so quick answers skip it. */
static void forgive_time_denied(session *s)
{
    if (!s->conduit->time_denied || s->silent_for < LONGEST_COUNTED_GAP) {
        s->time_denied = 0;
        return;
    }
    const uint64_t denied = s->conduit->time_denied(s->conduit);
    const uint64_t more = s->time_denied && denied > s->time_denied ? denied - s->time_denied : 0;
    const uint64_t excess = s->silent_for - LONGEST_COUNTED_GAP;
    s->silent_for -= more < excess ? more : excess;
    s->time_denied = denied | 1;
}

session_status session_poll(session *s, int milliseconds)
{
    if (s->status != SESSION_BUSY)
        return s->status;
    const uint64_t now = platform_now(), gap = now - s->last_poll;
    s->last_poll = now;
    if (!s->host_is_working)
        s->silent_for += gap < LONGEST_COUNTED_GAP ? gap : LONGEST_COUNTED_GAP;

    forgive_time_denied(s);

    pp_error how;
    if (!s->conduit->pump(s->conduit, milliseconds, &how))
        crash(s, how.message);
    else if (s->silent_for >= (uint64_t)SESSION_HANG_SECONDS * SECOND)
        crash(s, pp_format("hung for %d seconds", SESSION_HANG_SECONDS));
    if (s->status == SESSION_CRASHED)
        name_fault(s);
    if (has_ended(s)) {
        /* Its last frame goes with its conduit. */
        s->conduit->close(s->conduit);
        s->conduit = NULL;
        s->canvas = (pp_canvas){0};
    }
    return s->status;
}

bool session_wait(session *s)
{
    while (session_poll(s, WAIT_SLICE_MS) == SESSION_BUSY)
        call_waiting_hook(s);
    return s->status == SESSION_READY;
}
