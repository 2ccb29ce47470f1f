#include "switching.h"

#include "platform/sdl/shared.h"
#include "platform/worker/probe.h"
#include "screens/app_private.h"
#include "support/check.h"
#include "support/process.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The C library counts the freed blocks that it keeps at hand as in use; a sanitizer does not. */
enum { HEAP_SLACK = TEST_SANITIZED ? 0 : 256 << 10, PATIENCE_SECONDS = 90 };

typedef struct holdings {
    long heap, descriptors, mappings, children;
} holdings;

static app *launcher;

#define STEP_UNTIL(condition)                                                                      \
    for (const time_t began = time(NULL); !(condition);)                                           \
    step(began, #condition)

static void step(time_t began, const char *condition)
{
    uint64_t wake;
    assert_true(app_step(launcher, &wake));
    assert_int_not_equal(launcher->dialog.page, PAGE_NOTICE);
    if (time(NULL) - began > PATIENCE_SECONDS)
        fail_msg("it never came true that %s", condition);
    usleep(1000);
}

static void strike(SDL_Scancode key)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = key}};
    assert_int_equal(SDL_PushEvent(&event), 1);
    event.key.type = SDL_KEYUP;
    event.key.state = SDL_RELEASED;
    assert_int_equal(SDL_PushEvent(&event), 1);
}

/* ---- Counting ---- */

static void count_name(void *count, const char *name)
{
    (void)name;
    ++*(long *)count;
}

static void count_child(void *count, const char *name)
{
    buffer status = {0};
    if (name[0] >= '1' && name[0] <= '9' &&
        platform_read_file(pp_format("/proc/%sstatus", name), &status, NULL) == FILE_READ)
        *(long *)count += status.length && strstr(status.bytes, pp_format("PPid:\t%d\n", getpid()));
    buffer_free(&status);
}

/* Those of files and shared memory. The others are the heap's, which comes in pieces. */
static long count_mappings(void)
{
    buffer maps = {0};
    long count = 0;
    assert_int_equal(platform_read_file("/proc/self/maps", &maps, NULL), FILE_READ);
    for (const char *at = maps.bytes; (at = strstr(at, " /")); at = strchr(at, '\n'))
        count++;
    buffer_free(&maps);
    return count;
}

static holdings measure(void)
{
    holdings now = {.heap = (long)probe_heap_in_use(), .mappings = count_mappings()};
    assert_true(platform_list_folder("/proc/self/fd", count_name, &now.descriptors, NULL));
    assert_true(platform_list_folder("/proc", count_child, &now.children, NULL));
    return now;
}

/* ---- Switching ---- */

static void start_next(void)
{
    const int before = launcher->menu.chosen;
    strike(SDL_SCANCODE_DOWN);
    STEP_UNTIL(launcher->menu.chosen != before);
    strike(SDL_SCANCODE_A);
    STEP_UNTIL(app_is_playing(launcher));
    const session *s = launcher->play->run.session;
    assert_string_equal(s->info.id, launcher->menu.plugins.entries[launcher->menu.chosen]->info.id);
    assert_int_equal(s->mode, platform.has_workers ? SESSION_WORKER : SESSION_IN_PROCESS);
    /* Past the title card, so that it plays a sound and draws what it plays with. */
    if (!s->info.is_tool)
        strike(SDL_SCANCODE_A);
    STEP_UNTIL(s->tick >= 3 && s->canvas.pixels);
    strike(SDL_SCANCODE_PAUSE);
    STEP_UNTIL(app_has_dialog(launcher));
}

static void leave(void)
{
    strike(SDL_SCANCODE_BACKSPACE);
    STEP_UNTIL(!app_is_playing(launcher));
}

/* Returns what is held while the last of them, a tool, is paused: a moment at which nothing
 * depends on the clock. */
static holdings go_round(int rounds)
{
    holdings held = {0};
    for (int left = rounds * launcher->menu.plugins.shown; left > 0; left--) {
        start_next();
        if (left == 1)
            held = measure();
        leave();
    }
    return held;
}

void assert_switches_leak_nothing(int usual_count)
{
    const char *asked = getenv("SOAK_SWITCHES");
    const int count = asked ? (int)strtol(asked, NULL, 10) : usual_count;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    launcher = app_open(NULL, &(options){0});
    const catalog *plugins = &launcher->menu.plugins;
    STEP_UNTIL(plugins->shown == plugins->count);
    assert_true(plugins->shown > 1);
    strike(SDL_SCANCODE_UP);
    STEP_UNTIL(launcher->menu.chosen == plugins->shown - 1);

    const int half = (count - 1) / (2 * plugins->shown) + 1, rounds = 2 * half;
    const holdings first = go_round(1);
    const holdings middle = go_round(half);
    const holdings last = go_round(half);
    print_message("%d switches: heap %+ld bytes, descriptors %+ld, mappings %+ld, children %+ld\n",
                  rounds * plugins->shown, last.heap - first.heap,
                  last.descriptors - first.descriptors, last.mappings - first.mappings,
                  last.children - first.children);
    assert_int_equal(app_close(launcher), 0);
    /* A buffer may happen to be larger at one of the moments. A leak grows in both halves. */
    assert_true(middle.heap <= first.heap + HEAP_SLACK || last.heap <= middle.heap + HEAP_SLACK);
    assert_int_equal(last.descriptors, first.descriptors);
    assert_int_equal(last.mappings, first.mappings);
    assert_int_equal(first.children, platform.has_workers);
    assert_int_equal(last.children, first.children);
    assert_int_equal(measure().children, 0);
}
