#include "kept.h"
#include "names.h"
#include "replay.h"

#include <protoplay/format.h>

#include <string.h>

static void write_text_line(buffer *out, const char *key, const char *text)
{
    buffer_print(out, "%s ", key);
    text_write_quoted(out, text);
    buffer_print(out, "\n");
}

void recording_begin(recording *r, const plugin_info *info, const session_setup *setup)
{
    recording_free(r);
    buffer_print(&r->header, "version %d\nplugin %s\nseed %lu\n", REPLAY_VERSION, info->id,
                 (unsigned long)setup->seed);
    if (info->is_tool)
        buffer_print(&r->header, "canvas %d %d %d\n", (int)setup->width, (int)setup->height,
                     (int)setup->ui_scale);
    for (const char *text = NULL;
         setup->arguments && (text = buffer_next_string(setup->arguments, text));)
        write_text_line(&r->header, "argument", text);
    if (setup->stored)
        store_write_lines(setup->stored, &r->header);
}

void recording_add_tweaks(recording *r, const tweak_table *at_start)
{
    if (at_start->count == 0)
        buffer_print(&r->header, "no-tweaks\n");
    tweaks_write_lines(at_start, &r->header);
}

/* After a reload a file is read again, and the later hash counts. */
void recording_add_file(recording *r, const char *name, uint32_t hash)
{
    buffer line = {0};
    buffer_print(&line, "file ");
    text_write_quoted(&line, name);
    buffer_print(&line, " ");
    char *known = r->files.bytes ? strstr(r->files.bytes, line.bytes) : NULL;
    buffer_print(&line, "%08lx\n", (unsigned long)hash);
    if (known)
        memcpy(known, line.bytes, line.length);
    else
        buffer_append(&r->files, &line);
    buffer_free(&line);
}

static void write_key(buffer *out, const pp_event *event)
{
    buffer_print(out, " %s", key_name(event->code));
    for (int bit = 0; replay_modifiers[bit]; bit++)
        if (event->modifiers >> bit & 1)
            buffer_print(out, " %s", replay_modifiers[bit]);
    const bool is_letter = event->code >= PP_KEY_A && event->code <= PP_KEY_Z;
    if (event->character != (is_letter ? (uint32_t)('a' + event->code - PP_KEY_A) : 0)) {
        char character[5] = {0};
        pp_utf8_put(character, event->character);
        buffer_print(out, " as ");
        text_write_quoted(out, character);
    }
}

void recording_add_event(recording *r, uint32_t tick, const pp_event *event)
{
    buffer *out = &r->events;
    const int x = (int)event->x, y = (int)event->y;
    buffer_print(out, "%lu%s %s", (unsigned long)tick,
                 event->player ? pp_format(" p%d", (int)event->player + 1) : "",
                 replay_verbs[event->type - PP_EVENT_PRESS]);
    switch (event->type) {
    case PP_EVENT_PRESS:
    case PP_EVENT_RELEASE: buffer_print(out, " %s", button_names[event->code]); break;
    case PP_EVENT_AXIS: buffer_print(out, " %s %d", axis_names[event->code], x); break;
    case PP_EVENT_MOVE:
    case PP_EVENT_WHEEL: buffer_print(out, " %d %d", x, y); break;
    case PP_EVENT_KEY_DOWN:
    case PP_EVENT_KEY_UP: write_key(out, event); break;
    case EVENT_STORED:
    case PP_EVENT_TEXT:
    case PP_EVENT_DROP:
        write_text_line(out, event->modifiers ? " pasted" : "", event->text);
        return;
    case EVENT_TWEAK:
        buffer_print(out, " ");
        text_write_quoted(out, event->text);
        buffer_print(out, " %s", event->code ? "default" : pp_format("%d", x));
        break;
    case PP_EVENT_RESIZE: buffer_print(out, " %d %d %d", x, y, (int)event->code); break;
    default: break;
    }
    buffer_print(out, "\n");
}

void recording_write(const recording *r, uint32_t ticks, buffer *text)
{
    buffer_append(text, &r->header);
    buffer_append(text, &r->files);
    buffer_append(text, &r->events);
    if (ticks > 0)
        buffer_print(text, "%lu end\n", (unsigned long)ticks - 1);
}

bool recording_save(const recording *r, const char *path, uint32_t ticks, pp_error *error)
{
    buffer text = {0};
    recording_write(r, ticks, &text);
    const bool saved = kept_file_may_replace(path, REPLAY_VERSION, error) &&
                       platform_write_file(path, text.bytes, text.length, error);
    buffer_free(&text);
    return saved;
}

void recording_free(recording *r)
{
    buffer_free(&r->header);
    buffer_free(&r->files);
    buffer_free(&r->events);
}
