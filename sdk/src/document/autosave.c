/* The autosave: a signature, the document's path and its source, each ending in a zero, and then
 * the bytes of a snapshot. */
#include "../core/versions.h"
#include "../plugin/current.h"
#include "editor.h"

#include <protoplay/debug.h>
#include <protoplay/files.h>
#include <protoplay/format.h>
#include <protoplay/run.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIGNATURE_START "protoplay autosave "
static const char signature[] = SIGNATURE_START "1";

/* A large document waits a second longer for each megabyte, so that writing it is not felt. */
enum { WAIT_TICKS = 2 * PP_TICKS_PER_SECOND, BYTES_FOR_A_TICK = 16384 };

typedef struct {
    char *file;
    size_t file_length;
    const char *path, *source, *bytes; /* `bytes` is NULL if it is not an autosave */
} autosave;

static autosave read_autosave(const char *path)
{
    autosave a = {.source = ""};
    a.file = path[0] ? pp_read_file(path, &a.file_length, NULL) : NULL;
    if (!a.file || strcmp(a.file, signature) != 0)
        return a;
    const char *parts[3], *next = a.file;
    for (int i = 0; i < PP_COUNT(parts); i++) {
        parts[i] = next += strlen(next) + 1;
        if (next > a.file + a.file_length)
            return a;
    }
    return (autosave){a.file, a.file_length, parts[0], parts[1], parts[2]};
}

static size_t snapshot_length(const autosave *a)
{
    return a->file_length - (size_t)(a->bytes - a->file);
}

/* Either the autosave's own format may be newer, or that of the document in it. */
static bool is_newer(const ppi_editor *e, const autosave *a)
{
    const size_t start = strlen(SIGNATURE_START);
    if (a->bytes)
        return !ppi_may_replace("", a->bytes, snapshot_length(a), pp_max(e->type->version, 1),
                                NULL);
    return a->file && strncmp(a->file, SIGNATURE_START, start) == 0 &&
           strtol(a->file + start, NULL, 10) > 1;
}

/* A newer version's autosave stays where that version will look for it, and this one keeps its own
 * beside it. Work left there is offered even after the newer one has gone. */
static void choose_path(const ppi_editor *e)
{
    const pp_autosave_table *table = ppi_host->extension(ppi_host, PP_AUTOSAVE_EXTENSION);
    const char *usual = table ? table->path(ppi_host) : NULL;
    if (!usual)
        return;
    char *path = e->own->autosave_path;
    snprintf(path, sizeof e->own->autosave_path, "%s.older", usual);
    const autosave found = read_autosave(usual), beside = read_autosave(path);
    if (is_newer(e, &found)) {
        pp_log_warning("%s needs a newer version of this tool; it is left as it is", usual);
        pp_document_say(e->doc, "Unsaved work of a newer version is left as it is.");
    } else if (!beside.file) {
        pp_copy_text(path, sizeof e->own->autosave_path, usual);
    }
    pp_free(found.file);
    pp_free(beside.file);
}

void ppi_look_for_autosave(const ppi_editor *e)
{
    choose_path(e);
    const autosave a = read_autosave(e->own->autosave_path);
    e->own->is_offering = e->own->has_autosave = a.file;
    pp_copy_text(e->own->offered, sizeof e->own->offered, pp_file_name(a.source));
    pp_free(a.file);
}

/* What cannot be recovered is set aside, or the next autosave would replace it. */
static void set_aside(const ppi_editor *e, const autosave *a, const pp_error *why)
{
    char aside[PPI_AUTOSAVE_PATH_SIZE + 16];
    snprintf(aside, sizeof aside, "%s.unread", e->own->autosave_path);
    const bool is_kept = a->file && pp_write_file(aside, a->file, a->file_length, NULL);
    pp_document_alert(e->doc, "The work could not be recovered", why->message);
    if (is_kept) {
        pp_document_alert(e->doc, "", pp_format("It has been kept as %s.", aside));
        ppi_remove_autosave(e);
    }
    e->own->has_autosave = false;
}

void ppi_recover(const ppi_editor *e)
{
    const autosave a = read_autosave(e->own->autosave_path);
    pp_error message = {{0}};
    if (!a.bytes)
        pp_fail(&message, "The autosave is damaged.");
    if (a.bytes &&
        e->type->load(e->user, NULL, a.bytes, snapshot_length(&a), &message) != PP_LOAD_FAILED) {
        pp_copy_text(e->doc->path, sizeof e->doc->path, a.path);
        pp_copy_text(e->own->source, sizeof e->own->source, a.source);
        ppi_history_start(&e->own->history, ppi_snapshot(e));
        e->own->saved_revision = 0;
        e->own->intent = PPI_STAY;
        e->own->is_asset = a.source[0] != '/' && a.source[0] != '.';
        pp_document_say(e->doc, "Recovered. Save it to keep it.");
    } else {
        set_aside(e, &a, &message);
    }
    pp_free(a.file);
}

void ppi_remove_autosave(const ppi_editor *e)
{
    pp_error error;
    if (e->own->has_autosave && !pp_remove_file(e->own->autosave_path, &error))
        pp_log_warning("%s", error.message);
    e->own->has_autosave = e->own->autosave_is_due = false;
    e->own->autosave_ticks = 0;
}

void ppi_write_autosave(const ppi_editor *e)
{
    if (!e->own->autosave_path[0])
        return;
    const pp_writer *present = &e->own->history.present;
    pp_writer out = {0};
    pp_write_bytes(&out, signature, sizeof signature);
    pp_write_bytes(&out, e->doc->path, strlen(e->doc->path) + 1);
    pp_write_bytes(&out, e->own->source, strlen(e->own->source) + 1);
    const bool is_current = !e->own->has_changes && !present->failed;
    pp_writer fresh = is_current ? (pp_writer){0} : ppi_snapshot(e);
    pp_write_bytes(&out, is_current ? present->bytes : fresh.bytes,
                   is_current ? present->length : fresh.length);
    pp_error error = {"there is not enough memory"};
    const bool is_written = !out.failed && !fresh.failed &&
                            pp_write_file(e->own->autosave_path, out.bytes, out.length, &error);
    if (!is_written && !e->own->autosave_failed) {
        pp_log_warning("no autosave: %s", error.message);
        pp_document_say(e->doc, pp_format("No autosave: %s", error.message));
    }
    e->own->autosave_failed = !is_written;
    e->own->has_autosave |= is_written;
    e->own->autosave_is_due = !is_written;
    e->own->autosave_ticks = 0;
    pp_free(fresh.bytes);
    pp_free(out.bytes);
}

void ppi_autosave_tick(const ppi_editor *e)
{
    struct ppi_document *own = e->own;
    if (own->is_offering || own->is_discarded)
        return;
    const int wait = WAIT_TICKS + (int)(own->history.present.length / BYTES_FOR_A_TICK);
    if (!pp_document_is_unsaved(e->doc))
        ppi_remove_autosave(e);
    else if (own->autosave_is_due && ++own->autosave_ticks >= wait)
        ppi_write_autosave(e);
}
