/* Reading the document's file again: when the tool asks, or when another program has changed it. */
#include "editor.h"

#include <protoplay/debug.h>
#include <protoplay/files.h>
#include <protoplay/format.h>
#include <protoplay/run.h>

enum { TICKS_BETWEEN_LOOKS = 20 };

uint32_t ppi_fingerprint(const char *bytes, size_t length)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)bytes[i]) * 16777619u;
    return hash;
}

static bool has_file(const struct ppi_document *own) { return own->source[0] && !own->is_asset; }

bool pp_document_reload(pp_document *doc)
{
    if (has_file(doc->own))
        doc->own->command = PPI_DO_RELOAD;
    return has_file(doc->own);
}

void ppi_reload(const ppi_editor *e)
{
    struct ppi_document *own = e->own;
    const bool was_unsaved = pp_document_is_unsaved(e->doc);
    pp_error message = {{0}};
    size_t length = 0;
    char *bytes = pp_read_file(own->source, &length, &message);
    own->is_outdated = false;
    if (bytes)
        own->fingerprint = ppi_fingerprint(bytes, length);
    if (bytes && e->type->load(e->user, own->source, bytes, length, &message) != PP_LOAD_FAILED) {
        own->has_changes = true;
        ppi_commit(e);
        own->saved_revision = own->history.revision;
        pp_document_say(e->doc,
                        was_unsaved ? "Reloaded. Undo brings your changes back" : "Reloaded");
    } else {
        pp_document_alert(e->doc, "Cannot reload the file", message.message);
    }
    pp_free(bytes);
}

void ppi_follow_file(const ppi_editor *e)
{
    struct ppi_document *own = e->own;
    if (!e->type->follows_file || !has_file(own) || pp_ticks() % TICKS_BETWEEN_LOOKS != 0 ||
        e->doc->ui.active || own->is_offering || own->command != PPI_DO_NOTHING)
        return;
    size_t length = 0;
    char *bytes = pp_read_file(own->source, &length, NULL);
    const uint32_t found = bytes ? ppi_fingerprint(bytes, length) : own->fingerprint;
    pp_free(bytes);
    /* It must be seen twice, since the other program may be half way through writing it. */
    const bool has_settled = found == own->last_found;
    own->last_found = found;
    if (found == own->fingerprint || !has_settled)
        return;
    own->fingerprint = found;
    if (pp_document_is_unsaved(e->doc))
        own->is_outdated = true;
    else
        own->command = PPI_DO_RELOAD;
}
