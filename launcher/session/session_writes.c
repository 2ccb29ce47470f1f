/* How a plugin's stored data and a game's files reach the disk, and never take it backwards. */
#include "base/hash.h"
#include "base/log.h"
#include "base/outputs.h"
#include "session_private.h"
#include "session_rescue.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

/* Microseconds between looks at the file: with input waiting, and without. */
enum { SHORTEST_LOOK_INTERVAL = 50000, LONGEST_LOOK_INTERVAL = SECOND / 2 };

static void say_held_back(session *s, const char *name)
{
    if (buffer_add_new_string(&s->held_back, name))
        log_info("%s keeps what it holds, which is newer than what this run knows of it", name);
}

/* ---- Stored data ---- */

void session_store(session *s, const message *m)
{
    store_changes one = {0};
    store_change change = {0};
    buffer_add(&one.texts, m->body, m->body_length);
    if (store_changes_next(&one, &change)) {
        store_set(&s->start.stored, change.key, change.to, NULL);
        if (s->saves && !s->muted && !(s->practice && store_key_is_best(change.key)))
            store_changes_add(&s->unsaved, &change);
    }
    buffer_free(&one.texts);
}

/* Two windows that are closed together would each write the file without the other's keys. */
static bool lock_stored(const session *s, int *lock)
{
    enum { PAUSE = 2000 };
    char path[PATH_SIZE];
    if (!platform.has_workers || !path_join(path, s->start.folder, ".stored.lock") ||
        !file_make_folders_for(path, NULL))
        return false;
    for (const uint64_t limit = platform_now() + SECOND; platform_now() < limit;) {
        if (platform_lock(path, lock))
            return true;
        platform_sleep_until(platform_now() + PAUSE);
    }
    return false;
}

static bool merge_and_save(session *s, store *file, pp_error *error)
{
    if (!store_load(file, s->info.id))
        return pp_fail(error, "the stored data of %s is left as it is", s->info.id);
    store_changes taken = {0};
    bool fits = true;
    for (store_change change = {0}; fits && store_changes_next(&s->unsaved, &change);) {
        /* A tool stores its user's choices, of which the last one made is the one that counts. */
        if (!s->info.is_tool && store_change_is_behind(&change, store_get(file, change.key))) {
            say_held_back(s, pp_format("the stored key \"%s\"", change.key));
            continue;
        }
        fits = store_set(file, change.key, change.to, error);
        store_changes_add(&taken, &change);
    }
    const bool saved = fits && store_save(file, s->info.id, error);
    for (store_change change = {0}; saved && store_changes_next(&taken, &change);)
        store_set(s->on_disk, change.key, change.to, NULL);
    buffer_free(&taken.texts);
    return saved;
}

/* Without workers: the session whose save has been put off, or NULL. */
static session *put_off;

void session_save(session *s)
{
    if (s == put_off)
        put_off = NULL;
    if (s->unsaved.texts.length == 0)
        return;
    pp_error error;
    int lock;
    const bool is_locked = lock_stored(s, &lock);
    store *file = must_alloc(sizeof *file);
    const bool saved = merge_and_save(s, file, &error);
    free(file);
    if (is_locked)
        platform_unlock(lock);
    if (saved)
        buffer_set_length(&s->unsaved.texts, 0);
    else if (!s->save_failed)
        log_warning("%s; scores and saved games will not be kept until that is mended",
                    error.message);
    s->save_failed = !saved;
    s->last_save = platform_now();
}

/* A game that stores something every tick must not sync a file every tick. After a failure the
 * next try is at a pause or at the end. */
void session_save_if_due(session *s)
{
    if (s->unsaved.texts.length && !s->save_failed &&
        (!s->last_save || platform_now() - s->last_save >= SECOND))
        session_save(s);
    else if (s->unsaved.texts.length && !platform.has_workers)
        put_off = s;
}

void session_rescue_stored(void)
{
    if (put_off)
        session_save(put_off);
}

/* What this run has yet to save is settled first, so that key's news waits for a later look. */
static void send_news(session *s, const char *key, const char *value)
{
    store_change unsaved;
    if (store_values_match(store_get(s->on_disk, key), value))
        return;
    if (store_changes_find(&s->unsaved, key, &unsaved)) {
        s->on_disk_hash = 0;
        return;
    }
    buffer text = {0};
    buffer_print(&text, value ? "%s=%s" : "%s", key, value);
    session_send(s, &(pp_event){.type = EVENT_STORED, .text = text.bytes});
    buffer_free(&text);
    store_set(s->on_disk, key, value, NULL);
}

static bool file_has_changed(session *s)
{
    char path[PATH_SIZE];
    buffer bytes = {0};
    store_file(path, s->info.id);
    const uint64_t known = s->on_disk_hash;
    if (platform_read_file(path, &bytes, NULL) == FILE_READ)
        s->on_disk_hash = hash_bytes(bytes.bytes, bytes.length);
    buffer_free(&bytes);
    return s->on_disk_hash != known;
}

void session_follow_stored(session *s)
{
    if (!s->saves || !platform.is_desktop)
        return;
    const uint64_t now = platform_now();
    if (now - s->last_look < (s->events.length ? SHORTEST_LOOK_INTERVAL : LONGEST_LOOK_INTERVAL))
        return;
    s->last_look = now;
    if (!file_has_changed(s))
        return;
    store *file = must_alloc(2 * sizeof *file), *before = file + 1;
    *before = *s->on_disk;
    /* An empty table may be a file that was damaged, which is no reason to forget anything. */
    if (store_load(file, s->info.id) && file->length > 0) {
        for (const char *key = NULL; (key = store_next_key(before, key));)
            if (!store_get(file, key))
                send_news(s, key, NULL);
        for (const char *key = NULL; (key = store_next_key(file, key));)
            send_news(s, key, store_get(file, key));
    }
    free(file);
}

/* ---- A game's files ---- */

void session_hear_input(session *s, const message *m)
{
    input_head head;
    if (!message_head(m, &head, sizeof head))
        return;
    inputs_add(&s->inputs, (input_use)head.use, message_text(m));
    if (head.hash)
        message_pack(&s->effects, m);
}

void session_note_seen(session *s, const message *m)
{
    input_head head;
    if (message_head(m, &head, sizeof head))
        file_history_add(&s->files, message_text(m), s->tick, head.hash);
}

/* A run that keeps no stored data must not replace the player's own files either. */
static bool is_forgotten(const session *s, const char *path)
{
    return !s->saves && path_is_inside(path, s->start.folder) && !host_is_leak_report(path);
}

void session_write(session *s, const message *m)
{
    write_head head;
    pp_error error;
    if (!message_head(m, &head, sizeof head))
        return;
    head.path[sizeof head.path - 1] = '\0';
    const pp_bytes bytes = {m->body, (uint32_t)m->body_length};
    if (is_forgotten(s, head.path))
        return;
    if (!s->muted && file_history_is_behind(&s->files, head.path, s->tick)) {
        say_held_back(s, head.path);
    } else if (!s->muted &&
               !host_write_file(s->start.folder, &s->inputs, head.path, &bytes, &error)) {
        log_line(s->info.id, PP_LOG_ERROR, error.message);
        return;
    }
    file_history_add(&s->files, head.path, s->tick, hash_bytes(bytes.data, bytes.length));
}

static void add_new_strings(buffer *into, const buffer *strings)
{
    for (const char *text = NULL; (text = buffer_next_string(strings, text));)
        buffer_add_new_string(into, text);
}

void session_inherit(session *s, session *old, bool has_replayed)
{
    session_save(old);
    add_new_strings(&s->inputs, &old->inputs);
    add_new_strings(&s->files.paths, &old->files.paths);
    if (!has_replayed) {
        buffer_set_length(&s->files.entries, 0);
        buffer_append(&s->files.entries, &old->files.entries);
        session_inherit_objects(s, old);
    }
    if (s->on_disk && old->on_disk)
        *s->on_disk = *old->on_disk;
}
