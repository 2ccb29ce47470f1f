/* PP_PLUGIN turns a state type and up to four callbacks into a plugin. Write it once:
 *
 *     PP_PLUGIN(State, .id = "hello", .title = "Hello", .tick = tick, .render = render);
 *
 *   id             required: a small letter, then up to 31 small letters, digits and "-"
 *   title          for the menu; default the id
 *   summary        a sentence for the menu
 *   controls       for the menu: a line for each, such as "Arrows: move\nA: jump"
 *   usage          what --help prints about the plugin's arguments
 *   kind           PP_GAME (default) or PP_TOOL
 *   players        1 (default) to 4; with more than one the keyboard is split
 *   width, height  a game's canvas, up to 2048 each way; default 320 x 240
 *   wants_keys     a game gets key and text events as well as the pad
 *   state_version  raise it when the meaning of the state changes
 *
 *   void init(State *)                         once, on a zeroed state
 *   void event(State *, const pp_event *)      for each event, before the tick that it is for
 *   void tick(State *)                         60 times a second
 *   void render(const State *, pp_canvas *)    when a picture is needed, on a black canvas
 *
 * Any callback may be left out; one of the wrong type is a compile error. A game's State is plain
 * data without pointers, and holds all that changes. */
#ifndef PROTOPLAY_PLUGIN_H
#define PROTOPLAY_PLUGIN_H

#include "canvas.h"

PP_BEGIN_C

/* The plugin's embedded files. The build generates them; the library has an empty default. */
extern const pp_embedded_file pp_plugin_assets[];

/* What the macro's callbacks call around yours. */
void pp_plugin_enter(const pp_host *host);
pp_canvas pp_plugin_canvas(const pp_pixels *target);
void pp_plugin_finish_event(const pp_event *event);

/* Compilers before GCC 14 only warn of a callback of the wrong type. */
#ifndef __cplusplus
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#endif

/* Declares the plugin, with the fields that are listed at the top of plugin.h. */
#define PP_PLUGIN(State, ...)                                                                      \
    typedef State pp_this_state;                                                                   \
    static const struct {                                                                          \
        const char *id, *title, *summary, *controls, *usage;                                       \
        pp_kind kind;                                                                              \
        int32_t players, width, height;                                                            \
        bool wants_keys;                                                                           \
        uint32_t state_version;                                                                    \
        void (*init)(pp_this_state *);                                                             \
        void (*tick)(pp_this_state *);                                                             \
        void (*render)(const pp_this_state *, pp_canvas *);                                        \
        void (*event)(pp_this_state *, const pp_event *);                                          \
    } pp_this = {__VA_ARGS__};                                                                     \
    static void pp_this_init(const pp_host *pp_h, void *pp_s)                                      \
    {                                                                                              \
        /* A variable keeps the type in the debug information, where reloading looks for it. */    \
        pp_this_state *pp_state = (pp_this_state *)pp_s;                                           \
        pp_plugin_enter(pp_h);                                                                     \
        if (pp_this.init)                                                                          \
            pp_this.init(pp_state);                                                                \
    }                                                                                              \
    static void pp_this_tick(const pp_host *pp_h, void *pp_s)                                      \
    {                                                                                              \
        pp_plugin_enter(pp_h);                                                                     \
        if (pp_this.tick)                                                                          \
            pp_this.tick((pp_this_state *)pp_s);                                                   \
    }                                                                                              \
    static void pp_this_render(const pp_host *pp_h, const void *pp_s, const pp_pixels *pp_t)       \
    {                                                                                              \
        pp_canvas pp_c = pp_plugin_canvas(pp_t);                                                   \
        pp_plugin_enter(pp_h);                                                                     \
        if (pp_this.render)                                                                        \
            pp_this.render((const pp_this_state *)pp_s, &pp_c);                                    \
    }                                                                                              \
    static void pp_this_event(const pp_host *pp_h, void *pp_s, const pp_event *pp_e)               \
    {                                                                                              \
        pp_plugin_enter(pp_h);                                                                     \
        if (pp_this.event)                                                                         \
            pp_this.event((pp_this_state *)pp_s, pp_e);                                            \
        pp_plugin_finish_event(pp_e);                                                              \
    }                                                                                              \
    const pp_plugin *pp_plugin_entry(void)                                                         \
    {                                                                                              \
        static pp_plugin pp_descriptor;                                                            \
        pp_descriptor = (pp_plugin){                                                               \
            .magic = PP_ABI_MAGIC,                                                                 \
            .size = sizeof(pp_plugin),                                                             \
            .abi_version = PP_ABI_VERSION,                                                         \
            .kind = (uint32_t)pp_this.kind,                                                        \
            .flags = pp_this.wants_keys ? (uint32_t)PP_WANTS_KEYS : 0u,                            \
            .players = pp_this.players,                                                            \
            .width = pp_this.width,                                                                \
            .height = pp_this.height,                                                              \
            .state_size = sizeof(pp_this_state),                                                   \
            .state_version = pp_this.state_version,                                                \
            .id = pp_this.id,                                                                      \
            .title = pp_this.title,                                                                \
            .summary = pp_this.summary,                                                            \
            .controls = pp_this.controls,                                                          \
            .usage = pp_this.usage,                                                                \
            .assets = pp_plugin_assets,                                                            \
            .init = pp_this_init,                                                                  \
            .tick = pp_this_tick,                                                                  \
            .render = pp_this_render,                                                              \
            .event = pp_this_event,                                                                \
        };                                                                                         \
        return &pp_descriptor;                                                                     \
    }                                                                                              \
    PP_STATIC_ASSERT(__alignof__(pp_this_state) <= 64, "a state is aligned to at most 64 bytes")

PP_END_C

#endif
