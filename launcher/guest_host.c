/* The host table, but for assets and files. */
#include "guest_private.h"
#include "launcher.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

static void host_log(const pp_host *host, uint32_t level, const char *text)
{
    guest_log(guest_of(host), level <= PP_LOG_ERROR ? (pp_log_level)level : PP_LOG_ERROR, text);
}

static void host_fail(const pp_host *host, const char *why)
{
    guest_reply(guest_of(host), message_with_text(REPLY_FAILED, NULL, 0, why));
    abort();
}

static void host_quit(const pp_host *host, int32_t status)
{
    guest *g = guest_of(host);
    if (g->rendering || g->quit)
        return;
    g->quit = true;
    g->status = status == EXIT_DONE || status == EXIT_USAGE ? status : EXIT_FAILED;
}

static void host_refuse_close(const pp_host *host)
{
    guest_of(host)->close_refused = true;
    guest_reply(guest_of(host), (message){.type = REPLY_REFUSE_CLOSE});
}

static int32_t host_progress(const pp_host *host, const char *label, uint32_t done, uint32_t total)
{
    const progress_head head = {done, total};
    guest_reply(guest_of(host),
                message_with_text(REPLY_PROGRESS, &head, sizeof head, label ? label : ""));
    return !guest_of(host)->cancelled;
}

static void host_watch(const pp_host *host, const char *name, int32_t value)
{
    watch_list *list = &guest_of(host)->watches;
    int32_t i = 0;
    while (i < list->count && strcmp(list->items[i].name, name) != 0)
        i++;
    if (i == list->count) {
        if (i == MAX_WATCHES || strlen(name) >= WATCH_NAME_SIZE || strpbrk(name, "=\r\n")) {
            guest_log(guest_of(host), PP_LOG_WARNING,
                      pp_format("cannot watch \"%.40s\": there is room for %d names of up to %d "
                                "bytes, without \"=\"",
                                name, MAX_WATCHES, WATCH_NAME_SIZE - 1));
            return;
        }
        pp_copy_text(list->items[list->count++].name, WATCH_NAME_SIZE, name);
    }
    list->items[i].value = value;
}

static void host_sound(const pp_host *host, const pp_sound_command *command)
{
    guest *g = guest_of(host);
    if (g->rendering || g->start.is_silent)
        return;
    pp_sound_command known = {0};
    memcpy(&known, command, command->size < sizeof known ? command->size : sizeof known);
    guest_send_sound(g, known.sound);
    guest_reply(g, (message){REPLY_SOUND, &known, .head_length = sizeof known});
}

void guest_take_stored(guest *g, const pp_event *event)
{
    char key[STORE_MAX_KEY + 1];
    const char *value = store_read_event(event, key);
    store_changes_add(&g->unread, &(store_change){key, store_get(&g->start.stored, key), value});
    store_set(&g->start.stored, key, value, NULL);
}

static const char *host_stored(const pp_host *host, const char *key)
{
    guest *g = guest_of(host);
    if (!g->rendering)
        store_changes_remove(&g->unread, key);
    return store_get(&g->start.stored, key);
}

/* The session is told what the game took the value to be, to judge whether the new one is older
 * than the disk's. That is not the table's value if the game has yet to read another window's. */
static void host_store(const pp_host *host, const char *key, const char *value)
{
    guest *g = guest_of(host);
    store_change change = {key, store_get(&g->start.stored, key), value}, unread;
    if (g->rendering || store_values_match(change.from, value))
        return;
    if (!g->info.is_tool && store_changes_find(&g->unread, key, &unread))
        change.from = unread.from;
    store_changes one = {0};
    store_changes_add(&one, &change);
    store_changes_remove(&g->unread, key);
    pp_error error;
    if (store_set(&g->start.stored, key, value, &error))
        guest_reply(
            g, (message){REPLY_STORE, .body = one.texts.bytes, .body_length = one.texts.length});
    else
        guest_log(g, PP_LOG_ERROR, error.message);
    buffer_free(&one.texts);
}

static void set_clipboard(const pp_host *host, const char *text)
{
    if (!guest_of(host)->rendering)
        guest_reply(guest_of(host), message_with_text(REPLY_CLIPBOARD, NULL, 0, text));
}

static void launch(const pp_host *host, const char *id, const char *const *arguments)
{
    buffer words = {0};
    buffer_add_string(&words, id);
    for (; arguments && *arguments; arguments++)
        buffer_add_string(&words, *arguments);
    /* The file that a replay would hand over has not been written. */
    if (!guest_of(host)->rendering && !guest_of(host)->unwritten)
        guest_reply(guest_of(host),
                    (message){REPLY_LAUNCH, .body = words.bytes, .body_length = words.length});
    buffer_free(&words);
}

static void rest(const pp_host *host) { guest_of(host)->rests = true; }

static const void *host_extension(const pp_host *host, const char *name)
{
    static const pp_rest_table resting = {.size = sizeof resting, .rest = rest};
    static const pp_clipboard_table clipboard = {.size = sizeof clipboard, .set = set_clipboard};
    static const pp_launch_table launcher = {.size = sizeof launcher, .launch = launch};
    if (guest_of(host)->start.may_launch && strcmp(name, PP_LAUNCH_EXTENSION) == 0)
        return &launcher;
    if (guest_of(host)->info.is_tool && strcmp(name, PP_REST_EXTENSION) == 0)
        return &resting;
    if (guest_of(host)->start.autosaves && strcmp(name, PP_AUTOSAVE_EXTENSION) == 0)
        return &guest_autosave;
    if (guest_of(host)->start.autosaves && strcmp(name, PP_AUTOSAVE_CHOICE_EXTENSION) == 0)
        return &guest_autosave_choice;
    if (platform.is_desktop && strcmp(name, PP_CLIPBOARD_EXTENSION) == 0)
        return &clipboard;
    return platform_extension(name);
}

void guest_provide_services(pp_host *host)
{
    host->log = host_log;
    host->fail = host_fail;
    host->quit = host_quit;
    host->refuse_close = host_refuse_close;
    host->progress = host_progress;
    host->watch = host_watch;
    host->sound = host_sound;
    host->stored = host_stored;
    host->store = host_store;
    host->tweak = guest_tweak;
    host->extension = host_extension;
}
