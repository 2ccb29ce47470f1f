/* Sessions that stand for a tool's windows: unlike a headless run, they have an autosave. */
#ifndef TEST_WINDOWS_H
#define TEST_WINDOWS_H

#include "frozen.h"
#include "session/session.h"

static inline void let_pass(session *window, int ticks)
{
    while (ticks-- > 0)
        session_tick(window);
    assert_true(session_wait(window));
}

/* `argument` may be NULL. */
static inline session *open_tool(const char *file, const char *argument, session_hooks hooks)
{
    plugin_source source;
    assert_true(platform_find_plugin(file, &source, NULL));
    session *window = session_open(&source, SESSION_IN_PROCESS);
    assert_true(session_wait(window));
    window->hooks = hooks;
    buffer arguments = {0};
    if (argument)
        buffer_add_string(&arguments, argument);
    session_start(window, &(session_setup){.width = 320,
                                           .height = 240,
                                           .ui_scale = 1,
                                           .arguments = &arguments,
                                           .autosaves = true,
                                           .may_launch = true});
    buffer_free(&arguments);
    let_pass(window, 6);
    return window;
}

static inline void strike(session *window, pp_key key, uint32_t modifiers)
{
    for (uint32_t type = PP_EVENT_KEY_DOWN; type <= PP_EVENT_KEY_UP; type++) {
        session_send(window, &(pp_event){.type = type, .code = key, .modifiers = modifiers});
        let_pass(window, 6);
    }
}

#endif
