#include "changes.h"

#include "base/files.h"
#include "base/hash.h"
#include "platform/os.h"

#include <protoplay/format.h>

/* In microseconds. It rests for `rest` times as long as a look took, so that a huge folder costs
 * only that part of a core. */
static const struct {
    uint64_t interval, still_for, rest, longest;
} paces[] = {
    [CHANGES_SELDOM] = {250000, 10000, 50, UINT64_MAX},
    [CHANGES_OFTEN] = {30000, 10000, 50, UINT64_MAX},
    [CHANGES_EAGERLY] = {15000, 5000, 20, 500000},
    [CHANGES_AT_ONCE] = {30000, 0, 50, UINT64_MAX},
};

uint64_t tree_stamp(const char *folder, const buffer *names)
{
    uint64_t stamp = hash_bytes(names->bytes, names->length);
    for (const char *name = NULL; (name = buffer_next_string(names, name));) {
        char path[PATH_SIZE];
        path_resolve(path, folder, name);
        const os_file file = os_describe_file(path);
        /* Of a folder, all that counts is that it is there. */
        const uint64_t marks[] = {stamp, file.kind == OS_FOLDER ? 1 : file.stamp};
        stamp = hash_bytes(marks, sizeof marks);
    }
    return stamp;
}

static uint64_t stamp_now(const changes *c)
{
    if (c->stamp)
        return c->stamp(c->user);
    const os_file file = os_describe_file(c->path);
    if (file.kind != OS_FOLDER)
        return file.stamp;
    buffer names = {0};
    folder_walk(c->path, NULL, &names, NULL);
    const uint64_t stamp = tree_stamp(c->path, &names);
    buffer_free(&names);
    return stamp;
}

void changes_begin(changes *c, const char *path)
{
    pp_copy_text(c->path, sizeof c->path, path);
    c->taken = c->seen = stamp_now(c);
    c->next_look = 0;
}

bool changes_are_none(const changes *c) { return stamp_now(c) == c->taken; }

/* Saving may take several steps, between which a file is missing or half there. */
static bool look(changes *c, changes_pace pace)
{
    /* Not the wall's clock: on a busy machine a look may be interrupted for long. */
    const uint64_t began = os_processor_time(), stamp = stamp_now(c);
    uint64_t rest = (os_processor_time() - began) * paces[pace].rest;
    if (rest < paces[pace].interval)
        rest = paces[pace].interval;
    if (rest > paces[pace].longest)
        rest = paces[pace].longest;
    const bool is_still = paces[pace].still_for == 0 || stamp == c->seen;
    c->seen = stamp;
    c->next_look = platform_now() + (is_still ? rest : paces[pace].still_for);
    if (!is_still || stamp == 0 || stamp == c->taken)
        return false;
    c->taken = stamp;
    return true;
}

bool changes_poll(changes *c, changes_pace pace, uint64_t *wake)
{
    if (!c->path[0])
        return false;
    const bool changed =
        (pace == CHANGES_AT_ONCE || platform_now() >= c->next_look) && look(c, pace);
    if (c->next_look < *wake)
        *wake = c->next_look;
    return changed;
}
