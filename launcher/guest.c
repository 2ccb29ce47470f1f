#include "guest_private.h"

#include "bits.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>
#include <protoplay/keys.h>
#include <protoplay/random.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATE_ALIGNMENT = 64 };

/* In ticks. What the launcher draws over a tool that rests is then never left there for long. */
enum { LONGEST_REST = PP_TICKS_PER_SECOND };

/* It follows the state. A write there would otherwise damage the heap, and crash much later. */
enum { FENCE_SIZE = 1024, FENCE_BYTE = 0xa5 };

_Static_assert(sizeof(pp_context) <= GUEST_STATE_OFFSET, "the context fits before the state");

guest *guest_create(const guest_port *port)
{
    guest *g = must_alloc(sizeof *g);
    g->port = *port;
    g->host = (pp_host){.size = sizeof g->host, .folder = g->start.folder, .cache = &g->cache};
    guest_provide_services(&g->host);
    guest_provide_assets(&g->host);
    guest_provide_files(&g->host);
    return g;
}

void guest_free(guest *g)
{
    for (known_asset *asset = g->assets, *next; asset; asset = next) {
        next = asset->next;
        free(asset);
    }
    if (g->has_autosave)
        platform_unlock(g->autosave_lock);
    buffer_free(&g->argument_text);
    guest_end_rehearsal(g);
    buffer_free(&g->inputs);
    buffer_free(&g->unread.texts);
    buffer_free(&g->file);
    buffer_free(&g->decoded);
    free(g->arguments);
    free(g->allocation);
    free(g);
}

void guest_reply(const guest *g, message reply) { g->port.reply(g->port.user, &reply); }

void guest_log(const guest *g, pp_log_level level, const char *text)
{
    guest_reply(g, message_with_text(REPLY_LOG, &level, sizeof level, text));
}

static bool allocate_block(guest *g, pp_error *error)
{
    g->block_size = GUEST_STATE_OFFSET + g->info.state_size;
    const size_t gap = g->moves_block ? STATE_ALIGNMENT : 0;
    char *bytes = g->allocation = calloc(1, gap + g->block_size + FENCE_SIZE + STATE_ALIGNMENT - 1);
    if (!bytes)
        return pp_fail(error, "there is not enough memory for its state");
    bytes += gap + -(uintptr_t)bytes % STATE_ALIGNMENT;
    g->host.context = g->context = (void *)bytes;
    g->state = bytes + GUEST_STATE_OFFSET;
    memset(bytes + g->block_size, FENCE_BYTE, FENCE_SIZE);
    return true;
}

/* Only where there is a developer to tell, and time to look. */
static void inspect_fence(const guest *g)
{
    const uint8_t *fence = (const uint8_t *)g->context + g->block_size;
    if (platform.has_workers &&
        (fence[0] != FENCE_BYTE || memcmp(fence, fence + 1, FENCE_SIZE - 1) != 0))
        g->host.fail(&g->host, "an index is too large, and wrote past the end of the state");
}

static void load(guest *g, const message *request)
{
    pp_error error;
    message_head(request, &g->source, sizeof g->source);
    g->plugin = platform_load_plugin(g->source.path, &error);
    if (!g->plugin || !plugin_describe(g->plugin, &g->info, &error)) {
        guest_reply(g, message_with_text(REPLY_REFUSED, NULL, 0, error.message));
        return;
    }
    if (g->source.loose_if_bare && g->plugin->assets && g->plugin->assets[0].name)
        g->source.loose[0] = '\0';
    guest_reply(g, (message){REPLY_INFO, &g->info, .head_length = sizeof g->info});
}

static void send_asset(guest *g, const char *name)
{
    pp_bytes bytes;
    if (guest_find_asset(g, name, &bytes, NULL))
        guest_reply(g, (message){REPLY_ASSET, .body = bytes.data, .body_length = bytes.length});
}

static void keep_arguments(guest *g, const message *request)
{
    buffer_add(&g->argument_text, request->body, request->body_length);
    g->arguments = must_alloc((request->body_length + 1) * sizeof *g->arguments);
    for (const char *text = NULL; (text = buffer_next_string(&g->argument_text, text));)
        g->arguments[g->host.argument_count++] = text;
    g->host.arguments = g->arguments;
}

static void start(guest *g, const message *request)
{
    pp_error error;
    if (!allocate_block(g, &error)) {
        guest_reply(g, message_with_text(REPLY_REFUSED, NULL, 0, error.message));
        return;
    }
    message_head(request, &g->start, sizeof g->start);
    keep_arguments(g, request);
    guest_load_tweaks(g);
    *g->context = (pp_context){.size = sizeof(pp_context),
                               .width = g->start.width,
                               .height = g->start.height,
                               .ui_scale = g->start.ui_scale};
    memcpy(g->context->random, pp_rng_seeded(g->start.seed).words, sizeof g->context->random);
    if (g->plugin->init)
        g->plugin->init(&g->host, g->state);
    g->has_started = true;
    inspect_fence(g);
}

/* The session has checked the event's ranges. */
static void apply_event(pp_context *context, const pp_event *event)
{
    pp_pad *pad = &context->pads[event->player];
    const bool down = event->type == PP_EVENT_PRESS || event->type == PP_EVENT_KEY_DOWN;
    switch (event->type) {
    case PP_EVENT_PRESS:
    case PP_EVENT_RELEASE:
        bit_set(&pad->down, event->code, down);
        bit_set(down ? &pad->pressed : &pad->released, event->code, true);
        break;
    case PP_EVENT_AXIS: pad->axes[event->code] = (int16_t)event->x; break;
    case PP_EVENT_MOVE:
        context->pointer_x = event->x;
        context->pointer_y = event->y;
        break;
    case PP_EVENT_KEY_DOWN:
    case PP_EVENT_KEY_UP: bit_set(context->keys, event->code, down); break;
    case PP_EVENT_RESIZE:
        context->width = event->x;
        context->height = event->y;
        context->ui_scale = event->code;
        break;
    default: break;
    }
}

static void deliver(guest *g, const message *request)
{
    pp_event event;
    if (!message_head(request, &event, sizeof event))
        return;
    event.size = sizeof event;
    event.text = message_text(request);
    if (g->quit && event.type != PP_EVENT_SHUTDOWN)
        return;
    if (event.type == EVENT_TWEAK) {
        tweaks_apply(&g->start.tweaks, &event);
        return;
    }
    if (event.type == EVENT_STORED) {
        guest_take_stored(g, &event);
        return;
    }
    if (event.type == PP_EVENT_RESIZE) {
        g->start.width = event.x;
        g->start.height = event.y;
    }
    g->close_refused = g->is_drawn = false;
    apply_event(g->context, &event);
    if (g->plugin->event)
        g->plugin->event(&g->host, g->state, &event);
    if (event.type == PP_EVENT_CLOSE && !g->close_refused)
        g->quit = true;
}

static void tick(guest *g, const message *request)
{
    uint32_t count;
    if (!message_head(request, &count, sizeof count) || count == 0 || g->quit)
        return;
    g->rests = false;
    if (g->plugin->tick)
        g->plugin->tick(&g->host, g->state);
    inspect_fence(g);
    g->is_drawn &= g->rests && g->context->tick % LONGEST_REST != 0;
    g->context->tick++;
    for (int i = 0; i < PP_MAX_PLAYERS; i++)
        g->context->pads[i].pressed = g->context->pads[i].released = 0;
}

/* Frames may be skipped, so a picture may depend neither on the one before nor on how many there
 * were: the canvas starts black, and whatever render did to the context is undone. */
static void render(guest *g)
{
    const pp_pixel_format format = guest_canvas_format(g->info.is_tool);
    const int32_t pitch = guest_canvas_pitch(g->info.is_tool, g->start.width);
    void *memory = g->port.canvas(g->port.user, (size_t)pitch * (size_t)g->start.height);
    if (!memory)
        return;
    pp_canvas canvas = pp_canvas_over(memory, format, g->start.width, g->start.height);
    pp_clear(&canvas, PP_RGB(0, 0, 0));
    if (!g->plugin->render)
        return;
    const pp_pixels target = pp_canvas_pixels(&canvas);
    const pp_context before = *g->context;
    g->rendering = true;
    g->plugin->render(&g->host, g->state, &target);
    g->rendering = false;
    g->is_drawn = true;
    *g->context = before;
}

static void inspect(const guest *g)
{
    guest_reply(g, (message){REPLY_WATCHES, &g->watches, g->context, sizeof g->watches,
                             g->info.is_tool ? GUEST_STATE_OFFSET : g->block_size});
}

static void glance(const guest *g)
{
    guest_reply(
        g, (message){REPLY_GLANCE, &g->watches, &g->offers, sizeof g->watches, sizeof g->offers});
}

static void take_over(guest *g)
{
    g->start.replayed_ticks = g->context->tick;
    guest_end_rehearsal(g);
}

/* Only such a machine has a panel to show times on. */
static uint64_t now_if_shown(void) { return platform.has_workers ? platform_now() : 0; }

static void finish(guest *g, uint32_t request, uint64_t began)
{
    done_head done = {.request = request,
                      .microseconds = (uint32_t)(now_if_shown() - began),
                      .quit = g->quit,
                      .status = g->status,
                      .is_drawn = g->is_drawn};
    if (g->context) {
        done.tick = g->context->tick;
        done.music = g->context->music;
        guest_send_sound(g, done.music.sound);
        for (int i = 0; i < PP_CHANNELS; i++) {
            done.loops[i] = g->context->loops[i];
            guest_send_sound(g, done.loops[i].sound);
        }
    }
    /* A worker is ended without a chance to do this. */
    fflush(NULL);
    guest_reply(g, (message){REPLY_DONE, &done, .head_length = sizeof done});
}

void guest_mark_host_work(const guest *g, bool working)
{
    guest_reply(g, (message){.type = working ? REPLY_HOST_WORKS : REPLY_HOST_RESTS});
}

void guest_cancel(guest *g) { g->cancelled = 1; }

void guest_serve(guest *g, const message *request)
{
    const uint64_t began = now_if_shown();
    g->cancelled = 0;
    switch (request->type) {
    case REQUEST_EVENT: deliver(g, request); return;
    case REQUEST_LOAD: load(g, request); break;
    case REQUEST_ASSET: send_asset(g, message_text(request)); break;
    case REQUEST_START: start(g, request); break;
    case REQUEST_TICK: tick(g, request); break;
    case REQUEST_RENDER: render(g); break;
    case REQUEST_INSPECT: inspect(g); break;
    case REQUEST_GLANCE: glance(g); break;
    case REQUEST_SNAPSHOT: guest_send_snapshot(g); break;
    case REQUEST_TAKE_OVER: take_over(g); break;
    case REQUEST_RESTORE: guest_restore(g, request); break;
    default: break;
    }
    finish(g, request->type, began);
}
