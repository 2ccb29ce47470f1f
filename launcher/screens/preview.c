#include "preview.h"

#include "prompts.h"
#include "theme.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>
#include <protoplay/image.h>
#include <protoplay/plugin.h>

enum { PATIENCE_MS = 5, RETRY = 4000 /* microseconds */ };

static void halt(preview *p)
{
    if (p->session)
        session_close(p->session, NULL);
    replay_free(p->demo);
    p->session = NULL;
    p->demo = NULL;
    p->stage = PREVIEW_IDLE;
}

static void load(preview *p)
{
    halt(p);
    p->session = session_open(&p->source, SESSION_QUIET);
    p->stage = PREVIEW_LOADING;
}

void preview_stop(preview *p)
{
    halt(p);
    p->has_frame = false;
    p->problem.message[0] = '\0';
}

void preview_free(preview *p)
{
    preview_stop(p);
    pp_canvas_free(&p->frame);
}

void preview_show(preview *p, const plugin_source *source)
{
    preview_stop(p);
    p->source = *source;
    load(p);
}

static void size_frame(preview *p, int width, int height)
{
    p->has_frame = true;
    if (p->frame.width == width && p->frame.height == height)
        return;
    pp_canvas_free(&p->frame);
    p->frame = pp_canvas_create(theme_format(), width, height);
}

static void start(preview *p)
{
    const replay *demo = p->demo;
    session_start(p->session,
                  &(session_setup){.seed = demo && demo->has_seed ? demo->seed : DEFAULT_SEED,
                                   .width = 640,
                                   .height = 480,
                                   .ui_scale = 1,
                                   .arguments = demo ? &demo->arguments : NULL,
                                   .stored = demo ? &demo->stored : NULL,
                                   .tweaks = demo && demo->has_tweaks ? &demo->tweaks : NULL});
    p->stage = PREVIEW_PLAYING;
    p->ticks_owed = 0;
    p->frame_coming = false;
    pacer_start(&p->clock, platform_now());
}

static void fetch(preview *p, preview_stage stage)
{
    session_fetch_asset(p->session, stage == PREVIEW_FETCHING_DEMO ? "demo.replay" : "preview.png");
    p->stage = stage;
}

static void take_demo(preview *p)
{
    const session *s = p->session;
    if (!s->has_asset)
        fetch(p, PREVIEW_FETCHING_STILL);
    else if ((p->demo = replay_parse("demo.replay", s->asset.bytes, s->asset.length, &p->problem)))
        start(p);
    else
        halt(p);
}

/* The handheld's stills are RGB565 already, and preparing an image of one would hold up its menu.
 */
static void draw_still(preview *p, const pp_pixels *still)
{
    size_frame(p, still->width, still->height);
    if (still->format == PP_RGB565) {
        const pp_canvas source = ppi_plugin_canvas(still);
        pp_draw_canvas(&p->frame, &source, 0, 0, NULL);
        return;
    }
    pp_image *image = pp_image_create(still, NULL, &p->problem);
    pp_clear(&p->frame, PP_RGB(0, 0, 0));
    if (image)
        pp_draw_image(&p->frame, image, 0, 0);
    pp_image_free(image);
}

static void take_still(preview *p)
{
    const session *s = p->session;
    pp_pixels still = {.size = sizeof still};
    buffer storage = {0};
    pp_error error;
    if (!s->has_asset && platform.has_workers) {
        start(p);
        return;
    }
    if (s->has_asset &&
        platform_decode_image(s->asset.bytes, s->asset.length, &still, &storage, &error))
        draw_still(p, &still);
    else if (s->has_asset)
        pp_fail(&p->problem, "preview.png: %s", error.message);
    buffer_free(&storage);
    halt(p);
}

/* Returns whether it took a frame. */
static bool play(preview *p)
{
    session *s = p->session;
    if (p->frame_coming) {
        p->frame_coming = false;
        size_frame(p, s->canvas.width, s->canvas.height);
        pp_clear(&p->frame, PP_RGB(0, 0, 0));
        pp_draw_canvas(&p->frame, &s->canvas, 0, 0, NULL);
        if (s->info.is_tool || s->quit)
            halt(p);
        else if (p->demo && p->demo->ticks > PP_TICKS_PER_SECOND && s->tick >= p->demo->ticks)
            load(p);
        return true;
    }
    if (p->demo)
        replay_feed(p->demo, s, s->tick);
    session_tick(s);
    if (--p->ticks_owed == 0) {
        session_render_labelled(s, prompts_labels());
        p->frame_coming = true;
    }
    return false;
}

bool preview_update(preview *p, uint64_t *wake)
{
    bool changed = false;
    while (p->stage != PREVIEW_IDLE && !changed) {
        const session_status status = session_poll(p->session, PATIENCE_MS);
        if (status == SESSION_BUSY)
            break;
        if (status != SESSION_READY) {
            p->problem = p->session->problem;
            halt(p);
        } else if (p->stage == PREVIEW_LOADING) {
            const bool plays = platform.has_workers && !p->session->info.is_tool;
            fetch(p, plays ? PREVIEW_FETCHING_DEMO : PREVIEW_FETCHING_STILL);
        } else if (p->stage == PREVIEW_FETCHING_DEMO) {
            take_demo(p);
        } else if (p->stage == PREVIEW_FETCHING_STILL) {
            take_still(p);
        } else {
            if (p->ticks_owed == 0 && !p->frame_coming)
                p->ticks_owed = pacer_take(&p->clock, platform_now());
            if (p->ticks_owed == 0 && !p->frame_coming)
                break;
            changed = play(p);
        }
        changed |= p->stage == PREVIEW_IDLE;
    }
    if (p->stage != PREVIEW_IDLE) {
        const bool between_frames =
            p->stage == PREVIEW_PLAYING && p->session->status == SESSION_READY;
        const uint64_t next = between_frames ? p->clock.next : platform_now() + RETRY;
        *wake = next < *wake ? next : *wake;
    }
    return changed;
}
